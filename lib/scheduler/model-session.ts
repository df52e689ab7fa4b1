import { type Completion, type Engine, EngineError, withTraits } from '../engines/engine';
import { parseServerId } from '../engines/model-id';
import type { FaultRecord, ModelNotes, ReadingRecord } from '../store/records';
import type { Store } from '../store/store';
import { READING_QUESTIONS } from '../summarize/reading-questions';
import { runReadingTest } from '../summarize/reading-test';
import { contextAfter } from './context-limit';
import { asEngineError, nextFault } from './faults';

/** A server may have been given another model meanwhile, so after this long unused it is asked again. */
const STALE_MS = 30_000;

/** A model that a story may ask for. */
export interface ModelSource {
  /** The `model` setting. */
  id: string;
  /** Sets it apart from others with the same id, as one site's own model is from another's. */
  scope?: string;
  /** Where its reading test and its notes are kept. */
  store: Store;
  open(): Promise<Engine>;
}

interface SessionHooks {
  changed(): void;
  /** A reading test or a swapped model has been stored. */
  trustChanged(): Promise<void>;
  /** The engine as every call must go through it. */
  polite(engine: Engine): Engine;
  /** The engine with its calls counted, for those that belong to no story. */
  counting(engine: Engine): Engine;
  /** Whether a model must pass the reading test. */
  tests: boolean;
}

/** The way to one model: opened, then tested, then ready, and waiting longer after each fault. */
export class ModelSession {
  reading?: ReadingRecord;
  testing?: { model: string; asked: number; total: number };
  /** The writer asked for its reading test, so it is prepared even with no job waiting. */
  requested = false;
  readonly name: string;
  readonly loaded: Promise<void>;

