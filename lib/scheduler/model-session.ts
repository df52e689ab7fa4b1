import { type Completion, type Engine, EngineError, type EngineFault } from '../engines/engine';
import type { ReadingRecord } from '../store/records';
import type { Store } from '../store/store';
import { READING_QUESTIONS } from '../summarize/reading-questions';
import { runReadingTest } from '../summarize/reading-test';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;
/** A server may have been given another model meanwhile, so after this long unused it is asked again. */
const STALE_MS = 30_000;

/** A model that a story may ask for. */
export interface ModelSource {
  /** The `model` setting. */
  id: string;
  /** Sets it apart from others with the same id, as one site's own model is from another's. */
  scope?: string;
  /** Where its reading test is kept. */
  store: Store;
  open(): Promise<Engine>;
}

export interface Fault {
  fault: EngineFault;
  detail: string;
  retryAt: number;
  /** How many tries in a row have failed. */
  tries: number;
}

interface SessionHooks {
  changed(): void;
  /** Resolves once no site is generating. */
  calm(): Promise<void>;
  /** Whether a model must pass the reading test. */
  tests: boolean;
}

/** The way to one model: opened, then tested, then ready, and waiting longer after each fault. */
export class ModelSession {
  reading?: ReadingRecord;
  testing?: { model: string; asked: number; total: number };
  fault?: Fault;
  /** The writer asked for its reading test, so it is prepared even with no job waiting. */
  requested = false;
  readonly name: string;
  readonly loaded: Promise<void>;

  #engine?: Engine;
  #usedAt = 0;
  #preparing?: AbortController;
  #retest = false;
  /** So that a test which a fault broke off goes on from there. */
  readonly #answers = new Map<string, Completion>();

  constructor(
    readonly source: ModelSource,
    private readonly hooks: SessionHooks,
  ) {
    this.name = ModelSession.nameOf(source);
    this.loaded = this.#load();
  }

  static nameOf({ id, scope }: ModelSource): string {
    return scope ? `${id} ${scope}` : id;
  }

  get preparing(): boolean {
    return this.#preparing !== undefined;
  }

  /** It failed the reading test, and the writer has not chosen to use it anyway. */
  get barred(): boolean {
    return this.hooks.tests && this.reading !== undefined && !this.reading.result.passed && !this.reading.usedAnyway;
  }

  /** The engine, if jobs may run on it now. If not, sets about whatever is missing. */
  take(): Engine | undefined {
    const now = Date.now();
    if (this.#preparing || now < (this.fault?.retryAt ?? 0) || this.#hopeless) return undefined;
    if (!this.#engine || now - this.#usedAt > STALE_MS) {
      void this.#prepare();
      return undefined;
    }
    if (this.barred) return undefined;
    this.#usedAt = now;
    return this.#engine;
  }

  request({ again }: { again: boolean }): void {
    this.requested = true;
    this.#retest ||= again && !this.testing;
    this.reopen();
  }

  /** Tries again at once, with a fresh engine. */
  reopen(): void {
    this.#engine = undefined;
    this.fault = undefined;
    this.hooks.changed();
  }

  /** Nobody wants this model any more. */
  abandon(): void {
    this.requested = false;
    this.#preparing?.abort();
  }

  async useAnyway(usedAnyway: boolean): Promise<void> {
    await this.loaded;
    if (this.reading) await this.#keep({ ...this.reading, usedAnyway });
    this.hooks.changed();
  }

  succeeded(): void {
    this.fault = undefined;
    this.#usedAt = Date.now();
  }

  failed(error: unknown): void {
    // Calls that were under way together fail together, and count once.
    if (Date.now() < (this.fault?.retryAt ?? 0)) return;
    const known = error instanceof EngineError ? error : undefined;
    const tries = (this.fault?.tries ?? 0) + 1;
    const wait = Math.max(known?.retryAfterMs ?? 0, Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (tries - 1)));
    const detail = error instanceof Error ? error.message : String(error);
    this.fault = { fault: known?.fault ?? 'server-error', detail, retryAt: Date.now() + wait, tries };
    this.#engine = undefined;
  }

  /** A model in the browser stays what it was, and loading it to learn again that it is barred would cost gigabytes. */
  get #hopeless(): boolean {
    return this.barred && !this.requested && !/^(server|site):/.test(this.source.id);
  }

  async #load(): Promise<void> {
    this.reading = (await this.source.store.readings.where({ id: this.name }).sortBy('at')).at(-1);
    this.hooks.changed();
  }

  async #prepare(): Promise<void> {
    this.#preparing = new AbortController();
    const { signal } = this.#preparing;
    try {
      await this.loaded;
      if (this.#hopeless) return;
      const engine = this.#givingWay(await this.source.open());
      if (this.hooks.tests) await this.#test(engine, signal);
      this.#engine = engine;
      this.#usedAt = Date.now();
      if (this.requested || this.barred) this.fault = undefined;
      this.requested = false;
    } catch (error) {
      if (!signal.aborted) this.failed(error);
    } finally {
      this.#preparing = undefined;
      this.testing = undefined;
      this.hooks.changed();
    }
  }

  /** The writer's own model may share the GPU, so no call starts while a site is generating. */
  #givingWay(engine: Engine): Engine {
    return withComplete(engine, async (request, signal) => {
      await this.hooks.calm();
      signal?.throwIfAborted();
      return engine.complete(request, signal);
    });
  }

  async #test(engine: Engine, signal: AbortSignal): Promise<void> {
    const { address, model } = engine;
    const stored = await this.source.store.readings.get([address, model]);
    if (stored && !this.#retest) {
      this.reading = stored.id === this.name && stored.at === this.reading?.at ? stored : await this.#keep(stored);
      return;
    }

    const remembering = withComplete(engine, async (request) => {
      const question = JSON.stringify([model, request]);
      const known = this.#answers.get(question);
      if (known) return known;
      const answer = await engine.complete(request, signal);
      this.#answers.set(question, answer);
      this.fault = undefined;
      return answer;
    });
    const onProgress = (asked: number, total: number) => {
      this.testing = { model, asked, total };
      this.hooks.changed();
    };
    onProgress(0, 2 * READING_QUESTIONS.length);
    const result = await runReadingTest(remembering, { signal, onProgress });
    await this.#keep({ result, usedAnyway: stored?.usedAnyway ?? false });
    this.#answers.clear();
    this.#retest = false;
  }

  async #keep({ result, usedAnyway }: Pick<ReadingRecord, 'result' | 'usedAnyway'>): Promise<ReadingRecord> {
    const reading = { result, usedAnyway, id: this.name, at: Date.now() };
    await this.source.store.readings.put(reading);
    this.reading = reading;
    return reading;
  }
}

/** The same engine, with another way to call it. Its other fields may be getters, so they are not copied. */
function withComplete(engine: Engine, complete: Engine['complete']): Engine {
  return new Proxy(engine, { get: (target, name) => (name === 'complete' ? complete : Reflect.get(target, name)) });
}
