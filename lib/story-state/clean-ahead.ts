import { giveWay, SLICE_MS } from '../platform/time-slices';
import { type CleaningRules, cleanedSoFar, cleanPassages } from '../story/cleaning';
import type { KeyedPassage } from '../story/passage';

const STEP = 300;

/** Cleans longer and longer starts of a story, so that a whole story full of panels holds up no other tab's send. */
export async function cleanAhead(passages: readonly KeyedPassage[], rules: CleaningRules): Promise<void> {
  let rested = performance.now();
  for (let to = cleanedSoFar(passages, rules) + 2 * STEP; to < passages.length; to += STEP) {
    cleanPassages(passages.slice(0, to), rules);
    if (performance.now() - rested < SLICE_MS / 2) continue;
    await giveWay();
    rested = performance.now();
  }
}
