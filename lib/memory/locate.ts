import type { KeyedPassage } from '../story/passage';
import type { Stretch } from './tree';

export interface MarkPosition extends Stretch {
  /** Its passages are no longer exactly those that were marked. */
  changed: boolean;
  /** How many of the marked passages are missing before `from` and after `to`. */
  lost: [before: number, after: number];
}

/** A passage shorter than this, such as "Yes." or a row of stars, does not show by itself where a stretch is. */
export const TELLING_TOKENS = 6;

/** Finds where marked passages stand now, for as long as any of them remains. */
export function locator(passages: readonly KeyedPassage[]): (marked: readonly string[]) => MarkPosition | undefined {
  let places: Map<string, number[]> | undefined;

  return (marked) => {
    places ??= placesByHash(passages);
    const index = places;
    const starts = index.get(marked[0] ?? '') ?? [];
    const from = starts.find((start) => marked.every((hash, offset) => passages[start + offset]?.hash === hash));
    if (from !== undefined) return { from, to: from + marked.length, changed: false, lost: [0, 0] };

    const left = [...new Set(marked)].flatMap((hash) => {
      const found = index.get(hash) ?? [];
      return found.length === 1 ? found : [];
    });
    const cluster = heaviestCluster(left, Math.min(marked.length + 1, 20), passages);
    const [first, last] = [cluster[0], cluster.at(-1)];
    if (first === undefined || last === undefined) return undefined;
    const rank = (at: number) => marked.indexOf(passages[at]?.hash ?? '');
    return { from: first, to: last + 1, changed: true, lost: [rank(first), marked.length - 1 - rank(last)] };
  };
}

export function placesByHash(passages: readonly KeyedPassage[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  passages.forEach(({ hash }, index) => {
    const found = places.get(hash);
    if (found) found.push(index);
    else places.set(hash, [index]);
  });
  return places;
}

/** A passage that was moved far away must not stretch the mark over all that lies between. */
function heaviestCluster(places: number[], maxGap: number, passages: readonly KeyedPassage[]): number[] {
  let best: number[] = [];
  let bestTokens = TELLING_TOKENS - 1;
  let cluster: number[] = [];
  let tokens = 0;
  for (const place of places.sort((a, b) => a - b)) {
    if (place - (cluster.at(-1) ?? place) > maxGap) [cluster, tokens] = [[], 0];
    cluster.push(place);
    tokens += passages[place]?.tokens ?? 0;
    if (tokens > bestTokens) [best, bestTokens] = [cluster, tokens];
  }
  return best;
}
