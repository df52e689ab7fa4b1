import type { KeyedPassage } from '../story/passage';
import type { Followed } from './followed';
import { placesByHash, TELLING_TOKENS } from './locate';

/**
 * A story of whose past the site shows some again, from `start` on. What the site still lacks stays, as ours is the
 * only copy, unless it is shorter than `span` and so was deleted. Nothing, if that leaves the site lacking none.
 */
export function withReturned(
  { passages, trimmed, returned }: Followed,
  seen: readonly KeyedPassage[],
  start: number,
  span: number,
): Followed | undefined {
  const resumes = resumesAt(seen, passages, trimmed);
  if (resumes === undefined) return undefined;
  const past = passages.slice(0, trimmed);
  const places = placesByHash(past);
  const hashes = new Set(seen.slice(0, resumes).map(({ hash }) => hash));
  // If they have all gone again, they were trimmed again. Otherwise any that has gone was edited or deleted.
  const shownBefore = new Set(returned?.some((place) => hashes.has(past[place]?.hash ?? '')) ? returned : []);
  const joined = past.slice(0, start);
  const shown: number[] = [];
  let next = start;

  function keepUpTo(end: number): void {
    const lacking = past.slice(next, end).filter((_, offset) => !shownBefore.has(next + offset));
    if (returned || lacking.length >= span) for (const passage of lacking) joined.push(passage);
  }

  for (const passage of seen.slice(0, resumes)) {
    const isSure = (place: number) => place === next || shownBefore.has(place) || passage.tokens >= TELLING_TOKENS;
    const place = places.get(passage.hash)?.find((at) => at >= next && isSure(at));
    if (place !== undefined) {
      keepUpTo(place);
      next = place + 1;
    }
    shown.push(joined.push(passage) - 1);
  }
  keepUpTo(trimmed);
  if (joined.length === start + shown.length) return undefined;
  const rest = seen.slice(resumes);
  return { passages: joined.concat(rest), trimmed: joined.length, returned: shown.length > 0 ? shown : undefined };
}

/** Where the site's text takes up what followed the past. If it nowhere does, the story now ends within its past. */
function resumesAt(seen: readonly KeyedPassage[], passages: readonly KeyedPassage[], trimmed: number) {
  const places = placesByHash(passages);
  for (const [at, { hash, tokens }] of seen.entries()) {
    const [place = -1] = places.get(hash) ?? [];
    if (place < trimmed || tokens < TELLING_TOKENS) continue;
    // Those between may have been edited, and belong to the past only if they are in it.
    let from = at;
    while (from > Math.max(0, at - (place - trimmed)) && !isOnlyPast(seen[from - 1])) from--;
    return from;
  }
  return undefined;

  function isOnlyPast(passage?: KeyedPassage): boolean {
    return places.get(passage?.hash ?? '')?.every((place) => place < trimmed) ?? false;
  }
}
