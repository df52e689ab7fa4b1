import { LIMITS } from '../story/limits';
import { type KeyedPassage, keyPassage, type Passage } from '../story/passage';

/** With more new passages than this, it is quicker to look their keys up than to work them out. */
const MANY = 20;

const isKeyed = (passage: Passage): passage is KeyedPassage => 'hash' in passage;
const sizeOf = (passages: readonly Passage[]) =>
  passages.reduce((sum, { text, speaker = '' }) => sum + text.length + speaker.length, 0);

/** The worker's copy of the passages that one page shows. */
export class PageCopy {
  #passages: Passage[] = [];
  #keyed?: readonly KeyedPassage[];
  #size = 0;

  get length(): number {
    return this.#passages.length;
  }

  get isTooLarge(): boolean {
    return this.#size > LIMITS.storyBytes || this.length > LIMITS.passages;
  }

  /** False if the page must have another copy in mind. */
  splice(at: number, remove: number, insert: readonly Passage[]): boolean {
    if (at + remove > this.length) return false;
    this.#size += sizeOf(insert) - sizeOf(this.#passages.splice(at, remove, ...insert));
    this.#keyed = undefined;
    return true;
  }

  /** A woken worker is sent the whole story again, and finds its keys in `known`. */
  keyed(known: readonly KeyedPassage[] = []): readonly KeyedPassage[] {
    if (this.#keyed) return this.#keyed;
    const unkeyed = this.#passages.reduce((count, passage) => count + Number(!isKeyed(passage)), 0);
    const byText = new Map(unkeyed > MANY ? known.map((passage) => [passage.text, passage]) : []);
    this.#keyed = this.#passages.map((passage) => {
      if (isKeyed(passage)) return passage;
      const found = byText.get(passage.text);
      return found && found.speaker === passage.speaker && found.by === passage.by ? found : keyPassage(passage);
    });
    this.#passages = [...this.#keyed];
    return this.#keyed;
  }
}
