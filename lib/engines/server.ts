import { isOnThisMachine } from './address';
import { chat, type Refusals } from './chat-api';
import { Connection, type Server } from './connection';
import { type Engine, EngineError } from './engine';
import { type ListedModel, listModels, proveKey } from './model-list';
import { type Software, softwareOf } from './server-software';

/** Where none is listed or set: Ollama's default, which is the least that any server offers, and the least of a provider's. */
const ASSUMED_CONTEXT = { server: 4096, provider: 32_768 };

/** Where a model runs: known to be `here`, known to be `elsewhere` although its server is here, or not known. */
export type Place = 'here' | 'elsewhere' | undefined;

function placeOf(model: string, { url }: Connection, software?: Software): Place {
  if (software?.isRemote?.(model)) return 'elsewhere';
  return software && isOnThisMachine(url) ? 'here' : undefined;
}

/** A model is paid for unless it is known to run on this machine, or the writer says that its server is `free`. */
export const isPaid = (place: Place, free = false): boolean => place === 'elsewhere' || (place !== 'here' && !free);

/** The models that a server can chat with. It rejects if the key is bad. */
export async function listServerModels(server: Server): Promise<{ name: string; place: Place }[]> {
  const connection = new Connection(server);
  await proveKey(connection);
  const listed = await listModels(connection);
  const software = await softwareOf(connection, listed);
  const loaded = await software?.loaded?.();
  return (loaded ? [loaded] : listed).map(({ name }) => ({ name, place: placeOf(name, connection, software) }));
}

interface ServerOptions extends Server {
  /** With none, the first that the server lists. */
  model?: string;
  /** A server that holds one model answers to any name. With this, the engine is that model, and notices a swap. */
  orItsOnlyModel?: boolean;
  contextTokens?: number;
  free?: boolean;
  /** What earlier engines for this model have learnt. */
  refusals?: Refusals;
}

/** A model on a server. Nothing but its list is asked for until there is something to write. */
export async function serverEngine(server: ServerOptions): Promise<Engine> {
  const connection = new Connection(server);
  const { host, provider } = connection;
  const listed = await listModels(connection, Boolean(server.model));
  const software = await softwareOf(connection, listed);

  // Ollama and the providers answer only to the right name, and the one model left may be a paid one.
  const follows = server.orItsOnlyModel && !provider && !software?.isRemote;
  const onlyOf = (models: readonly ListedModel[]) => (models.length === 1 ? models[0] : undefined);
  const only = follows ? ((await software?.loaded?.()) ?? onlyOf(listed)) : undefined;
  const model = only?.name ?? (server.model || listed.find(({ name }) => !software?.isRemote?.(name))?.name);
  if (!model) throw new EngineError('server-error', 'server.noModel', { host });

  const place = placeOf(model, connection, software);
  const metered = isPaid(place, server.free);
  const context = server.contextTokens ?? (await software?.context?.(model));
  const assumed = ASSUMED_CONTEXT[provider || place === 'elsewhere' ? 'provider' : 'server'];
  const { refusals = new Map() } = server;
  const complete: Engine['complete'] =
    software?.completer?.({ model, context, refusals }) ??
    ((request, signal) => chat(connection, request, { fixed: { model }, refusals, signal }));

  return {
    address: connection.url,
    model,
    contextTokens: context ?? (only ?? listed.find(({ name }) => name === model))?.contextTokens ?? assumed,
    parallel: software?.parallel ?? 4,
    metered,
    // Where it is not known that calls queue, cancelling one would only waste what it cost.
    oneAtATime: software ? !software.batches && place !== 'elsewhere' : !metered,
    async complete(request, signal) {
      const completion = await complete(request, signal);
      if (!only) return completion;
      // Replies often echo the name that was asked for, so only the server's own word shows who wrote this one.
      const now = (await software?.loaded?.()) ?? onlyOf(await listModels(connection));
      if (now?.name !== model) throw new EngineError('swapped', 'server.swapped', { host });
      return completion;
    },
  };
}
