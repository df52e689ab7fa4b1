import { type Character, findCast } from '../cast';
import type { Recall } from '../memory/compose';
import type { CastEdit } from '../memory/marks';
import { giveWay } from '../platform/time-slices';
import { RecallIndex } from '../recall';
import type { KeyedPassage } from '../story/passage';

/** Each slice also costs a look at all before it, so slices grow. */
const sliceAfter = (indexed: number) => Math.max(100, indexed >> 6);
/** More passages than this, put in front of a story, are too many to read in one go. */
const LONG_PAST = 1000;
const CAST_SLICE = 2048;
/** How long the index may keep the worker from its messages, or a send from its answer. */
const SLICE_MS = 10;
const SEND_MS = 80;
/** Aliases only widen the search of old text, so those of this many passages ago will do. */
const CAST_LAG = 20;

interface Text {
  passages: readonly KeyedPassage[];
  edits: readonly CastEdit[];
}

/**
 * One story's recall index and cast list. Building them for a long story takes longer than a send can wait, so they
 * are built in spells, and a send that comes first searches the part that is ready.
 */
export class Recaller {
  readonly #index = new RecallIndex();
  #indexed = 0;
  #first?: KeyedPassage;
  #cast?: Text & { characters: Character[] };
  #warming?: Promise<void>;

  constructor(private readonly text: () => Text) {}

  get isWarm(): boolean {
    return this.#cast !== undefined && this.#indexed === this.text().passages.length;
  }

  cast(): Character[] {
    const { passages, edits } = this.text();
    if (this.#cast?.passages !== passages || this.#cast.edits !== edits) {
      this.#cast = { passages, edits, characters: findCast(passages, edits) };
    }
    return this.#cast.characters;
  }

  for(query: string): Recall {
    const started = performance.now();
    const isWhole = this.#build(SEND_MS);
    const hasTime = isWhole && this.#indexed <= CAST_SLICE && performance.now() - started < SEND_MS / 2;
    const characters = this.#cast?.characters ?? (hasTime ? this.cast() : []);
    return { index: this.#index, query, aliases: characters.map(({ name, aliases }) => [name, ...aliases]) };
  }

  warm(): Promise<void> {
    this.#warming ??= (async () => {
      // The cast list keeps what it has counted, so counting longer and longer starts spreads the work.
      for (let to = CAST_SLICE; !this.#cast && to < this.text().passages.length; to += CAST_SLICE) {
        await giveWay();
        findCast(this.text().passages.slice(0, to), []);
      }
      do await giveWay();
      while (!this.#build(SLICE_MS));
      this.#warming = undefined;
      const { passages, edits } = this.text();
      const last = this.#cast;
      if (last?.edits !== edits || Math.abs(passages.length - last.passages.length) > CAST_LAG) this.cast();
    })();
    return this.#warming;
  }

  /** The index only ever holds a start of the story as it reads now, so it cannot recall text that is gone. */
  #build(ms: number): boolean {
    const { passages } = this.text();
    if (passages[0] !== this.#first && passages.length > this.#indexed + LONG_PAST) this.#indexed = 0;
    this.#first = passages[0];
    const until = performance.now() + ms;
    do {
      this.#indexed = Math.min(passages.length, this.#indexed + sliceAfter(this.#indexed));
      this.#index.update(this.#indexed === passages.length ? passages : passages.slice(0, this.#indexed));
    } while (this.#indexed < passages.length && performance.now() < until);
    return this.#indexed === passages.length;
  }
}
