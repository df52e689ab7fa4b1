import * as v from 'valibot';
import { chat, type Refusals } from './chat-api';
import type { Connection } from './connection';
import type { Engine } from './engine';
import { type ListedModel, maybe, maybeSize } from './model-list';
import { loadedContext, ollamaChat, ollamaCloud } from './ollama';

/** One model, as it is to be called. `context` is what the writer set, or else what the program reports. */
interface Target {
  model: string;
  context?: number;
  refusals: Refusals;
}

/** A program that runs models itself, as a proxy to a hosted one does not. */
export interface Software {
  parallel: number;
  /** It takes on any number of calls, so a turn never queues behind ours. */
  batches?: boolean;
  /** Whether it passes this model's calls on to another machine. */
  isRemote?(model: string): boolean;
  /** The model that answers to any name, where the list does not show it. */
  loaded?(): Promise<ListedModel | undefined>;
  context?(model: string): Promise<number | undefined>;
  completer?(target: Target): Engine['complete'];
}

const koboldCpp = (connection: Connection): Software => ({
  parallel: 1,
  async context() {
    const answer = await connection.lookUp('/api/extra/true_max_context_length');
    return v.parse(maybe(v.object({ value: maybeSize })), answer)?.value;
  },
  completer:
    ({ model, refusals }) =>
    async (request, signal) => {
      // It notices a closed connection only when it next writes, and holds its lock until then.
      const genkey = `erstwhile-${crypto.randomUUID()}`;
      const abort = () => connection.ask(`${connection.root}/api/extra/abort`, { body: { genkey } }).catch(() => {});
      signal?.addEventListener('abort', abort);
      return chat(connection, request, { fixed: { model, genkey }, refusals, signal }).finally(() =>
        signal?.removeEventListener('abort', abort),
      );
    },
});

const tabbyApi = (connection: Connection): Software => ({
  parallel: 4,
  async loaded() {
    const card = v.object({ id: v.string(), parameters: maybe(v.object({ max_seq_len: maybeSize })) });
    const loaded = v.parse(maybe(card), await connection.lookUp('/v1/model'));
    return loaded && { name: loaded.id, contextTokens: loaded.parameters?.max_seq_len };
  },
});

/** By what each writes as the owner of its models. LM Studio's is `organization_owner`. */
const BY_OWNER = new Map<string | undefined, (connection: Connection) => Software>([
  ['llamacpp', () => ({ parallel: 4 })],
  ['organization_owner', () => ({ parallel: 4 })],
  ['vllm', () => ({ parallel: 4, batches: true })],
  ['sglang', () => ({ parallel: 4, batches: true })],
  ['koboldcpp', koboldCpp],
  ['tabbyAPI', tabbyApi],
]);

/** The program behind a server, if it is one that we know. */
export async function softwareOf(
  connection: Connection,
  listed: readonly ListedModel[],
): Promise<Software | undefined> {
  if (connection.provider || listed.length === 0) return undefined;
  const [owner, ...otherOwners] = new Set(listed.map((model) => model.owner));
  // A proxy lists the models of several.
  const known = otherOwners.length === 0 ? BY_OWNER.get(owner) : undefined;
  if (known) return known(connection);
  // Every name of Ollama's has a tag.
  const isRemote = listed.every(({ name }) => name.includes(':')) ? await ollamaCloud(connection) : undefined;
  return (
    isRemote && {
      parallel: 1,
      isRemote,
      context: (model) => loadedContext(connection, model),
      completer: (target) => (request, signal) => ollamaChat(connection, request, { ...target, signal }),
    }
  );
}
