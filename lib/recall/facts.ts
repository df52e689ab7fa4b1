import { termsOf } from '../story/terms';
import { STORY_SUBJECT } from '../summarize/fact';
import type { Searchable, Vocabulary } from './keywords';

/** A line of the ledger, or of its history. */
export interface Fact {
  readonly text: string;
  /** The passages that it came from. */
  readonly passages: readonly number[];
  /** The lines that it put out of date. */
  readonly replaces?: readonly Fact[];
}

/** A model often opens a fact with its subject, which need not then stand before it too. */
export function briefly({ text }: Fact): string {
  return text.replace(/^([^:]+): (?=\1(?![\p{L}\p{N}]))/u, '');
}

/** A line that has this share of a fact's terms says the same. */
const SAME = 0.8;
/** An excerpt with this share of a replaced fact's weight says it too. In the fact's own passage, far less will do. */
const RESTATES = 0.5;
const IN_SOURCE = 0.15;

/** The ledger's lines and its history, read for searching. */
export class FactIndex {
  readonly current: readonly Searchable[];
  /** What a current line is found by: its own words, or those that it replaced, since a turn often speaks of how things were. */
  readonly wordings: readonly Searchable[];
  /** For each wording, the number of its line. */
  readonly lineOf: readonly number[];
  /** For each term, the lines that have it. The replaced ones are numbered after the current. */
  readonly #holders = new Map<number, number[]>();
  readonly #weights: number[];

  constructor(
    readonly facts: readonly Fact[],
    readonly replaced: readonly Fact[],
    read: (text: string) => Searchable,
  ) {
    const all = [...facts, ...replaced].map(({ text }) => read(text));
    this.current = all.slice(0, facts.length);
    const wordings = facts.flatMap((fact, line) =>
      [fact, ...(fact.replaces ?? [])].map(({ text }) => ({ text, line })),
    );
    this.wordings = wordings.map(({ text }) => read(text));
    this.lineOf = wordings.map(({ line }) => line);
    for (const [line, { terms }] of all.entries()) {
      for (const term of terms) {
        if (this.#holders.get(term)?.push(line) === undefined) this.#holders.set(term, [line]);
      }
    }
    this.#weights = all.map(({ terms }) => terms.reduce((sum, term) => sum + this.#weightOf(term), 0));
  }

  /** Whether an excerpt says what a replaced fact did, and says no current one as well as that. */
  isOutdated({ terms }: Searchable, passage: number): boolean {
    if (this.replaced.length === 0) return false;
    const shared = new Map<number, number>();
    for (const term of terms) {
      const weight = this.#weightOf(term);
      for (const line of this.#holders.get(term) ?? []) shared.set(line, (shared.get(line) ?? 0) + weight);
    }
    let old = 0;
    let current = 0;
    for (const [line, weight] of shared) {
      const fact = this.facts[line] ?? this.replaced[line - this.facts.length];
      const share = weight / (this.#weights[line] ?? 1);
      const isSource = share >= IN_SOURCE && fact?.passages.includes(passage);
      // A line that joins an old fact to its sequel comes from the old passage too, which tells only the old half.
      const isSequel = isSource && fact?.passages.every((other) => other <= passage);
      if (line >= this.facts.length) old = Math.max(old, isSource || share >= RESTATES ? share : 0);
      else if (isSequel) current = Math.max(current, share);
    }
    return old > current;
  }

  #weightOf(term: number): number {
    return Math.log(1 + (this.facts.length + this.replaced.length) / (this.#holders.get(term)?.length ?? 1));
  }
}

/** A test of whether the memory already says something. A digest clips its phrases, so it goes by terms. */
export function isSaidIn(memory: string, vocabulary: Vocabulary): (fact: Searchable) => boolean {
  // A digest files a rule of the story's under another heading.
  const lines = memory.split('\n').map((line) => new Set(vocabulary.number(termsOf(`${STORY_SUBJECT} ${line}`))));
  return ({ terms }) => lines.some((line) => terms.filter((term) => line.has(term)).length >= SAME * terms.length);
}
