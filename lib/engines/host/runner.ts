import { CodedError } from '../../errors';
import { messageOf } from '../../platform/rpc';
import { EngineError } from '../engine';
import { modelFiles, storedFile } from '../model-files';
import { modelName, runtimeOf } from '../model-id';
import { keyOf, type Setup } from '../setup';
import { selfCheck } from './self-check';
import type { Session } from './session';
import { loadWebllm } from './webllm';
import { loadWllama } from './wllama';
import { GPU_LOST } from './wllama-gpu';

/** A GPU can hang without a word. A CPU can only be slow. */
const GPU_PATIENCE_MS = 10 * 60_000;

async function load(setup: Setup, unloaded: AbortSignal): Promise<Session> {
  const { id } = setup;
  const model = await modelFiles.models.get(id);
  if (model?.state !== 'ready')
    throw new EngineError('not-downloaded', 'engine.notDownloaded', { model: modelName(id) });
  const files = new Map(
    await Promise.all(model.files.map(async ({ url }) => [url, await storedFile(id, url)] as const)),
  );
  unloaded.throwIfAborted();
  const session = await (runtimeOf(id) === 'webllm' ? loadWebllm : loadWllama)(setup, files, unloaded);
  await selfCheck(session);
  return session;
}

/** What an engine says for itself is passed on in its own words. */
function coded(cause: unknown): CodedError {
  if (cause instanceof CodedError) return cause;
  const words = messageOf(cause);
  return words.includes(GPU_LOST)
    ? new CodedError('engine.cause.lost')
    : new CodedError('engine.cause.reported', { words });
}

/** Holds one model at a time. Calls go in the order they came, and those for the loaded model run together. */
export class Runner {
  #loaded?: { setup: Setup; session: Promise<Session>; unload: AbortController };
  #admitted: Promise<unknown> = Promise.resolve();
  readonly #running = new Set<Promise<unknown>>();

  /** `alone` keeps other calls out, for timing. */
  run<T>(setup: Setup, work: (session: Session) => Promise<T>, { alone = false } = {}): Promise<T> {
    const admitted = this.#admitted.then(async () => {
      const isLoaded = () => this.#loaded && keyOf(this.#loaded.setup) === keyOf(setup);
      if (alone || !isLoaded()) await Promise.allSettled(this.#running);
      if (!isLoaded()) this.unload();
      const result = this.#attempt(setup, work);
      const settled = result.catch(() => {}).finally(() => this.#running.delete(settled));
      this.#running.add(settled);
      if (alone) await settled;
      return { result };
    });
    this.#admitted = admitted;
    return admitted.then(({ result }) => result);
  }

  /** With an id, only if that model is the one loaded. */
  unload(id?: string): void {
    if (id !== undefined && this.#loaded?.setup.id !== id) return;
    this.#loaded?.unload.abort();
    this.#loaded = undefined;
  }

  async #attempt<T>(setup: Setup, work: (session: Session) => Promise<T>): Promise<T> {
    const unload = this.#loaded?.unload ?? new AbortController();
    this.#loaded ??= { setup, unload, session: load(setup, unload.signal) };
    const loaded = this.#loaded;
    const watchdog =
      setup.on === 'gpu'
        ? setTimeout(() => unload.abort(new CodedError('engine.cause.hung')), GPU_PATIENCE_MS)
        : undefined;
    let started = false;
    try {
      const session = await loaded.session;
      started = true;
      return await work(session);
    } catch (error) {
      const cause = unload.signal.reason instanceof CodedError ? unload.signal.reason : error;
      if (started && error instanceof Error && error.name === 'AbortError') throw error;
      if (started && /context (size|window)/i.test(messageOf(cause))) {
        throw new EngineError('too-long', 'engine.tooLong', { model: modelName(setup.id) });
      }
      if (this.#loaded === loaded) this.unload();
      if (error instanceof EngineError) throw error;
      const { code, params } = coded(cause);
      throw new EngineError(started ? 'device-lost' : 'self-check', code, params);
    } finally {
      clearTimeout(watchdog);
    }
  }
}