  /** Undefined until they are loaded. They outlast the worker, or each restart would pay to learn them again. */
  #notes?: ModelNotes;
  #engine?: Engine;
  #usedAt = 0;
  #preparing?: AbortController;
  #retest = false;
  #isChanged = false;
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
    return this.#preparing !== undefined || !this.#notes;
  }

  get fault(): FaultRecord | undefined {
    return this.#notes?.fault;
  }

  /** It was paid for when it was last opened, and nothing has been changed since. */
  get metered(): boolean {
    return !this.#isChanged && Boolean(this.#notes?.metered);
  }

  /** It failed the reading test, and the writer has not chosen to use it anyway. */
  get barred(): boolean {
    return this.hooks.tests && this.reading !== undefined && !this.reading.result.passed && !this.reading.usedAnyway;
  }

  /** The engine, if jobs may run on it now. If not, sets about whatever is missing. */
  readyEngine(): Engine | undefined {
    const now = Date.now();
    if (this.preparing || this.fault?.gaveUp || now < (this.fault?.retryAt ?? 0) || this.#hopeless) return undefined;
    if (!this.#engine || now - this.#usedAt > STALE_MS) {
      void this.#prepare();
      return undefined;
    }
    if (this.barred) return undefined;
    this.#usedAt = now;
    return this.#engine;
  }

  /** Taking the test `again` also forgets how much the model was found to hold. */
  request({ again }: { again: boolean }): void {
    this.requested = true;
    this.#retest ||= again && !this.testing;
    if (again) void this.#note({ context: undefined });
    this.reopen();
  }

  /** Tries again at once, with a fresh engine, which says anew whether it is paid for. */
  reopen(): void {
    this.#engine = undefined;
    this.#isChanged = true;
    void this.#note({ fault: undefined });
    this.hooks.changed();
  }

  /** Nobody wants this model any more. */
  abandon(): void {
    this.requested = false;
    this.#preparing?.abort();
  }

  async useAnyway(usedAnyway: boolean): Promise<void> {
    await this.loaded;
    if (this.reading && !this.reading.result.passed) await this.#keep({ ...this.reading, usedAnyway });
    this.hooks.changed();
  }

  /** Two settings may lead to one model, and so to one result. */
  sync(readings: readonly ReadingRecord[]): void {
    const { address, model } = this.reading?.result ?? {};
    this.reading = readings.find(({ result }) => result.address === address && result.model === model) ?? this.reading;
  }

  succeeded(): void {
    this.#usedAt = Date.now();
    void this.#note({ fault: undefined });
  }

  failed(thrown: unknown): void {
    // Calls that were under way together fail together, and count once.
    if (Date.now() < (this.fault?.retryAt ?? 0)) return;
    const error = asEngineError(thrown);
    const metered = this.#notes?.metered ?? parseServerId(this.source.id) !== undefined;
    this.#engine = undefined;
    void this.#note({ fault: nextFault(error, this.fault, metered) });
  }

  /** A model in the browser stays what it was, and loading it to learn again that it is barred would cost gigabytes. */
  get #hopeless(): boolean {
    return this.barred && !this.requested && !/^(server|site):/.test(this.source.id);
  }

  async #load(): Promise<void> {
    const { store } = this.source;
    this.reading = (await store.readings.where({ id: this.name }).sortBy('at')).at(-1);
    const notes = (await store.readPreferences()).models[this.name] ?? {};
    // Trying a free model costs nothing, so a restart does.
    this.#notes = notes.metered || notes.fault?.gaveUp ? notes : { ...notes, fault: undefined };
    this.hooks.changed();
  }

  /** Takes effect at once, if the notes are loaded. A full disk is told of by the stories themselves. */
  async #note(changes: ModelNotes): Promise<void> {
    if (!this.#notes) await this.loaded;
    const notes = { ...this.#notes, ...changes };
    if (JSON.stringify(notes) === JSON.stringify(this.#notes)) return;
    this.#notes = notes;
    await this.source.store
      .changePreferences(({ models }) => ({ models: { ...models, [this.name]: this.#notes } }))
      .catch(() => {});
  }

  async #prepare(): Promise<void> {
    this.#preparing = new AbortController();
    const { signal } = this.#preparing;
    try {
      const engine = await this.#open();
      if (this.hooks.tests) await this.#test(engine, signal);
      this.#engine = engine;
      this.#usedAt = Date.now();
      if (this.requested || this.barred || this.fault?.fault === 'swapped') await this.#note({ fault: undefined });
      this.requested = false;
    } catch (error) {
      if (!signal.aborted) this.failed(error);
    } finally {
      this.#preparing = undefined;
      this.testing = undefined;
      this.hooks.changed();
    }
  }

  /** The engine, with all that has been learnt of its model, and learning more. */
  async #open(): Promise<Engine> {
    const engine = this.hooks.polite(await this.source.open());
    await this.#recognise(engine);
    this.#isChanged = false;
    const learnt = () => {
      const { context } = this.#notes ?? {};
      return context?.listed === engine.contextTokens ? context.fits : engine.contextTokens;
    };
    const note = (changes: ModelNotes) => void this.#note(changes);
    const isThinker = () => this.#notes?.thinks || engine.thinks;
    return withTraits(engine, {
      get contextTokens() {
        return learnt();
      },
      get thinks() {
        return isThinker();
      },
      set thinks(thinks) {
        note({ thinks });
      },
      async complete(request, signal) {
        const assumed = learnt();
        return engine.complete(request, signal).catch((error: unknown) => {
          if (error instanceof EngineError && error.fault === 'too-long') {
            const fits = Math.min(learnt(), contextAfter(error, request, assumed));
            note({ context: { listed: engine.contextTokens, fits } });
          }
          throw error;
        });
      },
    });
  }

  /** What was learnt of one model says nothing of the next that its server is given. */
  async #recognise({ model, metered }: Engine): Promise<void> {
    const server = parseServerId(this.source.id);
    const first = this.#notes?.first ?? (server?.model || model);
    const swappedTo = server && model !== first ? model : undefined;
    if (swappedTo === this.#notes?.swappedTo) return this.#note({ first, metered });
    await this.#note({ first, metered, swappedTo, thinks: undefined, context: undefined });
    await this.hooks.trustChanged();
  }

  async #test(engine: Engine, signal: AbortSignal): Promise<void> {
    const { address, model } = engine;
    const stored = await this.source.store.readings.get([address, model]);
    if (stored && !this.#retest) {
      if (stored.id !== this.name || stored.at !== this.reading?.at) await this.#keep(stored);
      return;
    }
    // The last model's result is not this one's.
    if (!stored) this.reading = undefined;

    const counted = this.hooks.counting(engine);
    const remembering = withTraits(engine, {
      complete: async (request) => {
        const question = JSON.stringify([model, request]);
        const known = this.#answers.get(question);
        if (known) return known;
        const answer = await counted.complete(request, signal);
        this.#answers.set(question, answer);
        await this.#note({ fault: undefined });
        return answer;
      },
    });
    const onProgress = (asked: number, total: number) => {
      this.testing = { model, asked, total };
      this.hooks.changed();
    };
    onProgress(0, 2 * READING_QUESTIONS.length);
    const result = await runReadingTest(remembering, { signal, onProgress }).catch((error: unknown) => {
      if (error instanceof EngineError && error.fault === 'unmarked') this.#answers.clear();
      throw error;
    });
    // What it wrote while it failed is not made true by a pass, so that goes and is written again.
    const usedAnyway = !result.passed && Boolean(stored?.usedAnyway);
    await this.#keep({ result, usedAnyway, failedBefore: stored && (stored.failedBefore || !stored.result.passed) });
    this.#answers.clear();
    this.#retest = false;
  }

  async #keep(outcome: Omit<ReadingRecord, 'id' | 'at'>): Promise<void> {
    const reading = { ...outcome, id: this.name, at: Date.now() };
    await this.source.store.readings.put(reading);
    await this.hooks.trustChanged();
    this.reading = reading;
  }
}
