import type { Vector } from '../embeddings/vector';
import type { Store } from './store';

/** Vectors can always be made again, so they are in no backup. */
export interface VectorRecord {
  story: string;
  /** The hash of the model's name and the text. */
  key: string;
  vector: Vector;
}

/** Rows are read this many at a time, so that a novel's do not hold the thread. */
const PAGE = 500;

export async function readVectors(store: Store, story: string): Promise<Map<string, Vector>> {
  const vectors = new Map<string, Vector>();
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: VectorRecord[] = await store.vectors
      .where('[story+key]')
      .between([story, after], [story, []], false)
      .limit(PAGE)
      .toArray();
    for (const { key, vector } of rows) vectors.set(key, vector);
    after = rows[PAGE - 1]?.key;
  }
  return vectors;
}

/** What any story has for these keys. A fork so has its parent's vectors for free. */
export function findVectors(store: Store, keys: readonly string[]): Promise<(Vector | undefined)[]> {
  return store.transaction('r', store.vectors, () =>
    Promise.all(keys.map(async (key) => (await store.vectors.get({ key }))?.vector)),
  );
}

export function deleteVectors(store: Store, story: string, keys: readonly string[]): Promise<void> {
  return store.vectors.bulkDelete(keys.map((key): [string, string] => [story, key]));
}
