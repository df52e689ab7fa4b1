/**
 * The worker takes tens of milliseconds to answer an edit, and far longer if it was asleep. A turn may not be able to
 * wait for that. So each memory says what its words rest on, and the page takes out for itself what is no longer so.
 */

import { type Claim, claimsOf, withoutClaims } from '../../memory/memory';
import { passageCount, stretchesOf } from '../../memory/sources';
import type { PreparedMemory } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import { countBelow } from '../../story/sorted';
import type { Held } from '../adapter';
import { Changes } from './changes';

export interface Revised extends PreparedMemory {
  /** A summary was taken out, which leaves its whole span untold, where a draft only loses a sentence. */
  leavesGap?: boolean;
}

/** The memory with nothing in it from text that is gone. Nothing, if these passages are another story's. */
export function revise({ prepared, reading }: Held, passages: readonly Passage[]): Revised | undefined {
  const changes = new Changes(reading.passages, passages);
  const { gone } = changes;
  if (changes.untouched === reading.passages.length) return prepared;
  const isLittleLeft = gone.length * 2 > reading.passages.length && gone.some((place) => !changes.keeps(place));
  if (reading.id === undefined && isLittleLeft) return undefined;

  function holds({ kind, text, sources }: Claim): boolean {
    const goneFrom = ({ from, to }: { from: number; to: number }) =>
      gone.slice(countBelow(gone, from), countBelow(gone, to));
    const isKept = (place: number) => changes.keeps(place, kind === 'quote' ? text : undefined);
    const stretches = stretchesOf(sources);
    if (kind === 'edited' && stretches.some((one) => goneFrom(one).length < one.to - one.from)) return true;
    return stretches.every((stretch) => goneFrom(stretch).every(isKept));
  }

  const { memory } = prepared;
  const claims = claimsOf(memory);
  const untrue = new Set(claims.filter((claim) => !holds(claim)));
  const dropped = claims.flatMap((claim, number) => (untrue.has(claim) ? number : []));
  const stable = claimsOf({ ...memory, sections: memory.sections.filter(({ isStable }) => isStable) });
  return {
    ...prepared,
    reach: changes.moved(prepared.reach),
    // A passage that the memory does not tell of as it now reads must not be left out of the prompt.
    memory: { ...withoutClaims(memory, dropped), omit: Math.min(memory.omit, changes.untouched) },
    dropped: dropped.length > 0 ? dropped : undefined,
    leavesGap: stable.some((claim) => untrue.has(claim) && passageCount(claim.sources) > 1),
  };
}
