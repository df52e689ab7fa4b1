import { countTokens } from '../../story/tokens';
import { type Fact, factText } from '../../summarize/fact';
import type { Stretch } from '../tree';

/** The share of a fact's terms that another text must have, to be about the same thing. */
export const ALIKE = 0.6;

/** One line of the ledger: a span's fact, several that a fold joined, or the writer's own. */
export interface LedgerLine extends Fact {
  id: string;
  /** "Subject: statement". */
  text: string;
  tokens: number;
  /** The ids of the span facts in it. The last is the latest. */
  facts: string[];
  /** The ids of other span facts that its wording rests on. */
  borrows: string[];
  /** The place of its latest fact among all of the story's. */
  order: number;
  /** The passages that best support it. */
  passages: number[];
  /** The spans that it was read from. It is true only while all of their text stands. */
  spans: Stretch[];
  /** The lines that it put out of date, or that were joined to make it. */
  replaces: LedgerLine[];
  /** A model has compared it with the other lines. Until then, it may be out of date, or make others so. */
  folded: boolean;
  /** The id of the writer's mark, if they added, corrected or pinned it. */
  mark?: string;
}

export interface Ledger {
  /** What is true now, oldest first. */
  lines: LedgerLine[];
  /** What was true, or was said, before. */
  replaced: LedgerLine[];
  /** What the writer's edit of a summary speaks of. The edit is sent in their place. */
  overruled: LedgerLine[];
}

export function worded(fact: Fact): Pick<LedgerLine, keyof Fact | 'text' | 'tokens'> {
  const { subject, statement, kind } = fact;
  const text = factText(fact);
  return { subject, statement, kind, text, tokens: countTokens(text) + 1 };
}

/** What several lines rest on together. */
export function sourcesOfLines(lines: readonly LedgerLine[]): Pick<LedgerLine, 'passages' | 'spans'> {
  return {
    passages: [...new Set(lines.flatMap(({ passages }) => passages))].sort((a, b) => a - b),
    spans: [...new Set(lines.flatMap(({ spans }) => spans))],
  };
}

export const byOrder = (a: LedgerLine, b: LedgerLine): number => a.order - b.order;
