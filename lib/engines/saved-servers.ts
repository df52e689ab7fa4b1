import { InputError } from '../errors';
import { isOnThisMachine, serverAddress } from './address';
import { type Engine, EngineError } from './engine';
import { modelFiles, type StoredServer } from './model-files';
import { serverModelId } from './model-id';
import { listServerModels, serverEngine } from './server';
import type { ModelActions, SavedServer } from './view';

/** Ollama, llama.cpp, KoboldCpp and LM Studio. */
export const USUAL_SERVERS = [11434, 8080, 5001, 1234].map((port) => `http://127.0.0.1:${port}/v1`);

export function serverView({ url, key, models }: StoredServer): SavedServer {
  return {
    url,
    hasKey: key !== undefined,
    onThisMachine: isOnThisMachine(url),
    models: models.map((name) => ({ id: serverModelId(url, name), name })),
  };
}

/** Being saved is the record of consent. A server that is added again without a key keeps the one it had. */
export const addServer: ModelActions['addServer'] = async (typed) => {
  const url = serverAddress(typed.url);
  const saved = await modelFiles.servers.get(url);
  if (!isOnThisMachine(url) && !saved && typed.consent !== true) {
    throw new InputError(`${new URL(url).host} is not this machine. Agree to send your stories there first.`);
  }
  const key = typed.key?.trim() || saved?.key;
  const models = await listServerModels({ url, key });
  if (models.length === 0)
    throw new InputError(`The server at ${new URL(url).host} has no model. Load one there first.`);
  await modelFiles.servers.put({ url, key, models });
  return serverView({ url, key, models });
};

export async function findServers(urls: readonly string[]): Promise<SavedServer[]> {
  const tries = await Promise.allSettled(urls.map((url) => addServer({ url })));
  return tries.flatMap((tried) => (tried.status === 'fulfilled' ? [tried.value] : []));
}

export async function openServer(named: { url: string; model: string }): Promise<Engine> {
  const url = serverAddress(named.url);
  const saved = await modelFiles.servers.get(url);
  // The id may have come in someone else's backup.
  if (!saved && !isOnThisMachine(url)) {
    throw new EngineError(
      'forbidden',
      `You have not agreed to send stories to ${new URL(url).host}. Add it as a server first.`,
    );
  }
  return serverEngine({ url, key: saved?.key, model: named.model, orItsOnlyModel: isOnThisMachine(url) });
}
