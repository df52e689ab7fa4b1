import type { FactKind } from '../summarize/fact';

/** The first three choose by what a fact's subject is, and `yours` is all that the writer has touched. */
export const FACT_FILTERS = ['all', 'person', 'place', 'thing', 'promise', 'secret', 'rule', 'yours'] as const;
export type FactFilter = (typeof FACT_FILTERS)[number];

/** The part of the ledger that is on show. */
export interface FactsWanted {
  filter: FactFilter;
  query: string;
  subjects: number;
  /** By a subject's key: how many of its facts, if more than the first few. */
  unfolded: Record<string, number>;
}

export interface FactView {
  /** It stays the same when the writer pins, corrects or strikes the fact. */
  key: string;
  subject: string;
  statement: string;
  text: string;
  kind?: FactKind;
  passages: number[];
  facts: string[];
  mark?: string;
  /** What the writer did to it. */
  state?: 'added' | 'corrected' | 'pinned' | 'struck';
  /** It is like a line of a receipt that the writer called untrue. */
  isBlocked: boolean;
  /** The model's words, where the writer corrected them. */
  original?: string;
  /** The latest of what it replaced, newest first. */
  replaced: { text: string; passages: number[] }[];
}

export interface SubjectView {
  key: string;
  name: string;
  kind?: FactKind;
  /** How many of its facts match, and the newest of them. */
  total: number;
  facts: FactView[];
}

export interface FactsView {
  /** The ledger has no line at all, whatever is asked for. */
  isEmpty: boolean;
  /** How many facts that match the query each filter has. */
  counts: Record<FactFilter, number>;
  /** How many subjects match, and the first of them. Those with most facts come first. */
  total: number;
  subjects: SubjectView[];
}
