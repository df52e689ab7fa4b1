// From format 1 to format 2. The database and the backup file hold the same records, so each is upgraded in one place.
import type { Transaction } from 'dexie';

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null;

/** A file is upgraded before it is checked, so whatever is damaged is passed over here, for the check to name. */
const rowsOf = (list: unknown): Row[] => (Array.isArray(list) ? list.filter(isRow) : []);

/** A row of `stories`, or a story in a file. */
function upgradeStory(story: Row): void {
  if (story.room) story.capacity = story.room;
  delete story.room;
}

export async function upgradeDatabase(transaction: Transaction): Promise<void> {
  const change = (table: string, upgrade: (row: Row) => void) =>
    transaction.table(table).toCollection().modify(upgrade);
  await change('stories', upgradeStory);
  await transaction.table('activity').bulkAdd(await transaction.table('ledgers').toArray());
}

/** Changes the parsed file in place. */
export function upgradeFile(file: Row): void {
  for (const story of rowsOf(file.stories)) upgradeStory(story);
}
