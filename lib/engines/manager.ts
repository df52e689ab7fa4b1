import { keepAliveFor } from '../platform/keep-alive';
import { serve } from '../platform/messaging';
import { messageOf } from '../platform/rpc';
import { checkDataConsent } from './data-consent';
import { probeDevice } from './device';
import { type Engine, EngineError } from './engine';
import { host, hostIfAny } from './host-link';
import { openLocal } from './local';
import { parseServerId } from './model-id';
import { createPicker, resumeDownloads } from './picker';
import { openServer } from './saved-servers';
import type { Device, ModelStatus } from './view';
import { announceChange } from './wire';

type Change = 'status' | 'models';

/** The background's way to any model but a site's own. */
export interface ModelManager {
  /** Rejects with an `EngineError`. The engine stays good: after unloading or a lost device, it loads again by itself. */
  open(id: string): Promise<Engine>;
  /** What became of a model, and why. With no id, of the one that changed last. */
  status(id?: string): ModelStatus | undefined;
  /**
   * `status`: only `status()` changed. `models`: a model arrived or was deleted, a server was set, or another engine took
   * over, so open the model again.
   */
  onChange(listener: (what: Change) => void): void;
}

/** Call once, synchronously, when the background starts. It also answers the model picker. */
export function startModels(): ModelManager {
  const listeners: ((what: Change) => void)[] = [];
  const statuses = new Map<string, ModelStatus>();
  let latest: ModelStatus | undefined;
  let probed: Promise<Device> | undefined;
  const device = () => {
    probed ??= probeDevice();
    return probed;
  };

  function changed(what: Change) {
    announceChange();
    for (const listener of listeners) listener(what);
  }

  function report(next: ModelStatus) {
    if (JSON.stringify(next) === JSON.stringify(statuses.get(next.id))) return;
    statuses.set(next.id, next);
    latest = next;
    changed('status');
  }

  function reportFailure(id: string, error: unknown): never {
    // One span that is too long, or is turned away, says nothing of the model, nor does a call that was cancelled.
    if (error instanceof EngineError && !['too-long', 'moderated'].includes(error.fault)) {
      report({ id, state: 'failed', problem: { fault: error.fault, message: error.message } });
    }
    throw error;
  }

  async function connect(id: string): Promise<Engine> {
    const server = parseServerId(id);
    if (!server) {
      const { examine, complete } = host;
      const link = { examine, complete, stop: hostIfAny.stop };
      return openLocal(id, { device: await device(), host: link, report, onTakeover: () => changed('models') });
    }
    await checkDataConsent(server.url);
    const engine = await openServer(server);
    report({ id, state: 'ready' });
    return {
      ...engine,
      async complete(request, signal) {
        await checkDataConsent(server.url);
        const completion = await keepAliveFor(engine.complete(request, signal));
        report({ id, state: 'ready' });
        return completion;
      },
    };
  }

  serve(
    'model-picker',
    createPicker({
      device,
      status: () => latest,
      onModelsChanged: () => changed('models'),
      onRested() {
        for (const status of statuses.values()) if (status.running) report({ ...status, state: 'resting' });
      },
    }),
  );
  void resumeDownloads();

  return {
    async open(id) {
      const engine = await connect(id).catch((error: unknown) =>
        reportFailure(
          id,
          error instanceof EngineError
            ? error
            : new EngineError('unreachable', 'server.unexpected', { cause: messageOf(error) }),
        ),
      );
      const { complete } = engine;
      engine.complete = (request, signal) =>
        complete(request, signal).catch((error: unknown) => reportFailure(id, error));
      return engine;
    },
    status: (id) => (id === undefined ? latest : statuses.get(id)),
    onChange: (listener) => void listeners.push(listener),
  };
}
