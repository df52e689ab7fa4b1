import { withHistory } from './mark-changes';
import { type KindedMark, listMarks, type Marks, withMarks } from './marks';

/**
 * Two copies of one story's marks as one. For each mark the latest change or removal wins, and in a tie, as between
 * marks with no date, the one that is `here`. What loses goes to the history. Requests for work stay as they are here.
 */
export function mergeMarks(here: Marks, other: Marks, now = Date.now()): Marks {
  const all = [...listMarks(here), ...listMarks(other)];
  const removed = latestOf(here.removed, other.removed);
  const live = new Map<string, KindedMark>();
  for (const each of all) {
    const { id, changedAt } = each.mark;
    if (changedAt > (live.get(id)?.mark.changedAt ?? removed[id] ?? -1)) live.set(id, each);
  }
  for (const id of live.keys()) delete removed[id];

  const losers = all.filter((each) => live.get(each.mark.id) !== each).map((each) => ({ ...each, lostAt: now }));
  const merged = withMarks({ ...here, removed, ...mergeChoices(here, other) }, [...live.values()]);
  return withHistory(merged, [...other.history, ...losers]);
}

function latestOf(a: Record<string, number>, b: Record<string, number>): Record<string, number> {
  return { ...a, ...Object.fromEntries(Object.entries(b).filter(([id, at]) => at > (a[id] ?? -1))) };
}

function mergeChoices(here: Marks, other: Marks): Pick<Marks, 'chosen' | 'chosenAt'> {
  const dateIn = ({ chosen, chosenAt }: Marks, key: string) => chosenAt[key] ?? (key in chosen ? 0 : -1);
  const chosen = Object.keys({ ...here.chosen, ...other.chosen }).flatMap((key) => {
    const version = (dateIn(other, key) > dateIn(here, key) ? other : here).chosen[key];
    return version === undefined ? [] : [[key, version]];
  });
  return { chosen: Object.fromEntries(chosen), chosenAt: latestOf(here.chosenAt, other.chosenAt) };
}
