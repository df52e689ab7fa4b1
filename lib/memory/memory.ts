import type { SectionName } from './sections';
import type { Sources } from './sources';
import type { Stretch, TreeNode } from './tree';

/** Some words of a memory, and the passages that they rest on. With no sources, they always hold. */
export interface Claim {
  text: string;
  /**
   * `quote`: the story's own words, true while they are there. `summary`: true while all of its passages are.
   * `edited`: the writer's words, sent while any of them is.
   */
  kind: 'quote' | 'summary' | 'edited';
  sources: Sources;
}

/** One line of a memory: its label, then its claims. It goes, label and all, with the last of them. */
export interface Item {
  claims: Claim[];
  label?: string;
  /** What stands between its claims, if not a space. */
  separator?: string;
  /** It goes before the newest `depth` passages, where the site places at depth. */
  depth?: number;
  /** Who wrote it, for the receipt. */
  kind?: TreeNode['kind'];
  /** The passages that it stands for, where its claims rest on only some of them. */
  span?: Stretch;
}

export interface Section {
  name: SectionName;
  heading: string;
  /** It seldom changes, so it goes early in the prompt, where the site's cache keeps it. The others go late. */
  isStable: boolean;
  items: Item[];
}

/** What we hand the site for one turn. It becomes text only at the last moment: see `render`. */
export interface Memory {
  sections: Section[];
  /** How many of the site's own passages, from its first, to leave out of the prompt. */
  omit: number;
}

export const NO_MEMORY: Memory = { sections: [], omit: 0 };

export const itemsOf = ({ sections }: Memory): Item[] => sections.flatMap(({ items }) => items);

/** A claim's place in this list is its number, by which a page says what it took out. */
export const claimsOf = (memory: Memory): Claim[] => itemsOf(memory).flatMap(({ claims }) => claims);

export function mapItems(memory: Memory, change: (item: Item) => Item): Memory {
  const sections = memory.sections
    .map((section) => ({ ...section, items: section.items.map(change).filter(({ claims }) => claims.length > 0) }))
    .filter(({ items }) => items.length > 0);
  return { ...memory, sections };
}

export function withoutClaims(memory: Memory, numbers: readonly number[]): Memory {
  const dropped = new Set(numbers);
  let number = 0;
  return mapItems(memory, (item) => ({ ...item, claims: item.claims.filter(() => !dropped.has(number++)) }));
}
