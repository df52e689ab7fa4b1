import type { KeyedPassage } from '../story/passage';
import { type Circumstances, follow } from './follow';
import { continuedLength, type Followed, splicePast, visible } from './followed';
import { placesByHash, TELLING_TOKENS } from './locate';
import type { Settings } from './settings';

/** The text of a story that branched from `parent` and shows `seen`. It has no past from after the branch. */
export function forkText(
  parent: Followed,
  seen: readonly KeyedPassage[],
  settings: Settings,
  circumstances: Circumstances,
): Followed {
  const followed = { ...follow(parent, seen, settings, circumstances), cut: undefined };
  const own = continuedLength(parent);
  const shown = new Set(visible(parent).map(({ hash }) => hash));
  // Too short to be placed, it may have branched before any of the parent's past was written.
  const isAfterPast = followed.trimmed < parent.trimmed || seen.some(({ hash }) => shown.has(hash));
  return isAfterPast ? followed : { ...splicePast(followed, own, followed.trimmed - own), returned: undefined };
}

/** How many of the parent's passages lie before the place where a fork leaves it. */
export function branchPoint(parent: readonly KeyedPassage[], fork: readonly KeyedPassage[]): number {
  const places = placesByHash(parent);
  const last = fork.findLastIndex(({ hash, tokens }) => tokens >= TELLING_TOKENS && places.get(hash)?.length === 1);
  let [place, at] = [(places.get(fork[last]?.hash ?? '')?.[0] ?? -1) + 1, last + 1];
  while (at < fork.length && parent[place]?.hash === fork[at]?.hash) [place, at] = [place + 1, at + 1];
  return place;
}
