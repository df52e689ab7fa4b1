/** Remember This: text from a page, kept as a fact of the story that the page shows. */

/** Such a fact is sent on every turn, ahead of the rest, so it is a few sentences at most. */
export const LONGEST_FACT = 500;
export const LONGEST_CONTEXT = 1000;

export interface Excerpt {
  text: string;
  /** The start of the message or paragraph that it was taken from. */
  within?: string;
}

/** What a page's own world asks for. `story` is the site's id, so that a fact never lands in another story. */
export interface PageExcerpt extends Excerpt {
  story: string;
}

export interface AddedFact {
  story: string;
  mark: string;
}

/** What the writer is told. */
export interface Confirmation {
  message: string;
  fact?: string;
  /** Only if something was added. */
  undo?: AddedFact;
}

/** For the extension's own pages. */
export interface TabRemembering {
  addSelection(tabId: number): Promise<Confirmation>;
  undo(tabId: number, added: AddedFact): Promise<Confirmation>;
}

/** For a bridge, which speaks only for its own tab. */
export interface PageRemembering {
  add(excerpt: PageExcerpt): Promise<Confirmation>;
  undo(added: AddedFact): Promise<Confirmation>;
}
