import type { RenderedMemory } from '../../memory/render';
import { countTokens } from '../../story/tokens';

/** The parts of a memory that go among the passages, deepest first. */
export function lateBlocks({ placed, recalled }: RenderedMemory, recallDepth: number): RenderedMemory['placed'] {
  return [...placed, { text: recalled, depth: recallDepth }]
    .filter(({ text }) => text)
    .sort((a, b) => b.depth - a.depth);
}

export function tokensOf(memory: RenderedMemory): number {
  const blocks = [memory.stable, ...lateBlocks(memory, 0).map(({ text }) => text)].filter(Boolean);
  return blocks.reduce((sum, text) => sum + countTokens(text) + 1, 0);
}
