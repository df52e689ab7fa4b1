/** What we hand the site for one turn. */
export interface Memory {
  /** Everything in one block, for a site with one place to put it. Empty when there is nothing to say. */
  text: string;
  /** The part that seldom changes: timeline and notes, and plot points unless they are in `placed`. */
  stable: string;
  /** Old passages that bear on this turn. They go late in the prompt where the site allows. */
  recalled: string;
  /** Plot points, oldest first, each to go before the newest `depth` passages. Only where the site places at depth. */
  placed: { text: string; depth: number }[];
  /** How many of the site's own passages, from its first, to leave out of the prompt. */
  omit: number;
}

export type Part = 'timeline' | 'note' | 'plot-point' | 'recall';

/** Where one piece of a memory came from. */
export interface ReceiptItem {
  part: Part;
  text: string;
  tokens: number;
  /** The passages behind it, `to` excluded. A pinned note has none. */
  source?: { from: number; to: number };
  kind?: 'draft' | 'model' | 'edited';
}

export interface Composed {
  memory: Memory;
  receipt: ReceiptItem[];
  tokens: number;
}
