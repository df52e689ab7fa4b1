/**
 * A story as one run of numbered terms. There is no inverted index to keep in step with edits: reading the whole run
 * takes a millisecond or two for a million words, and counts terms in exactly the part that may be recalled.
 */
import type { KeyedPassage } from '../../story/passage';
import { type Statement, statementsOf } from '../../story/statements';
import { termsOf } from '../../story/terms';
import type { Line } from '../../summarize/task';
import type { Key } from './query';

export interface Entry {
  readonly passage: KeyedPassage;
  readonly statements: readonly Statement[];
  readonly terms: Int32Array;
  /** Where each statement's terms start, and last of all the end. A gap follows each. */
  readonly offsets: readonly number[];
  /** The terms of its heading, or none for a break row. Absent for plain story. */
  readonly heading?: readonly string[];
}

/** Where the keys of a query stand in the story. Positions count terms from its start. */
export interface Found {
  entries: readonly Entry[];
  /** The position of each entry, and last of all the end. */
  starts: Int32Array;
  /** The positions of each key, in order. */
  hits: number[][];
}

/** A chapter break keeps the text on its two sides this far apart. */
const BREAK_WIDTH = 60;

export class TermStream {
  /** Numbers start at 1; 0 fills the gaps. */
  readonly #numbers = new Map<string, number>();
  #entries: Entry[] = [];
  #summaryTerms = new Map<string, string[]>();

  update(passages: readonly KeyedPassage[]): void {
    const old = this.#entries;
    const shift = old.length - passages.length;
    let byHash: Map<string, Entry> | undefined;
    this.#entries = passages.map((passage, index) => {
      if (old[index]?.passage.hash === passage.hash) return old[index];
      const moved = old[index + shift];
      if (moved?.passage.hash === passage.hash) return moved;
      if (index >= old.length) return this.#read(passage);
      byHash ??= new Map(old.map((entry) => [entry.passage.hash, entry]));
      return byHash.get(passage.hash) ?? this.#read(passage);
    });
  }

  find(keys: readonly Key[], before: number, summaries: readonly Line[]): Found {
    const keyOf = new Uint16Array(this.#numbers.size + 1);
    for (const [at, { term, aliases }] of keys.entries()) {
      for (const other of [term, ...aliases]) keyOf[this.#numbers.get(other) ?? 0] = at + 1;
    }
    keyOf[0] = 0;
    const entries = this.#entries.slice(0, Math.max(0, before));
    const starts = new Int32Array(entries.length + 1);
    const hits = keys.map((): number[] => []);
    let position = 0;
    entries.forEach(({ terms }, index) => {
      for (let at = 0; at < terms.length; at++) {
        const key = keyOf[terms[at] ?? 0];
        if (key) hits[key - 1]?.push(position + at);
      }
      position += terms.length;
      starts[index + 1] = position;
    });
    const found = { entries, starts, hits };
    this.#addSummaries(found, keys, summaries);
    return found;
  }

  /** A summary may say "killed" where its passage says "ran him through". Its words then count as the passage's. */
  #addSummaries({ entries, starts, hits }: Found, keys: readonly Key[], summaries: readonly Line[]): void {
    const hitsOf = new Map(keys.map(({ term }, at) => [term, hits[at]]));
    const grown = new Set<number[]>();
    if (this.#summaryTerms.size > 2 * summaries.length) this.#summaryTerms.clear();
    for (const { text, passage } of summaries) {
      const terms = this.#summaryTerms.get(text) ?? termsOf(text);
      this.#summaryTerms.set(text, terms);
      const entry = entries[passage];
      for (const term of terms) {
        const positions = hitsOf.get(term);
        if (!entry || !positions || entry.terms.includes(this.#numbers.get(term) ?? -1)) continue;
        positions.push(
          (starts[passage] ?? 0) +
            likeliestOffset(
              entry,
              terms.map((other) => this.#numbers.get(other)),
            ),
        );
        grown.add(positions);
      }
    }
    for (const positions of grown) positions.sort((a, b) => a - b);
  }

  #read(passage: KeyedPassage): Entry {
    const statements = statementsOf(passage);
    const terms: number[] = [];
    const offsets = [0];
    let heading: string[] | undefined;
    for (const { text, marker } of statements) {
      if (marker) heading = [...(heading ?? []), ...termsOf(text)];
      else for (const term of termsOf(text)) terms.push(this.#number(term));
      for (let gap = marker ? BREAK_WIDTH : 1; gap > 0; gap--) terms.push(0);
      offsets.push(terms.length);
    }
    return { passage, statements, terms: new Int32Array(terms), offsets, heading };
  }

  #number(term: string): number {
    let number = this.#numbers.get(term);
    if (!number) {
      number = this.#numbers.size + 1;
      this.#numbers.set(term, number);
    }
    return number;
  }
}

/** Where the statement starts that shares most with a summary's sentence. */
function likeliestOffset({ terms, offsets }: Entry, summary: readonly (number | undefined)[]): number {
  let best = { offset: 0, shared: 0 };
  for (const [index, offset] of offsets.entries()) {
    let shared = 0;
    for (let at = offset; at < (offsets[index + 1] ?? 0); at++) if (summary.includes(terms[at])) shared++;
    if (shared > best.shared) best = { offset, shared };
  }
  return best.offset;
}
