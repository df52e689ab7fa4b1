import { SLIGHT } from '../story/word-kinds';
import type { Key } from './query';

/** A key, where the story has it, and how much finding it tells. */
export interface Clue {
  key: Key;
  hits: readonly number[];
  weight: number;
}

/** Rarity is counted in blocks of this many positions, about three sentences. */
const BLOCK = 32;
/** A short story is weighed as if it went on, or nothing in it would be rare. */
const UNSEEN_BLOCKS = 20;
const SPOT = 16;

/** `end` is the length of the story, in positions. */
export function weighClue(key: Key, hits: readonly number[], end: number): Clue {
  let holding = 0;
  let last = -1;
  for (const position of hits) {
    const block = Math.floor(position / BLOCK);
    if (block !== last) holding++;
    last = block;
  }
  const rarity = Math.log((end / BLOCK + UNSEEN_BLOCKS) / (holding + 0.5));
  // A word that the story lacks may only be another way to say something. A name that it lacks is not.
  const isParaphrase = hits.length === 0 && !key.isName;
  return { key, hits, weight: rarity * (isParaphrase ? 0.5 : SLIGHT.has(key.term) ? 0.8 : 1) };
}

/** The stretches of the story where the most clues gather, in order. Only they are worth scoring closely. */
export function richestSpots(clues: readonly Clue[], end: number, wanted: number): [number, number][] {
  const sums = new Float32Array(Math.ceil(end / SPOT) + 3);
  const touched: number[] = [];
  for (const { hits, weight } of clues) {
    // Rarer clues come first. Once they have marked enough spots, a common one only helps to rank those.
    const explores = touched.length < 40 * wanted;
    let next = 0;
    for (const position of hits) {
      const spot = Math.floor(position / SPOT);
      for (let near = Math.max(next, spot - 1); near <= spot + 2; near++) {
        const sum = sums[near] ?? 0;
        if (sum === 0 && !explores) continue;
        if (sum === 0) touched.push(near);
        sums[near] = sum + (near === spot ? weight : 0.8 * weight);
      }
      next = spot + 3;
    }
  }
  const sumOf = (spot = 0) => sums[spot] ?? 0;
  // Sorting a sample finds a cut-off without sorting every spot of a long story.
  const step = Math.ceil(touched.length / (10 * wanted));
  const sample = new Float32Array(touched.length / (step || 1)).map((_, at) => sumOf(touched[at * step]));
  const least = sample.sort().at(-Math.ceil((2 * wanted) / step)) ?? 0;
  return touched
    .filter((spot) => sumOf(spot) >= least)
    .sort((a, b) => sumOf(b) - sumOf(a) || b - a)
    .slice(0, wanted)
    .sort((a, b) => a - b)
    .map((spot) => [spot * SPOT, (spot + 1) * SPOT]);
}

/** How far a clue's nearest hits lie behind and ahead of a stretch. Both are 0 if it has one inside. */
export function distances({ hits }: Clue, from: number, to: number): { behind: number; ahead: number } {
  const next = firstAtLeast(hits, from);
  const ahead = Math.max(0, (hits[next] ?? Infinity) - to + 1);
  return { behind: ahead === 0 ? 0 : from - (next > 0 ? (hits[next - 1] ?? 0) : -Infinity), ahead };
}

/** The index of the first of some ascending numbers that is at least `value`. */
export function firstAtLeast(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
