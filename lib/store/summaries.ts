import type { Summary } from '../memory/summary';
import { type KeyedPassage, keyOf } from '../story/passage';
import { FILE_ORIGIN, type SummaryRecord } from './records';
import type { Store } from './store';

interface Owner {
  id: string;
  origin: string;
}

export function summariesOf(store: Store, story: string): Promise<SummaryRecord[]> {
  return store.summaries.where({ stories: story }).toArray();
}

/** Adds summaries to an origin's, losing no version of either, and returns them as they now stand. */
export function share(
  store: Store,
  additions: readonly (Summary & { origin: string; stories: string[] })[],
): Promise<SummaryRecord[]> {
  return store.transaction('rw', store.summaries, async () => {
    const stored = await store.summaries.bulkGet(additions.map(({ origin, key }) => [origin, key]));
    const records = additions.map((added, index): SummaryRecord => {
      const old = stored[index];
      const byTime = new Map([...(old?.versions ?? []), ...added.versions].map((version) => [version.at, version]));
      const versions = [...byTime.values()].sort((a, b) => a.at - b.at);
      const failure = [added.failure, old?.failure]
        .filter((failed) => failed && failed.at > (versions.at(-1)?.at ?? 0))
        .sort((a, b) => (b?.at ?? 0) - (a?.at ?? 0))[0];
      const stories = [...new Set([...(old?.stories ?? []), ...added.stories])];
      return { ...added, versions, failure, stories, first: added.parts[0] ?? '' };
    });
    await store.summaries.bulkPut(records);
    return records;
  });
}

export function adopt(store: Store, { id, origin }: Owner, summaries: readonly Summary[]): Promise<SummaryRecord[]> {
  return share(
    store,
    summaries.map((summary) => ({ ...summary, origin, stories: [id] })),
  );
}

/**
 * Where a story may find summaries: in its own origin, and among those of files. A file is the writer's own export or
 * import, which is the only way that anything crosses origins.
 */
async function originsOpenTo(store: Store, origin: string): Promise<string[]> {
  if (origin !== FILE_ORIGIN) return [origin, FILE_ORIGIN];
  return (await store.stories.orderBy('origin').uniqueKeys()).map(String);
}

/** The summary for one key, if some other story has had it written. */
export async function findShared(store: Store, origin: string, key: string): Promise<SummaryRecord[]> {
  const origins = await originsOpenTo(store, origin);
  const found = await store.summaries.bulkGet(origins.map((where) => [where, key]));
  return found.filter((record) => record !== undefined);
}

/** In sixteen ranges, since the store in memory reads a cursor's whole range again at each step. */
async function indexOf(store: Store, origin: string) {
  const startingWith = (digit: string) =>
    store.summaries
      .where('[origin+first+key]')
      .between([origin, digit], [origin, `${digit}g`])
      .keys();
  const ranges = await store.transaction('r', store.summaries, () =>
    Promise.all([...'0123456789abcdef'].map(startingWith)),
  );
  return ranges.flat() as unknown as [origin: string, first: string, key: string][];
}

/** Other stories' summaries of text that is all in this one, and merges that begin with those. `own` are the keys it has. */
export async function findByContent(
  store: Store,
  origin: string,
  passages: readonly KeyedPassage[],
  own: Iterable<string>,
): Promise<SummaryRecord[]> {
  const present = new Set([...passages.map(keyOf), ...own]);
  const found: SummaryRecord[] = [];
  for (const where of await originsOpenTo(store, origin)) {
    const entries = await indexOf(store, where);
    for (let before = -1; before < found.length; ) {
      before = found.length;
      const likely = entries.filter(([, first, key]) => present.has(first) && !present.has(key));
      for (const record of await store.summaries.bulkGet(likely.map(([, , key]) => [where, key]))) {
        if (!record || (record.layer === 1 && !record.parts.every((part) => present.has(part)))) continue;
        present.add(record.key);
        found.push(record);
      }
    }
  }
  return found;
}

/** Takes a story's name off summaries, and deletes those that are then nobody's. */
export async function release(store: Store, story: string, records: readonly SummaryRecord[]): Promise<void> {
  const released = records.map((record) => ({ ...record, stories: record.stories.filter((id) => id !== story) }));
  const orphans = released.filter(({ stories }) => stories.length === 0);
  await store.summaries.bulkDelete(orphans.map(({ origin, key }) => [origin, key]));
  await store.summaries.bulkPut(released.filter(({ stories }) => stories.length > 0));
}
