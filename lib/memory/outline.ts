import { findChapters } from '../story/chapters';
import { type KeyedPassage, turnStarts } from '../story/passage';
import type { Settings } from './settings';
import type { Stretch } from './tree';

/** Where a story's turns and chapters begin, and how long any stretch of it is. */
export class Outline {
  readonly hashes: string[];
  readonly turns: number[];
  private readonly sums: Float64Array;
  private found?: ReturnType<typeof findChapters>;

  constructor(
    readonly passages: readonly KeyedPassage[],
    readonly settings: Settings,
  ) {
    this.hashes = passages.map(({ hash }) => hash);
    this.turns = turnStarts(passages);
    this.sums = new Float64Array(passages.length + 1);
    let sum = 0;
    passages.forEach(({ tokens }, index) => {
      sum += tokens;
      this.sums[index + 1] = sum;
    });
  }

  get length(): number {
    return this.passages.length;
  }

  get chapters() {
    this.found ??= findChapters(this.passages, this.settings);
    return this.found;
  }

  get chapterStarts(): number[] {
    return this.chapters.map(({ from }) => from);
  }

  tokens({ from, to }: Stretch): number {
    return (this.sums[to] ?? 0) - (this.sums[from] ?? 0);
  }
}

/** How many of the sorted numbers are below `limit`. */
export function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Cuts a stretch at each of the sorted places that falls inside it. */
export function splitAt(places: readonly number[], { from, to }: Stretch): Stretch[] {
  const starts = [from, ...places.slice(countBelow(places, from + 1), countBelow(places, to))];
  return from < to ? starts.map((start, index) => ({ from: start, to: starts[index + 1] ?? to })) : [];
}
