import type { Summaries, Summary } from './summary';
import type { Stretch } from './tree';

/** Stored summaries by rule, then by their first part. */
export type SummaryIndex = Map<string, Map<string, Summary[]>>;

export function indexSummaries(summaries: Summaries): SummaryIndex {
  const stored: SummaryIndex = new Map();
  for (const summary of summaries.values()) {
    const byFirst = stored.get(summary.rule) ?? new Map<string, Summary[]>();
    stored.set(summary.rule, byFirst);
    const first = summary.parts[0] ?? '';
    const alike = byFirst.get(first);
    if (alike) alike.push(summary);
    else byFirst.set(first, [summary]);
  }
  return stored;
}

/** The stored runs that begin where `within` does and end inside it, with when each was first written. */
export function storedFrom(parts: readonly string[], within: Stretch, stored: Map<string, Summary[]> | undefined) {
  const { from } = within;
  return (stored?.get(parts[from] ?? '') ?? []).flatMap(({ key, parts: run, versions, failure }) => {
    const to = from + run.length;
    const stands = to <= within.to && run.every((part, offset) => parts[from + offset] === part);
    return stands ? { key, from, to, written: versions[0]?.at ?? failure?.at ?? 0 } : [];
  });
}

interface Tiling extends Stretch {
  covered: number;
  newest: number;
  before?: Tiling;
}

/**
 * Reuse first, then cut: finds stored runs wherever they now stand among `parts` (passage hashes, or the keys of a
 * row of summaries), and leaves only the gaps to `cut`. So a deletion moves no boundary but its own.
 * Where stored runs overlap, the choice that covers most wins, then the older one, which makes an undo land on
 * exactly the summaries that it had before.
 */
export function reuseThenCut<Cut extends Stretch>(
  parts: readonly string[],
  within: Stretch,
  stored: Map<string, Summary[]> | undefined,
  cut: (gap: Stretch) => Cut[],
): (Stretch | Cut)[] {
  const endingAt = new Map<number, Tiling>();
  let best: Tiling | undefined;
  for (let at = within.from; stored && at <= within.to; at++) {
    best = better(best, endingAt.get(at));
    if (!stored.has(parts[at] ?? '')) continue;
    for (const { to, written } of storedFrom(parts, { from: at, to: within.to }, stored)) {
      const covered = (best?.covered ?? 0) + to - at;
      const tiling = { from: at, to, covered, newest: Math.max(best?.newest ?? 0, written), before: best };
      if (better(endingAt.get(to), tiling) === tiling) endingAt.set(to, tiling);
    }
  }

  const reused: Stretch[] = [];
  for (let tile = best; tile; tile = tile.before) reused.push({ from: tile.from, to: tile.to });
  return fillGaps(within, reused.reverse(), cut);
}

function better(a: Tiling | undefined, b: Tiling | undefined): Tiling | undefined {
  if (!a || !b) return a ?? b;
  return (b.covered - a.covered || a.newest - b.newest) > 0 ? b : a;
}

/** The `taken` stretches, in order, with whatever `fill` makes of each gap between them. */
export function fillGaps<Taken extends Stretch, Filled>(
  within: Stretch,
  taken: readonly Taken[],
  fill: (gap: Stretch) => Filled[],
): (Taken | Filled)[] {
  const runs: (Taken | Filled)[][] = [];
  let from = within.from;
  for (const stretch of taken) {
    if (from < stretch.from) runs.push(fill({ from, to: stretch.from }));
    runs.push([stretch]);
    from = stretch.to;
  }
  if (from < within.to) runs.push(fill({ from, to: within.to }));
  return runs.flat();
}
