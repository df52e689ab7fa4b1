import type { Memory } from '../memory/memory';
import { type RenderedMemory, render } from '../memory/render';
import { inert } from '../story/inert';

/** A memory as text for a site, with nothing in it that the site or its model would act on. */
export function renderInert(memory: Memory): RenderedMemory {
  const { text, stable, recalled, placed, omit } = render(memory);
  return {
    text: inert(text),
    stable: inert(stable),
    recalled: inert(recalled),
    placed: placed.map(({ text, depth }) => ({ text: inert(text), depth })),
    omit,
  };
}
