// What one story takes of another's marks: a fork of its parent's, and a sequel of the story that it continues.
import type { KeyedPassage } from '../story/passage';
import { joinNotes } from './actions';
import { locator, passageFinder } from './locate';
import { putMarks, removeMarks, withHistory } from './mark-changes';
import { type KindedMark, listMarks, type Marks, withMarks } from './marks';

export interface Inherited {
  marks: Marks;
  /** How many marks came from the other story. */
  taken: number;
}

/**
 * The marks of a story that belong to its first `branchPoint` passages. One that was reworded after that is taken as it
 * read then. The later ones are not in force, but are in its history, for the writer to bring back.
 */
export function marksForFork(
  marks: Marks,
  passages: readonly KeyedPassage[],
  branchPoint: number,
  now: number,
): Inherited {
  const [locate, find] = [locator(passages), passageFinder(passages)];
  const isBefore = (index: number | undefined) => index !== undefined && index < branchPoint;

  function belongs({ mark }: KindedMark): boolean {
    if ('passages' in mark) {
      const place = locate(mark.passages, mark.near);
      return place !== undefined && place.to <= branchPoint;
    }
    const anchors = 'passage' in mark ? [mark] : ('sources' in mark && mark.sources) || [];
    const places = anchors.map(find).filter((index) => index !== undefined);
    if (places.length > 0 || 'passage' in mark) return places.length > 0 && places.every(isBefore);
    return !mark.after || isBefore(find(mark.after) ?? mark.after.index);
  }

  const earlier = new Map(marks.history.filter(belongs).map((former) => [former.mark.id, former]));
  const taken = listMarks(marks).flatMap((each) => (belongs(each) ? each : (earlier.get(each.mark.id) ?? [])));
  const later = listMarks(marks).flatMap((each) => (belongs(each) ? [] : { ...each, lostAt: now }));
  return { marks: withHistory(withMarks({ ...marks, history: [] }, taken), later), taken: taken.length };
}

/** Adds the marks of the story `source`. Where both speak of one thing this story's own word stands, and of one character both do. */
export function bringMarks(here: Marks, theirs: Marks, source: string, now: number): Inherited {
  const own = new Set(listMarks(here).map(({ mark }) => mark.id));
  const joined = here.cast.flatMap((ours): KindedMark | [] => {
    const other = theirs.cast.find(({ id, removed }) => id === ours.id && !removed && !ours.removed);
    if (!other) return [];
    const moreAliases = [
      ...new Set([other.aliases, other.moreAliases, ours.moreAliases].flatMap((names) => names ?? [])),
    ];
    return { kind: 'cast', mark: { ...ours, moreAliases, note: joinNotes(other.note, ours.note) } };
  });
  const brought = [...listMarks(theirs).filter(({ mark }) => !own.has(mark.id)), ...joined].map(
    ({ kind, mark }) => ({ kind, mark: { ...mark, broughtFrom: source } }) as KindedMark,
  );
  const marks = { ...putMarks(here, brought, now), chosen: { ...theirs.chosen, ...here.chosen } };
  return { marks, taken: brought.length };
}

/** Undoes `bringMarks`, but for what the writer has changed since. The other story still has it, so no history is kept. */
export function takeBackMarks(marks: Marks, source: string, now: number): Marks {
  const ids = listMarks(marks).flatMap(({ mark }) => (mark.broughtFrom === source ? mark.id : []));
  const own = marks.history.filter(({ kind, mark }) => kind === 'cast' && ids.includes(mark.id) && !mark.broughtFrom);
  const left = putMarks(removeMarks(marks, ids, now), own, now);
  return { ...left, history: left.history.filter(({ mark }) => mark.broughtFrom !== source) };
}
