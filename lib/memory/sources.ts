import type { Stretch } from './tree';

/**
 * Separate stretches of passages, in order, as their bounds: `[from, to, from, to, ...]`, each `to` excluded.
 * One claim may rest on thousands, and they go to the page with every turn.
 */
export type Sources = readonly number[];

/** From passages and stretches in any order. Those that touch are joined. */
export function sourcesOf(places: readonly (number | Stretch)[]): Sources {
  const stretches = places.map((place) => (typeof place === 'number' ? { from: place, to: place + 1 } : place));
  const bounds: number[] = [];
  for (const { from, to } of stretches.sort((a, b) => a.from - b.from)) {
    const end = bounds.at(-1);
    if (end !== undefined && from <= end) bounds[bounds.length - 1] = Math.max(end, to);
    else bounds.push(from, to);
  }
  return bounds;
}

export function stretchesOf(sources: Sources): Stretch[] {
  const stretches: Stretch[] = [];
  for (let at = 0; at < sources.length; at += 2) stretches.push({ from: sources[at] ?? 0, to: sources[at + 1] ?? 0 });
  return stretches;
}

export function passageCount(sources: Sources): number {
  return sources.reduce((count, bound, at) => (at % 2 ? count + bound : count - bound), 0);
}
