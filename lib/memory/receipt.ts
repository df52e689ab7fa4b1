import { countTokens } from '../story/tokens';
import type { Item, Memory } from './memory';
import { itemText, render } from './render';
import type { SectionName } from './sections';
import { type Sources, sourcesOf, stretchesOf } from './sources';

/** One item of a memory, as the writer is shown it. */
export interface ReceiptItem extends Pick<Item, 'kind'> {
  section: SectionName;
  text: string;
  tokens: number;
  /** The passages behind it. A pinned note has none. */
  sources: Sources;
}

/** A memory's exact text, and where each item of it came from. */
export function itemise(memory: Memory): { text: string; tokens: number; items: ReceiptItem[] } {
  const items = memory.sections.flatMap(({ name, items }) =>
    items.map((item) => {
      const text = itemText(item);
      const sources = sourcesOf(item.span ? [item.span] : item.claims.flatMap(({ sources }) => stretchesOf(sources)));
      return { section: name, text, tokens: countTokens(text), sources, kind: item.kind };
    }),
  );
  const { text } = render(memory);
  return { text, tokens: countTokens(text), items };
}
