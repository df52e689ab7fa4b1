import { findChapters } from '../story/chapters';
import { type KeyedPassage, keyOf, turnStarts } from '../story/passage';
import { countBelow } from '../story/sorted';
import type { Settings } from './settings';
import type { Stretch } from './tree';

interface Measures {
  hashes: readonly string[];
  turns: readonly number[];
  sums: Float64Array;
  /** By the settings that they depend on. */
  chapters: Map<string, ReturnType<typeof findChapters>>;
}

/** The same text is planned again after every summary. */
const measured = new WeakMap<readonly KeyedPassage[], Measures>();

function measure(passages: readonly KeyedPassage[]): Measures {
  const sums = new Float64Array(passages.length + 1);
  passages.forEach(({ tokens }, index) => {
    sums[index + 1] = (sums[index] ?? 0) + tokens;
  });
  return { hashes: passages.map(keyOf), turns: turnStarts(passages), sums, chapters: new Map() };
}

/** Where a story's turns and chapters begin, and how long any stretch of it is. */
export class Outline {
  readonly hashes: readonly string[];
  readonly turns: readonly number[];
  private readonly measures: Measures;

  constructor(
    readonly passages: readonly KeyedPassage[],
    readonly settings: Settings,
  ) {
    this.measures = measured.get(passages) ?? measure(passages);
    measured.set(passages, this.measures);
    this.hashes = this.measures.hashes;
    this.turns = this.measures.turns;
  }

  get length(): number {
    return this.passages.length;
  }

  get chapters() {
    const { chapterBreak, sceneBreaks } = this.settings;
    const rule = `${sceneBreaks} ${chapterBreak}`;
    const found = this.measures.chapters.get(rule) ?? findChapters(this.passages, { chapterBreak, sceneBreaks });
    this.measures.chapters.set(rule, found);
    return found;
  }

  get chapterStarts(): number[] {
    return this.chapters.map(({ from }) => from);
  }

  tokens({ from, to }: Stretch): number {
    return (this.measures.sums[to] ?? 0) - (this.measures.sums[from] ?? 0);
  }
}

/** Cuts a stretch at each of the sorted places that falls inside it. */
export function splitAt(places: readonly number[], { from, to }: Stretch): Stretch[] {
  const starts = [from, ...places.slice(countBelow(places, from + 1), countBelow(places, to))];
  return from < to ? starts.map((start, index) => ({ from: start, to: starts[index + 1] ?? to })) : [];
}
