import { type KeyedPassage, sameCuts } from '../story/passage';
import type { StoryRecord } from './records';
import type { Store } from './store';
import { release, summariesOf } from './summaries';

/** Passages are saved with their keys, this many to a row, so that a new turn writes one small row. */
const CHUNK = 100;
const SKETCH_ENDS = 8;
const SKETCH_SPREAD = 48;
const SUMMARY_BYTES = 1000;

/** A story's record, less the parts that are worked out from its text. */
export type StoryFields = Omit<StoryRecord, 'length' | 'textBytes' | 'sketch'>;

export async function readPassages(store: Store, story: string): Promise<KeyedPassage[]> {
  const chunks = await store.chunks.where({ story }).toArray();
  return chunks.flatMap((chunk) => chunk.passages);
}

export function loadStory(store: Store, id: string) {
  return store.transaction('r', store.tables, async () => {
    const [record, passages, summaries, activity, kept] = await Promise.all([
      store.stories.get(id),
      readPassages(store, id),
      summariesOf(store, id),
      store.activity.get(id),
      store.drafts.get(id),
    ]);
    if (!record) return undefined;
    const { length, textBytes, sketch, ...facts } = record;
    return { state: { ...facts, passages }, summaries, receipts: activity?.receipts ?? [], drafts: kept?.drafts };
  });
}

/** `saved` is what the store already holds of it, if that is known. Only the chunks that differ are written. */
export function writeStory(
  store: Store,
  facts: StoryFields,
  passages: readonly KeyedPassage[],
  saved: readonly KeyedPassage[] = [],
): Promise<void> {
  const story = facts.id;
  const chunks = Array.from({ length: Math.ceil(passages.length / CHUNK) }, (_, index) => index);
  const chunkOf = (all: readonly KeyedPassage[], index: number) => all.slice(index * CHUNK, (index + 1) * CHUNK);
  const changed = chunks
    .filter((index) => !samePassages(chunkOf(passages, index), chunkOf(saved, index)))
    .map((index) => ({ story, index, passages: chunkOf(passages, index) }));
  // A token is about four bytes in any script, and a passage's keys take about fifty.
  const textBytes = passages.reduce((sum, { tokens }) => sum + 4 * tokens + 50, 0);

  return store.transaction('rw', store.stories, store.chunks, async () => {
    await store.chunks.bulkPut(changed);
    await store.chunks.where('[story+index]').between([story, chunks.length], [story, Infinity]).delete();
    await store.stories.put({
      ...facts,
      length: passages.length,
      textBytes,
      sketch: sketchOf(passages, facts.trimmed),
    });
  });
}

export function samePassages(a: readonly KeyedPassage[], b: readonly KeyedPassage[]): boolean {
  return (
    a.length === b.length &&
    a.every((one, index) => one.hash === b[index]?.hash && one.by === b[index].by && sameCuts(one, b[index]))
  );
}

/** A fork shares the start of a story and a trimmed copy its end, so both ends are in it. */
function sketchOf(passages: readonly KeyedPassage[], trimmed: number): string[] {
  const step = Math.ceil(passages.length / SKETCH_SPREAD);
  const sample = [
    ...passages.slice(trimmed, trimmed + SKETCH_ENDS),
    ...passages.slice(-SKETCH_ENDS),
    ...passages.filter((_, index) => index % step === 0),
  ];
  return [...new Set(sample.map(({ hash }) => hash))];
}

/** Removes all of a story's text, and every summary that no other story uses. */
export function deleteStory(store: Store, story: string): Promise<void> {
  return store.atomically(async () => {
    await release(store, story, await summariesOf(store, story));
    await store.chunks.where({ story }).delete();
    await store.backups.where({ story }).delete();
    await store.activity.delete(story);
    await store.drafts.delete(story);
    await store.vectors.where({ story }).delete();
    await store.stories.delete(story);
  });
}

/**
 * Every story's record, with about what it takes on disk. Summaries are counted and not read, as reading a library's
 * takes seconds. One that forks share is counted for each.
 */
export function listStories(store: Store): Promise<(StoryRecord & { bytes: number })[]> {
  return store.transaction('r', store.stories, store.summaries, async () => {
    const records = await store.stories.toArray();
    const counts = await Promise.all(records.map(({ id }) => store.summaries.where({ stories: id }).count()));
    return records.map((record, at) => ({ ...record, bytes: record.textBytes + (counts[at] ?? 0) * SUMMARY_BYTES }));
  });
}
