/**
 * The worker takes tens of milliseconds to answer an edit, and far longer if it was asleep. A turn may not be able to
 * wait for that. So each memory says what its words stand on, and the page takes out for itself what is no longer so.
 */

import type { PreparedMemory } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import type { Held } from '../adapter';
import { type Claim, keeping, rewordedMemory } from '../pieces';
import { Changes } from './changes';

/** The memory with nothing in it from text that is gone. Nothing, if these passages are another story's. */
export function revise({ prepared, reading }: Held, passages: readonly Passage[]): PreparedMemory | undefined {
  const changes = new Changes(reading.passages, passages);
  const { gone } = changes;
  if (changes.untouched === reading.passages.length) return prepared;
  const isLittleLeft = gone.length * 2 > reading.passages.length && gone.some((place) => !changes.keeps(place));
  if (reading.id === undefined && isLittleLeft) return undefined;

  function holds({ kind, text, from, to }: Claim): boolean {
    const lost = gone.filter((place) => place >= from && place < to);
    if (kind === 'edited' && lost.length < to - from) return true;
    return lost.every((place) => changes.keeps(place, kind === 'quote' ? text : undefined));
  }

  const { pieces, memory } = prepared;
  const texts = pieces.map((piece) => keeping(piece, holds));
  const isRevised = pieces.some(({ text }, index) => text !== texts[index]);
  return {
    ...prepared,
    reach: changes.moved(prepared.reach),
    // A passage that the memory does not tell of as it now reads must not be left out of the prompt.
    memory: { ...rewordedMemory(memory, pieces, texts), omit: Math.min(memory.omit, changes.untouched) },
    revised: isRevised ? texts : undefined,
  };
}

/** Taking a summary out leaves its whole span untold, where a draft only loses a sentence. */
export function leavesGap({ pieces, revised }: PreparedMemory): boolean {
  const isSpan = ({ from, to }: Claim) => to - from > 1;
  return pieces.some(({ claims }, index) => revised?.[index] === '' && claims.some(isSpan));
}
