import { type Embed, MODEL, type Vector } from '../embeddings/vector';
import { mapInSlices } from '../platform/time-slices';
import type { Store } from '../store/store';
import { deleteVectors, findVectors, readVectors } from '../store/vectors';
import { hash } from '../story/hash';

/** The turn that is being typed waits for one call, so each takes about a quarter of a second. */
const PER_CALL = 6;
const PER_WRITE = 48;
/** After a fault, keywords serve for this long before the model is tried again. */
const RETRY_MS = 60_000;

const keyOf = (text: string) => hash(MODEL, text);

/** The vectors of one story's texts: read from the store, or made in the background and kept there. */
export class StoryVectors {
  readonly #byText = new Map<string, Vector>();
  #isLoaded = false;
  #isClosed = false;
  /** The last is made first. */
  #wanted: string[] = [];
  #filling?: Promise<void>;
  #failedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly store: Store,
    private readonly story: string,
    private readonly model: Embed,
    /** Resolves when the background may use the CPU, to whether vectors are still wanted. */
    private readonly mayWork: () => Promise<boolean>,
  ) {}

  get(text: string): Vector | undefined {
    return this.#byText.get(text);
  }

  /** Makes the vectors of these texts, in order, in place of any that were still to do. It never rejects. */
  fill(texts: readonly string[], onProgress?: (left: number) => void): Promise<void> {
    this.#wanted = texts.filter((text) => !this.#byText.has(text)).reverse();
    if (this.#wanted.length === 0 || this.#isResting) return this.#filling ?? Promise.resolve();
    this.#filling ??= this.#fill(onProgress)
      .catch((error) => this.#fail(error))
      .finally(() => {
        this.#filling = undefined;
      });
    return this.#filling;
  }

  /** The vector of a text that is not the story's, and so is not kept. */
  async embed(text: string): Promise<Vector | undefined> {
    return this.#isResting ? undefined : (await this.model([text]).catch((error) => this.#fail(error)))?.[0];
  }

  close(): void {
    this.#isClosed = true;
  }

  get #isResting(): boolean {
    return this.#isClosed || Date.now() < this.#failedAt + RETRY_MS;
  }

  #fail(error: unknown): undefined {
    this.#failedAt = Date.now();
    if (!this.#isClosed) console.warn('Recall by meaning has stopped for now:', error);
  }

  async #fill(onProgress?: (left: number) => void): Promise<void> {
    if (!this.#isLoaded) await this.#load();
    let unsaved: string[] = [];
    while (this.#wanted.length > 0 && (await this.mayWork()) && !this.#isClosed) {
      const texts = [...new Set(this.#wanted.splice(-PER_CALL).reverse())].filter((text) => !this.#byText.has(text));
      const found = await findVectors(this.store, texts.map(keyOf));
      this.#keep(texts, found);
      const missing = texts.filter((_, at) => !found[at]);
      if (missing.length > 0) this.#keep(missing, await this.model(missing));
      unsaved.push(...texts);
      onProgress?.(this.#wanted.length);
      if (unsaved.length < PER_WRITE && this.#wanted.length > 0) continue;
      await this.#save(unsaved);
      unsaved = [];
    }
  }

  /** What is stored and no longer wanted is of text that is gone, and goes too. */
  async #load(): Promise<void> {
    const stored = await readVectors(this.store, this.story);
    if (stored.size > 0) {
      const texts = this.#wanted;
      const keys = await mapInSlices(texts, keyOf);
      this.#keep(
        texts,
        keys.map((key) => stored.get(key)),
      );
      this.#wanted = this.#wanted.filter((text) => !this.#byText.has(text));
      for (const key of keys) stored.delete(key);
      await deleteVectors(this.store, this.story, [...stored.keys()]);
    }
    this.#isLoaded = true;
  }

  #keep(texts: readonly string[], vectors: readonly (Vector | undefined)[]): void {
    for (const [at, text] of texts.entries()) {
      const vector = vectors[at];
      if (vector) this.#byText.set(text, vector);
    }
  }

  async #save(texts: readonly string[]): Promise<void> {
    // A story is closed before it is forgotten, so no row can be left behind.
    if (this.#isClosed) return;
    const rows = texts.flatMap((text) => {
      const vector = this.#byText.get(text);
      return vector ? { story: this.story, key: keyOf(text), vector } : [];
    });
    await this.store.vectors.bulkPut(rows);
  }
}
