/**
 * A story as one run of numbered terms. There is no inverted index to keep in step with edits: reading the whole run
 * takes a millisecond or two for a million words, and counts terms in exactly the part that may be recalled.
 */
import { type KeyedPassage, keyOf } from '../story/passage';
import { type Statement, statementsOf } from '../story/statements';
import { termsIn, termsOf } from '../story/terms';
import type { Line } from '../summarize/task';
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

export interface Heading {
  from: number;
  terms: readonly string[];
}

/** Where the keys of a query stand in the story. Positions count terms from its start. */
export interface Found {
  entries: readonly Entry[];
  /** The position of each entry. */
  starts: readonly number[];
  end: number;
  headings: readonly Heading[];
  /** The positions of each key, in order. */
  hits: number[][];
}

/** A chapter break keeps the text on its two sides this far apart. */
const BREAK_WIDTH = 60;

export class TermStream {
  /** Numbers start at 1; 0 fills the gaps. */
  readonly #numbers = new Map<string, number>();
  #entries: Entry[] = [];
  #starts = [0];
  #headings: Heading[] = [];
  #passages: readonly KeyedPassage[] = [];
  #terms = new Int32Array(0);
  readonly #summaryTerms = new Map<string, string[]>();

  update(passages: readonly KeyedPassage[]): void {
    const old = this.#passages;
    const most = Math.min(old.length, passages.length);
    let head = 0;
    while (head < most && passages[head] === old[head]) head++;
    let tail = 0;
    while (head + tail < most && passages[passages.length - 1 - tail] === old[old.length - 1 - tail]) tail++;

    const known = new Map(this.#entries.slice(head, old.length - tail).map((entry) => [keyOf(entry.passage), entry]));
    const changed = passages.slice(head, passages.length - tail);
    const entries = changed.map((passage) => known.get(keyOf(passage)) ?? this.#read(passage));
    this.#replace(head, old.length - tail, entries);
    this.#passages = [...passages];
  }

  find(keys: readonly Key[], before: number, summaries: readonly Line[]): Found {
    const keyOf = new Uint16Array(this.#numbers.size + 1);
    for (const [at, { term, aliases }] of keys.entries()) {
      for (const other of [term, ...aliases]) keyOf[this.#numbers.get(other) ?? 0] = at + 1;
    }
    keyOf[0] = 0;
    const count = Math.max(0, Math.min(before, this.#entries.length));
    const end = this.#starts[count] ?? 0;
    const found = {
      entries: this.#entries.slice(0, count),
      starts: this.#starts,
      end,
      headings: this.#headings.filter(({ from }) => from < count),
      hits: scan(this.#terms.subarray(0, end), keyOf, keys.length),
    };
    this.#addSummaries(found, keys, summaries);
    return found;
  }

  #replace(from: number, to: number, entries: readonly Entry[]): void {
    const [start = 0, oldEnd = 0, last = 0] = [from, to, -1].map((at) => this.#starts.at(at));
    const shift = entries.reduce((sum, { terms }) => sum + terms.length, start) - oldEnd;
    if (last + shift > this.#terms.length) {
      const longer = new Int32Array(2 * (last + shift));
      longer.set(this.#terms);
      this.#terms = longer;
    }
    this.#terms.copyWithin(oldEnd + shift, oldEnd, last);

    const starts: number[] = [];
    const headings: Heading[] = [];
    let position = start;
    for (const [at, { terms, heading }] of entries.entries()) {
      this.#terms.set(terms, position);
      starts.push(position);
      if (heading) headings.push({ from: from + at, terms: heading });
      position += terms.length;
    }
    const moved = (heading: Heading) => ({ ...heading, from: heading.from + entries.length - (to - from) });
    this.#entries = this.#entries.slice(0, from).concat(entries, this.#entries.slice(to));
    this.#starts = this.#starts.slice(0, from).concat(
      starts,
      this.#starts.slice(to).map((other) => other + shift),
    );
    this.#headings = [
      ...this.#headings.filter((heading) => heading.from < from),
      ...headings,
      ...this.#headings.filter((heading) => heading.from >= to).map(moved),
    ];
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
    for (const { words, marker } of statements) {
      if (marker) heading = [...(heading ?? []), ...termsIn(words)];
      else for (const term of termsIn(words)) terms.push(this.#number(term));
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

function scan(terms: Int32Array, keyOf: Uint16Array, keys: number): number[][] {
  const hits = Array.from({ length: keys }, (): number[] => []);
  for (let position = 0; position < terms.length; position++) {
    const key = keyOf[terms[position] ?? 0];
    if (key) hits[key - 1]?.push(position);
  }
  return hits;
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
