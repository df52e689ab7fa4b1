import { tokensOf } from '../memory/tree';
import type { StoryRecord } from '../store/records';
import type { KeyedPassage } from '../story/passage';

/** Fewer passages than this may be a greeting, which many chats share. */
export const TELLING_PASSAGES = 3;
const CANDIDATES = 4;

/**
 * How alike two texts are, from 0 to 1. It is 0 unless they are the same story: the same text, or several passages
 * in common that make up half of the shorter.
 */
export function likeness(a: readonly KeyedPassage[], b: readonly KeyedPassage[]): number {
  const distinct = (passages: readonly KeyedPassage[]) => new Map(passages.map((passage) => [passage.hash, passage]));
  const [ours, theirs] = [distinct(a), distinct(b)];
  const shared = [...ours.values()].filter(({ hash }) => theirs.has(hash));
  const sizes = [tokensOf([...ours.values()]), tokensOf([...theirs.values()])];
  const common = tokensOf(shared);
  if (common === 0) return 0;
  if (sizes.every((size) => size === common)) return 1;
  return shared.length >= TELLING_PASSAGES && 2 * common >= Math.min(...sizes) ? common / Math.max(...sizes) : 0;
}

/** The few stories that are worth loading to compare. */
export function candidates(records: readonly StoryRecord[], seen: readonly KeyedPassage[]): StoryRecord[] {
  const hashes = new Set(seen.map(({ hash }) => hash));
  return records
    .map((record) => ({ record, hits: record.sketch.filter((hash) => hashes.has(hash)).length }))
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits || b.record.updatedAt - a.record.updatedAt)
    .slice(0, CANDIDATES)
    .map(({ record }) => record);
}
