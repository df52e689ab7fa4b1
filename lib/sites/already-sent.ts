import { claimsOf, type Memory, withoutClaims } from '../memory/memory';
import type { PreparedMemory } from '../protocol/page';

const waitingIn = (memory: Memory) =>
  claimsOf({ ...memory, sections: memory.sections.filter(({ name }) => name === 'waitingNote') });

export const hasWaitingNotes = (memory: Memory): boolean => waitingIn(memory).length > 0;

/** Sites trim and wrap lore as their settings say. Line breaks stay, since they show where a statement starts. */
const flat = (text: string) => text.replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ''));

/** "Odo is dead." is not said by "Nobody thinks Odo is dead." */
function says(prompt: string, note: string): boolean {
  for (let at = prompt.indexOf(note); at >= 0; at = prompt.indexOf(note, at + 1)) {
    if (!/[\p{L},"“]/u.test(prompt[at - 1] ?? '')) return true;
  }
  return false;
}

/** The memory less the waiting notes that the site sends itself, as it does a book that was imported and is still in use. */
export function withoutAlreadySent<Prepared extends Pick<PreparedMemory, 'memory' | 'dropped'>>(
  prepared: Prepared,
  siteTexts: () => readonly (string | undefined)[],
): Prepared {
  const { memory, dropped = [] } = prepared;
  if (!hasWaitingNotes(memory)) return prepared;
  const prompt = flat(siteTexts().join('\n'));
  const repeated = new Set(waitingIn(memory).filter(({ text }) => says(prompt, flat(text))));
  if (repeated.size === 0) return prepared;
  const numbers = claimsOf(memory).flatMap((claim, number) => (repeated.has(claim) ? number : []));
  // The receipt knows each claim by the number that it had before any was taken out.
  const original = (number: number) => dropped.reduce((place, gone) => place + Number(gone <= place), number);
  return {
    ...prepared,
    memory: withoutClaims(memory, numbers),
    dropped: [...dropped, ...numbers.map(original)].sort((a, b) => a - b),
  };
}
