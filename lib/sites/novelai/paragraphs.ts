/**
 * NovelAI's editor holds only the paragraphs near the view, so a missing paragraph is not a deleted one.
 *
 * Between two paragraphs that are loaded, it is. At either end the view decides: the site loads more as soon as an
 * end comes into sight, so an end that stays in sight is the story's own, and what we knew beyond it was deleted.
 */
export interface Loaded {
  /** A paragraph has no id for a moment after it is typed. */
  paragraphs: { id: unknown; text: string }[];
  startInSight: boolean;
  endInSight: boolean;
}

/** Every paragraph of one story that has been seen since the page loaded: one unbroken run. */
export class Paragraphs {
  private known: Loaded['paragraphs'] = [];
  /** It begins with the story's first paragraph. */
  whole = false;

  get texts(): string[] {
    return this.known.map(({ text }) => text);
  }

  /** `settled` says that the editor has been still for a while. False if this view tells us nothing. */
  see({ paragraphs, startInSight, endInSight }: Loaded, settled: boolean): boolean {
    const ids = new Set(paragraphs.map(({ id }) => id));
    const isLoaded = ({ id }: { id: unknown }) => id !== undefined && ids.has(id);
    const written = paragraphs.some(({ text }) => text.trim());
    const from = this.known.findIndex(isLoaded);
    const last = this.known.findLastIndex(isLoaded);

    // An editor is also empty while a story loads, and holds only strangers after a jump or just before a switch.
    if (from < 0 && (this.known.length > 0 ? !(written && settled && endInSight) : !(written || settled))) return false;

    const atStart = written && startInSight && (settled || endInSight);
    // A stranger after the last that we know has taken the place of whatever followed, as a retry does.
    const atEnd = (settled && endInSight) || paragraphs.at(-1)?.id !== this.known[last]?.id;
    const grownBackwards = from <= 0 && paragraphs[0]?.id !== this.known[0]?.id;
    this.whole = atStart || (this.whole && !grownBackwards);
    this.known = [
      ...(atStart || from < 0 ? [] : this.known.slice(0, from)),
      ...paragraphs,
      ...(atEnd || from < 0 ? [] : this.known.slice(last + 1)),
    ];
    return true;
  }
}
