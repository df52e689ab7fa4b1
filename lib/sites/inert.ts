import type { Memory } from '../memory/memory';
import { inert } from '../story/inert';

export function inertMemory(memory: Memory): Memory {
  return {
    ...memory,
    text: inert(memory.text),
    stable: inert(memory.stable),
    recalled: inert(memory.recalled),
    placed: memory.placed.map((point) => ({ ...point, text: inert(point.text) })),
  };
}
