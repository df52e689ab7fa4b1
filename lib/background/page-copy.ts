import type { Followed } from '../memory/followed';
import { type HiddenRule, type Selection, selectStory } from '../story/hidden';
import { LIMITS } from '../story/limits';
import { type KeyedPassage, keyPassage, type Passage, sameCuts } from '../story/passage';
import { countBelow } from '../story/sorted';

/** With more new passages than this, it is quicker to look their keys up than to work them out. */
const MANY = 20;

const isKeyed = (passage: Passage): passage is KeyedPassage => 'hash' in passage;
const sizeOf = (passages: readonly Passage[]) =>
  passages.reduce(
    (sum, { text, speaker = '', cuts }) => sum + text.length + speaker.length + (cuts?.join().length ?? 0),
    0,
  );

/** The background's copy of the passages that one page shows, hidden ones included. */
export class PageCopy {
  #passages: Passage[] = [];
  readonly #hidden: boolean[] = [];
  #selected?: { rule: HiddenRule; selection: Selection<KeyedPassage> };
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
    const passages = insert.map(({ hidden, ...passage }) => passage);
    this.#size += sizeOf(insert) - sizeOf(this.#passages.splice(at, remove, ...passages));
    this.#hidden.splice(at, remove, ...insert.map(({ hidden }) => hidden === true));
    this.#selected = undefined;
    return true;
  }

  /** Those that are story. A woken background is sent the whole page again, and finds its keys in `known`. */
  select(rule: HiddenRule, known: readonly KeyedPassage[] = []): Selection<KeyedPassage> {
    if (this.#selected?.rule === rule) return this.#selected.selection;
    const unkeyed = this.#passages.reduce((count, passage) => count + Number(!isKeyed(passage)), 0);
    const byText = new Map(unkeyed > MANY ? known.map((passage) => [passage.text, passage]) : []);
    const keyed = this.#passages.map((passage) => {
      if (isKeyed(passage)) return passage;
      const found = byText.get(passage.text);
      return found && found.speaker === passage.speaker && found.by === passage.by && sameCuts(found, passage)
        ? found
        : keyPassage(passage);
    });
    this.#passages = keyed;
    this.#selected = { rule, selection: selectStory(keyed, this.#hidden, rule) };
    return this.#selected.selection;
  }

  /** How many are hidden, and how many of those are story. */
  countHidden(rule: HiddenRule): { remembered: number; leftOut: number } {
    const { length: leftOut } = this.select(rule).leftOut;
    return { remembered: this.#hidden.filter(Boolean).length - leftOut, leftOut };
  }

  /** For a boundary between the story's passages, how many of the page's come before it. Negative before its first. */
  pagePosition({ passages, trimmed, returned }: Followed, rule: HiddenRule): (position: number) => number {
    const { places } = this.select(rule);
    return (position) => {
      const shown =
        returned && position < trimmed ? countBelow(returned, position) : position - passages.length + places.length;
      return shown < 0 ? shown : (places[shown] ?? this.length);
    };
  }
}
