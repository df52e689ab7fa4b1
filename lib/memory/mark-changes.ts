// The only ways in which marks change. Each is dated, and none throws the writer's words away.
import { InputError } from '../errors';
import { hash } from '../story/hash';
import {
  type FormerMark,
  type KindedMark,
  listMarks,
  type Mark,
  type MarkContent,
  type MarkKind,
  type Marks,
  withMarks,
} from './marks';

/** When a change is made: by the clock, and by the story's newest passage. */
export interface Moment {
  now: number;
  after?: Mark['after'];
}

/** The id of a mark about something, such as a name, so that two profiles' marks about it are one mark. */
export const idFor = (kind: MarkKind, subject: string) => hash(kind, subject);

/** Dates changes after whatever they replace, even if that came from a device whose clock is ahead. */
function dater(marks: Marks, now: number): (id: string) => number {
  const changed = new Map(listMarks(marks).map(({ mark }) => [mark.id, mark.changedAt]));
  return (id) => Math.max(now, (changed.get(id) ?? 0) + 1, (marks.removed[id] ?? 0) + 1);
}

/** Adds a mark, or replaces the one with its id. */
export function putMark<Kind extends MarkKind>(
  marks: Marks,
  kind: Kind,
  content: MarkContent<Kind> & { id: string },
  { now, after }: Moment,
): Marks {
  const mark = { ...content, changedAt: now, after, broughtFrom: undefined };
  return putMarks(marks, [{ kind, mark } as unknown as KindedMark], now);
}

/** As `putMark`, for marks that were written at some other time. */
export function putMarks(marks: Marks, added: readonly KindedMark[], now: number): Marks {
  const dateOf = dater(marks, now);
  const before = listMarks(marks);
  const live = new Map(before.map((each) => [each.mark.id, each]));
  const removed = { ...marks.removed };
  for (const { kind, mark } of added) {
    live.set(mark.id, { kind, mark: { ...mark, changedAt: dateOf(mark.id) } } as KindedMark);
    delete removed[mark.id];
  }
  const replaced = before.filter((each) => live.get(each.mark.id) !== each).map((each) => ({ ...each, lostAt: now }));
  return withHistory(withMarks({ ...marks, removed }, [...live.values()]), replaced);
}

export function removeMarks(marks: Marks, ids: readonly string[], now: number): Marks {
  const dateOf = dater(marks, now);
  const all = listMarks(marks);
  const unwanted = new Set(ids);
  const gone = all.filter(({ mark }) => unwanted.has(mark.id)).map((each) => ({ ...each, lostAt: now }));
  const removed = { ...marks.removed, ...Object.fromEntries(gone.map(({ mark }) => [mark.id, dateOf(mark.id)])) };
  const left = all.filter(({ mark }) => !unwanted.has(mark.id));
  return withHistory(withMarks({ ...marks, removed }, left), gone);
}

/** Fields that say where a mark is or when it was made, and not what it says. */
const CIRCUMSTANCES = new Set([
  'changedAt',
  'after',
  'broughtFrom',
  'at',
  'passages',
  'near',
  'sources',
  'pinned',
  'off',
]);

/** Names one wording of one mark. */
function wordingOf(mark: Mark): string {
  const said = Object.entries(mark).filter(([field, value]) => value !== undefined && !CIRCUMSTANCES.has(field));
  return JSON.stringify(said.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Keeps each wording that is not in force, once. An uncondensed stretch has no words to keep. */
export function withHistory(marks: Marks, lost: readonly FormerMark[]): Marks {
  if (lost.length + marks.history.length === 0) return marks;
  const inOrder = [...marks.history, ...lost].filter(({ kind }) => kind !== 'opened').sort(byLoss);
  const byWording = new Map(inOrder.map((former) => [wordingOf(former.mark), former]));
  for (const { mark } of listMarks(marks)) byWording.delete(wordingOf(mark));
  return { ...marks, history: [...byWording.values()].sort(byLoss) };
}

const byLoss = (a: FormerMark, b: FormerMark) => a.lostAt - b.lostAt;

/** Names an entry of the history. */
export const formerId = ({ mark }: FormerMark) => hash(wordingOf(mark));

export function recoverMark(marks: Marks, former: string, now: number): Marks {
  const found = marks.history.find((each) => formerId(each) === former);
  if (!found) throw new InputError('mark.gone');
  // An edit that kept its old date would stay hidden under any that was made since.
  return putMarks(marks, [found.kind === 'edits' ? { ...found, mark: { ...found.mark, at: now } } : found], now);
}

/** Goes back to the marks and versions of a backup. That is the writer's latest word, so whatever it changes is dated now. */
export function restoreMarks(
  marks: Marks,
  { marks: backup, versions }: { marks: Marks; versions: Record<string, number> },
  now: number,
): Marks {
  const textOf = ({ changedAt: _, ...mark }: Mark) => JSON.stringify(mark);
  const present = new Map(listMarks(marks).map(({ mark }) => [mark.id, textOf(mark)]));
  const differing = listMarks(backup).filter(({ mark }) => present.get(mark.id) !== textOf(mark));
  for (const { mark } of listMarks(backup)) present.delete(mark.id);
  const restored = putMarks(removeMarks(marks, [...present.keys()], now), differing, now);
  const byId = new Map(listMarks(restored).map((each) => [each.mark.id, each]));
  return withMarks(
    { ...chooseOnly(restored, versions, now), redo: {}, rebuild: undefined },
    listMarks(backup).flatMap(({ mark }) => byId.get(mark.id) ?? []),
  );
}

/** Sets the version to use for each key, or with undefined goes back to the newest. */
export function chooseVersions(marks: Marks, choices: Record<string, number | undefined>, now: number): Marks {
  const [chosen, chosenAt] = [{ ...marks.chosen }, { ...marks.chosenAt }];
  for (const [key, version] of Object.entries(choices)) {
    if (version === chosen[key]) continue;
    chosenAt[key] = Math.max(now, (chosenAt[key] ?? 0) + 1);
    if (version === undefined) delete chosen[key];
    else chosen[key] = version;
  }
  return { ...marks, chosen, chosenAt };
}

/** As `chooseVersions`, with every other key going back to the newest. */
export function chooseOnly(marks: Marks, versions: Record<string, number>, now: number): Marks {
  const cleared = Object.fromEntries(Object.keys(marks.chosen).map((key) => [key, undefined]));
  return chooseVersions(marks, { ...cleared, ...versions }, now);
}
