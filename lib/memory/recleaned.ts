import { type KeyedPassage, keyOf } from '../story/passage';
import { TELLING_TOKENS } from './locate';
import type { Summaries } from './summary';
import type { PlanInput, Stretch } from './tree';

/** An edit changes a passage or two. More than this were changed by a rule. */
const MOST_EDITED = 2;

interface Found {
  passages: readonly KeyedPassage[];
  places: readonly number[];
}

const found = new WeakMap<Summaries, Found>();

/**
 * Whether a stretch was summarised before and reads differently only because cleaning has changed: after an update, a
 * new pattern or a new Regex script. The writer did not ask for that work, so a paid model asks before it starts.
 */
export function isRecleaned({ passages, summaries }: PlanInput, { from, to }: Stretch): boolean {
  let known = found.get(summaries);
  if (known?.passages !== passages) {
    known = { passages, places: recleanedIn(passages, summaries) };
    found.set(summaries, known);
  }
  return known.places.some((place) => place >= from && place < to);
}

function recleanedIn(passages: readonly KeyedPassage[], summaries: Summaries): number[] {
  if (summaries.size === 0 || !passages.some(({ key }) => key)) return [];
  const stored = new Set([...summaries.values()].flatMap(({ layer, parts }) => (layer === 1 ? parts : [])));
  const isStored = (passage?: KeyedPassage) =>
    passage && passage.tokens >= TELLING_TOKENS && stored.has(keyOf(passage));
  const sure: number[] = [];
  const likely: number[] = [];
  for (const [at, { key, hash, tokens }] of passages.entries()) {
    if (!key || stored.has(key)) continue;
    if (stored.has(hash) && tokens >= TELLING_TOKENS) sure.push(at);
    else if (isStored(passages[at - 1]) && isStored(passages[at + 1])) likely.push(at);
  }
  return likely.length > MOST_EDITED ? [...sure, ...likely] : sure;
}
