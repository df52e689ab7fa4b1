import type { PreparedMemory } from '../protocol/page';
import { inert } from '../story/inert';

const inertText = <Part extends { text: string }>(part: Part): Part => ({ ...part, text: inert(part.text) });

export function inertPrepared({ memory, pieces, ...prepared }: PreparedMemory): PreparedMemory {
  return {
    ...prepared,
    memory: {
      ...inertText(memory),
      stable: inert(memory.stable),
      recalled: inert(memory.recalled),
      placed: memory.placed.map(inertText),
    },
    pieces: pieces.map((piece) => ({ ...inertText(piece), claims: piece.claims.map(inertText) })),
  };
}
