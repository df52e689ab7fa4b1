import { tokensOf } from '../memory/tree';
import type { StoryRecord } from '../store/records';
import { samePassages } from '../store/stories';
import type { KeyedPassage } from '../story/passage';

/** Fewer passages than this, after the greetings, may be shared by chance. */
export const TELLING_PASSAGES = 3;
const CANDIDATES = 4;

/** A chat less what its characters say before anyone has answered, which all of their chats open with. */
export function afterGreetings(passages: readonly KeyedPassage[]): readonly KeyedPassage[] {
  const greeted = new Set<string | undefined>();
  for (const { by, speaker } of passages) {
    if (by !== 'model' || greeted.has(speaker)) break;
    greeted.add(speaker);
  }
  return passages.slice(greeted.size);
}

/**
 * How alike two texts are, from 0 to 1. It is 0 unless they are the same story: the same text, or several passages
 * in common, besides greetings, that make up half of the shorter.
 */
export function likeness(a: readonly KeyedPassage[], b: readonly KeyedPassage[]): number {
  if (a.length > 0 && samePassages(a, b)) return 1;
  const distinct = (passages: readonly KeyedPassage[]) =>
    new Map(afterGreetings(passages).map((passage) => [passage.hash, passage]));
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
