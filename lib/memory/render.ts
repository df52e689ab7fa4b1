import type { Item, Memory, Section } from './memory';

/** A memory as text. Each is empty when there is nothing to say. */
export interface RenderedMemory {
  /** Everything in one block, for a site with one place to put it. */
  text: string;
  /** The sections that seldom change, less what is in `placed`. */
  stable: string;
  /** The sections that bear on this turn. They go late in the prompt where the site allows. */
  recalled: string;
  /** Oldest first, each to go before the newest `depth` passages. */
  placed: { text: string; depth: number }[];
  omit: number;
}

export function itemText({ label = '', claims, separator = ' ' }: Item): string {
  return label + claims.map(({ text }) => text).join(separator);
}

/** An item that stands alone among the latest turns must not read as something happening now. */
export const asAside = (text: string): string => `[Earlier: ${text}]`;

export function render({ sections, omit }: Memory): RenderedMemory {
  const block = (isIn: (section: Section, item: Item) => boolean) =>
    sections
      .map((section) => ({ ...section, items: section.items.filter((item) => isIn(section, item)) }))
      .filter(({ items }) => items.length > 0)
      .map(({ heading, items }) => [heading, ...items.map(itemText)].filter(Boolean).join('\n'))
      .join('\n\n');
  return {
    text: block(() => true),
    stable: block(({ isStable }, { depth }) => isStable && depth === undefined),
    recalled: block(({ isStable }, { depth }) => !isStable && depth === undefined),
    placed: sections
      .flatMap(({ items }) => items)
      .flatMap((item) => (item.depth === undefined ? [] : { text: asAside(itemText(item)), depth: item.depth })),
    omit,
  };
}
