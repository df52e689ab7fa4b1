import { inert } from '../story/inert';
import type { Handed } from './protocol';

const inertText = <Part extends { text: string }>(part: Part): Part => ({ ...part, text: inert(part.text) });

export function inertHanded({ memory, pieces, ...handed }: Handed): Handed {
  return {
    ...handed,
    memory: {
      ...inertText(memory),
      stable: inert(memory.stable),
      recalled: inert(memory.recalled),
      placed: memory.placed.map(inertText),
    },
    pieces: pieces.map((piece) => ({ ...inertText(piece), claims: piece.claims.map(inertText) })),
  };
}
