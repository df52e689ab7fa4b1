/**
 * NovelAI's editor holds only the paragraphs near the view, so a missing paragraph is not a deleted one.
 *
 * Between two paragraphs that are loaded, it is. At either end the view decides: the site loads more as soon as an
 * end comes into sight, so an end that stays in sight is the story's own, and what we knew beyond it was deleted.
 * The site unloads nothing that is in sight, so a paragraph that goes from such an end was deleted too.
 */
export interface Loaded {
  /** A paragraph has no id for a moment after it is typed. */
  paragraphs: { id: unknown; text: string }[];
  startInSight: boolean;
  endInSight: boolean;
}

/** The paragraphs of the earlier view that have been deleted in the later one. */
function deletedBetween(earlier: Loaded, { paragraphs, startInSight, endInSight }: Loaded): Loaded['paragraphs'] {
  const ids = new Set(paragraphs.map(({ id }) => id));
  const stays = earlier.paragraphs.map(({ id }) => id !== undefined && ids.has(id));
  const [first, last] = [stays.indexOf(true), stays.lastIndexOf(true)];
  return earlier.paragraphs.filter(
    ({ id }, at) =>
      first >= 0 && id !== undefined && !stays[at] && (at > first || startInSight) && (at < last || endInSight),
  );
}

/** What each paragraph that has changed between two views said, and says now. A deleted one says nothing. */
export function editsBetween(earlier: Loaded, later: Loaded): [was: string, is: string][] {
  const texts = new Map(later.paragraphs.map(({ id, text }) => [id, text]));
  for (const { id } of deletedBetween(earlier, later)) texts.set(id, '');
  return earlier.paragraphs.flatMap(({ id, text }) => {
    const now = id === undefined ? text : (texts.get(id) ?? text);
    return now === text ? [] : [[text, now]];
  });
}

/** Every paragraph of one story that has been seen since the page loaded: one unbroken run. */
export class Paragraphs {
  private known: Loaded['paragraphs'] = [];
  private loaded: Loaded | undefined;
  /** It begins with the story's first paragraph. */
  whole = false;

  get texts(): string[] {
    return this.known.map(({ text }) => text);
  }

  /** `settled` says that the editor has been still for a while. False if this view tells us nothing. */
  follow(loaded: Loaded, settled: boolean): boolean {
    const { paragraphs, startInSight, endInSight } = loaded;
    const deleted = new Set(this.loaded && deletedBetween(this.loaded, loaded).map(({ id }) => id));
    // Were the story not said to be whole, a first paragraph that has gone would be taken for one that is not loaded.
    this.whole ||= deleted.has(this.known[0]?.id);
    if (deleted.size > 0) this.known = this.known.filter(({ id }) => !deleted.has(id));
    this.loaded = loaded;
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
