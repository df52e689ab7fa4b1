import { InputError } from '../errors';
import type { KeyedPassage } from '../story/passage';
import type { Anchor, Near } from './marks';
import type { Stretch } from './tree';

export interface MarkPosition extends Stretch {
  /** Its passages are no longer exactly those that were marked. */
  changed: boolean;
  /** How many of the marked passages are missing before `from` and after `to`. */
  lost: [before: number, after: number];
}

/** A passage shorter than this, such as "Yes." or a row of stars, does not show by itself where a stretch is. */
export const TELLING_TOKENS = 6;

export type Locate = (marked: readonly string[], near?: Near) => MarkPosition | undefined;

/** Finds where marked passages stand now, for as long as any of them remains. */
export function locator(passages: readonly KeyedPassage[]): Locate {
  let places: Map<string, number[]> | undefined;

  return (marked, near) => {
    places ??= placesByHash(passages);
    const index = places;
    const twins = (index.get(marked[0] ?? '') ?? []).filter((start) => standsAt(passages, marked, start));
    const from = near ? likeliest(passages, twins, marked.length, near) : twins[0];
    if (from !== undefined) return { from, to: from + marked.length, changed: false, lost: [0, 0] };
    // What is left is its twin, and the marked text itself is gone.
    if (twins.length > 0) return undefined;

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

/** Finds where one marked passage stands now. */
export function passageFinder(passages: readonly KeyedPassage[]): (anchor: Anchor) => number | undefined {
  const locate = locator(passages);
  return ({ passage, near }) => locate([passage], near)?.from;
}

export function anchorAt(passages: readonly KeyedPassage[], index: number): Anchor {
  const passage = passages[index]?.hash;
  if (!passage) throw new InputError('mark.passageGone');
  return { passage, near: nearOf(passages, { from: index, to: index + 1 }) };
}

/** Undefined unless the stretch's text stands elsewhere too. */
export function nearOf(passages: readonly KeyedPassage[], { from, to }: Stretch): Near | undefined {
  const marked = passages.slice(from, to).map(({ hash }) => hash);
  if (!passages.some((_, start) => start !== from && standsAt(passages, marked, start))) return undefined;
  return { index: from, before: passages[from - 1]?.hash ?? '', after: passages[to]?.hash ?? '' };
}

function standsAt(passages: readonly KeyedPassage[], marked: readonly string[], start: number): boolean {
  return marked.every((hash, offset) => passages[start + offset]?.hash === hash);
}

/** The twin with most of the same neighbours, and then the nearest. One with neither a neighbour nor the place is not it. */
function likeliest(passages: readonly KeyedPassage[], twins: number[], length: number, near: Near): number | undefined {
  const kept = (start: number) =>
    Number(passages[start - 1]?.hash === near.before) + Number(passages[start + length]?.hash === near.after);
  return twins
    .filter((start) => kept(start) > 0 || start === near.index)
    .sort((a, b) => kept(b) - kept(a) || Math.abs(a - near.index) - Math.abs(b - near.index))[0];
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
