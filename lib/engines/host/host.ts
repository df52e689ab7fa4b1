import { send, serve } from '../../platform/messaging';
import { download } from '../download';
import type { Completion, CompletionRequest } from '../engine';
import type { Fitness } from '../model-files';
import type { Setup } from '../setup';
import { announceChange } from '../wire';
import { Embedder } from './embedder';
import { Runner } from './runner';
import { measure } from './self-check';

/** The writer's own story model may want the GPU's memory, and loading again takes seconds. */
const IDLE_MS = 30_000;

/** What the background can ask of the page that runs models and downloads. */
export interface Host {
  ping(): Promise<void>;
  /** Loads, self-checks and times `share` of a span. */
  examine(setup: Setup, share: number): Promise<Fitness>;
  complete(setup: Setup, request: CompletionRequest, call: string): Promise<Completion>;
  /** Resolves when the download has ended, however it ended. */
  download(id: string): Promise<void>;
  embed(texts: readonly string[]): Promise<number[][]>;
  /** Stops a call by its name, or a download by its model's id. */
  stop(name: string): Promise<void>;
  unload(id: string): Promise<void>;
}

export function startHost(): void {
  const runner = new Runner();
  const tasks = new Map<string, { stop: AbortController; done: Promise<unknown> }>();
  const tell = (method: 'arrived' | 'rested') => send('model-picker', { method, args: [] });
  const embedder = new Embedder(closeIfIdle);
  let calls = 0;
  let isResting = false;
  let idle = setTimeout(rest, IDLE_MS);

  async function rest() {
    if (calls > 0) return;
    runner.unload();
    isResting = true;
    await tell('rested');
    closeIfIdle();
  }

  function closeIfIdle() {
    if (!isResting || embedder.isRunning) return;
    // Chrome closes an offscreen document on this. In Firefox we go when the background page does.
    if (calls === 0 && tasks.size === 0 && window === window.top) window.close();
  }

  function restLater() {
    isResting = false;
    clearTimeout(idle);
    idle = setTimeout(rest, IDLE_MS);
  }

  function busy<T>(work: Promise<T>): Promise<T> {
    calls++;
    return work.finally(() => {
      calls--;
      restLater();
    });
  }

  function task<T>(name: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const stop = new AbortController();
    const done = work(stop.signal).finally(() => tasks.delete(name));
    tasks.set(name, { stop, done });
    return done;
  }

  const host: Host = {
    async ping() {},
    examine: (setup, share) =>
      busy(
        runner.run(
          setup,
          async (session) => ({
            contextTokens: session.contextTokens,
            speed: await measure(session, setup.slots, share),
          }),
          { alone: true },
        ),
      ),
    complete: (setup, request, call) =>
      task(call, (signal) =>
        busy(
          runner.run(setup, (session) => {
            signal.throwIfAborted();
            return session.complete(request, signal);
          }),
        ),
      ),
    async download(id) {
      await (tasks.get(id)?.done ??
        task(id, async (signal) => {
          await download({ id, signal, onProgress: announceChange });
          restLater();
          // The background that asked for this may have been put to sleep since.
          await tell('arrived');
        }));
    },
    embed: (texts) => embedder.embed(texts),
    async stop(name) {
      tasks.get(name)?.stop.abort();
      await tasks.get(name)?.done.catch(() => {});
    },
    unload: async (id) => runner.unload(id),
  };
  serve('engine-host', host);
}
