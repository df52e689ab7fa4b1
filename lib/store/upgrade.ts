// From format 1 to format 2. The database and the backup file hold the same records, so each is upgraded in one place.
import type { Transaction } from 'dexie';
import { idFor } from '../memory/mark-changes';
import { NO_MARKS } from '../memory/marks';
import { shapedStyle } from '../memory/methods/shaping';
import { METHODS, resolveSettings } from '../memory/settings';
import { type Passage, withSpeaker } from '../story/passage';
import { countTokens } from '../story/tokens';
import { upgradeReceipt } from './upgrade-receipt';

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null;

/** A file is upgraded before it is checked, so whatever is damaged is passed over here, for the check to name. */
const rowsOf = (list: unknown): Row[] => (Array.isArray(list) ? list.filter(isRow) : []);

/** A row of `stories`, or a story in a file. */
function upgradeStory(story: Row): void {
  if (story.room) story.capacity = story.room;
  delete story.room;
  upgradeMarks(story);
}

/** Those of a story or of one of its backups. They had no dates, so any dated change wins over them. */
function upgradeMarks(holder: Row): void {
  const { marks } = holder;
  if (!isRow(marks)) return;
  const { dismissedPoints: texts } = marks;
  if (Array.isArray(texts)) marks.dismissedPoints = texts.map((text) => ({ id: idFor('dismissedPoints', text), text }));
  for (const edit of rowsOf(marks.cast)) edit.id = idFor('cast', String(edit.found));
  for (const mark of Object.values(marks).flatMap(rowsOf)) mark.changedAt = 0;
  holder.marks = { ...NO_MARKS, ...marks };
}

/** Format 1 counted numbers, and most languages but English, too low. */
function recountTokens(chunk: Row): void {
  for (const passage of chunk.passages as (Passage & Row)[]) passage.tokens = countTokens(withSpeaker(passage));
}

/**
 * A summary's fingerprint now holds the settings that shape it. It is taken to have been written with those that its
 * story has, so that it is outdated by the next change of them and not by the upgrade.
 */
function summaryUpgrader(stories: Row[], defaults: unknown): (summary: Row) => void {
  const settingsOf = new Map(
    stories.map(({ id, settings }) => [id, resolveSettings(Object(defaults), Object(settings))]),
  );
  return ({ stories: owners, rule, versions, failure }) => {
    const settings = Array.isArray(owners) && settingsOf.get(owners[0]);
    if (!settings) return;
    const method =
      METHODS.find((name) => String(rule).startsWith(name)) ?? METHODS.find((name) => name === settings.method);
    for (const tried of [...rowsOf(versions), ...rowsOf([failure])]) {
      if (method && typeof tried.style === 'string') tried.style = shapedStyle(tried.style, { ...settings, method });
    }
  };
}

export async function upgradeDatabase(transaction: Transaction): Promise<void> {
  const change = (table: string, upgrade: (row: Row) => void) =>
    transaction.table(table).toCollection().modify(upgrade);
  await change('stories', upgradeStory);
  await change('backups', upgradeMarks);
  const preferences = await transaction.table('preferences').get('all');
  await change('summaries', summaryUpgrader(await transaction.table('stories').toArray(), preferences?.settings));
  const activity = await transaction.table('ledgers').toArray();
  await transaction
    .table('activity')
    .bulkAdd(activity.map((row) => ({ ...row, receipts: row.receipts?.map(upgradeReceipt) })));
  await change('chunks', recountTokens);
  // They may put a bot's name before other characters' lines, and are quick to pick again.
  await transaction.table('drafts').clear();
}

/** Changes the parsed file in place. */
export function upgradeFile(file: Row): void {
  rowsOf(file.summaries).forEach(summaryUpgrader(rowsOf(file.stories), file.settings));
  for (const story of rowsOf(file.stories)) {
    upgradeStory(story);
    rowsOf(story.backups).forEach(upgradeMarks);
  }
}
