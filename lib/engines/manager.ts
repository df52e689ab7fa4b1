import type { Engine } from './engine';
import { EngineError } from './engine';
import { parseServerId } from './model-id';
import { serverEngine } from './server';
import type { ModelStatus } from './view';

/** The background's way to any model but a site's own. */
export interface ModelManager {
  /** Rejects with an `EngineError`. The engine stays good: after unloading or a lost device, it loads again by itself. */
  open(id: string): Promise<Engine>;
  /** What became of the model that was opened last, and why. */
  status(): ModelStatus | undefined;
  /**
   * `status`: only `status()` changed. `models`: a model arrived or was deleted, a server was set, or another engine took
   * over, so open the model again.
   */
  onChange(listener: (what: 'status' | 'models') => void): void;
}

/** Call once, synchronously, when the background starts. It also answers the model picker. */
export function startModels(): ModelManager {
  return {
    async open(id) {
      const server = parseServerId(id);
      if (!server) throw new EngineError('not-downloaded', 'This model has not been downloaded.');
      return serverEngine(server);
    },
    status: () => undefined,
    onChange() {},
  };
}
