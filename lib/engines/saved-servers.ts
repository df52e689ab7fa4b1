import { InputError } from '../errors';
import { isOnThisMachine, serverAddress } from './address';
import type { Refusals } from './chat-api';
import { type Engine, EngineError, withTraits } from './engine';
import { modelFiles, type StoredServer } from './model-files';
import { serverModelId } from './model-id';
import { providerOf } from './providers';
import { isPaid, listServerModels, serverEngine } from './server';
import type { ModelActions, SavedServer } from './view';

/** Ollama, llama.cpp, KoboldCpp and LM Studio. */
export const USUAL_SERVERS = [11434, 8080, 5001, 1234].map((port) => `http://127.0.0.1:${port}/v1`);
const LEAST_CONTEXT = 1024;

/** By model, so that opening it again wastes no call. */
const refusals = new Map<string, Refusals>();

export function serverView(server: StoredServer): SavedServer {
  const { url, key, models, places, contextTokens, free } = server;
  const provider = providerOf(server)?.name;
  return {
    url,
    provider,
    hasKey: key !== undefined,
    onThisMachine: isOnThisMachine(url) && !provider,
    contextTokens,
    free,
    models: models.map((name) => ({
      id: serverModelId(url, name),
      name,
      paid: isPaid(places?.[name], free),
      elsewhere: places?.[name] === 'elsewhere',
    })),
  };
}

async function listOf(server: Omit<StoredServer, 'models'>): Promise<Pick<StoredServer, 'models' | 'places'>> {
  const listed = await listServerModels(server);
  if (listed.length === 0) throw new InputError('server.noModel', { host: new URL(server.url).host });
  return {
    models: [...new Set(listed.map(({ name }) => name))].sort(),
    places: Object.fromEntries(listed.flatMap(({ name, place }) => (place ? [[name, place]] : []))),
  };
}

/** Being saved is the record of consent. What is not given stays as it was, and all of it does if the key is refused. */
export const addServer: ModelActions['addServer'] = async (typed) => {
  const url = serverAddress(typed.url);
  const saved = await modelFiles.servers.get(url);
  if ((!isOnThisMachine(url) || typed.provider) && !saved && typed.consent !== true) {
    throw new InputError('server.needsConsent', { host: new URL(url).host });
  }
  const { contextTokens = saved?.contextTokens, free = saved?.free, provider = saved?.provider } = typed;
  if (contextTokens && !(Number.isSafeInteger(contextTokens) && contextTokens >= LEAST_CONTEXT)) {
    throw new InputError('server.badContext', { least: LEAST_CONTEXT });
  }
  const key = typed.key?.trim() || saved?.key;
  const settings = { url, key, provider, free, contextTokens: contextTokens || undefined };
  const server = { ...settings, ...(await listOf(settings)) };
  await modelFiles.servers.put(server);
  refusals.clear();
  return serverView(server);
};

export async function refreshServer(url: string): Promise<void> {
  const saved = await modelFiles.servers.get(url);
  if (saved) await modelFiles.servers.update(url, await listOf(saved));
}

export async function findServers(urls: readonly string[]): Promise<SavedServer[]> {
  const tries = await Promise.allSettled(urls.map((url) => addServer({ url })));
  return tries.flatMap((tried) => (tried.status === 'fulfilled' ? [tried.value] : []));
}

/** A model's id may have come in someone else's backup, or outlast its server's removal. */
async function connected(url: string): Promise<StoredServer> {
  const saved = await modelFiles.servers.get(url);
  if (!saved) throw new EngineError('forbidden', 'server.notConnected', { host: new URL(url).host });
  return saved;
}

export async function openServer({ url: named, model }: { url: string; model: string }): Promise<Engine> {
  const url = serverAddress(named);
  const id = serverModelId(url, model);
  if (!refusals.has(id)) refusals.set(id, new Map());
  const engine = await serverEngine({
    ...(await connected(url)),
    model,
    orItsOnlyModel: true,
    refusals: refusals.get(id),
  });
  return withTraits(engine, {
    async complete(request, signal) {
      // A job or a test that is under way has more calls to make.
      await connected(url);
      return engine.complete(request, signal);
    },
  });
}
