import * as v from 'valibot';
import type { Connection } from './connection';
import { errorIn } from './server-errors';

/** A field that only some servers send, and not all in one shape. */
export const maybe = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
export const maybeSize = maybe(v.pipe(v.number(), v.minValue(1)));

const models = v.array(
  v.object({
    id: v.string(),
    owned_by: maybe(v.string()),
    type: maybe(v.string()),
    capabilities: maybe(v.object({ completion_chat: v.boolean() })),
    architecture: maybe(v.object({ output_modalities: v.array(v.string()) })),
    meta: maybe(v.object({ n_ctx: maybeSize })),
    max_model_len: maybeSize,
    context_length: maybeSize,
    max_context_length: maybeSize,
    max_input_tokens: maybeSize,
  }),
);
/** Together's is a bare list. */
const listSchema = v.union([
  models,
  v.pipe(
    v.object({ data: v.nullable(models, []) }),
    v.transform(({ data }) => data),
  ),
]);

/** Most lists say nothing of a model but its name. */
const NOT_CHAT = /embed|rerank|whisper|\btts\b/i;
/** These words can be part of any name that a writer gives their own model, so only a provider's are sifted by them. */
const NOT_HOSTED_CHAT =
  /\b(image|imagen|dall-e|sora|veo|lyria|audio|realtime|live|transcribe|moderation|ocr|aqa|davinci|babbage|codex|turbo-instruct)\b/i;
const OTHER_TYPES = /image|video|audio|transcribe|embedding|rerank|moderation|^language$/;

export interface ListedModel {
  name: string;
  /** Servers put their own name here. */
  owner?: string;
  contextTokens?: number;
}

function chats({ id, type = '', capabilities, architecture }: v.InferOutput<typeof models>[number], isHosted: boolean) {
  if (capabilities) return capabilities.completion_chat;
  if (architecture) return architecture.output_modalities.join() === 'text';
  return !OTHER_TYPES.test(type) && !NOT_CHAT.test(id) && !(isHosted && NOT_HOSTED_CHAT.test(id));
}

/** The models that a server can chat with. `optional` accepts a server that has no list at all. */
export async function listModels(connection: Connection, optional = false): Promise<ListedModel[]> {
  const { url, provider } = connection;
  const answer = await connection.ask(url + (provider?.listPath ?? '/models'));
  if (optional && answer.response.status === 404) return [];
  const list = v.safeParse(listSchema, answer.values[0]);
  if (!answer.response.ok || !list.success) throw errorIn(answer, connection) ?? connection.unintelligible();
  return list.output
    .filter((model) => chats(model, provider !== undefined))
    .map(({ id, owned_by, meta, max_model_len, context_length, max_context_length, max_input_tokens }) => ({
      name: id,
      owner: owned_by,
      contextTokens: meta?.n_ctx ?? max_model_len ?? context_length ?? max_context_length ?? max_input_tokens,
    }));
}

/** Rejects if the key is bad, where the list of models would not. It spends no tokens. */
export async function proveKey(connection: Connection): Promise<void> {
  const path = connection.provider?.keyPath;
  const error = path && errorIn(await connection.ask(connection.url + path), connection);
  if (error) throw error;
}
