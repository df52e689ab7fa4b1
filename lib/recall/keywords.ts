/**
 * BM25, without an inverted index to keep in step with edits: reading every term takes a millisecond or two for a
 * million words, and counts terms in exactly the part that may be recalled.
 */
import type { Vector } from '../embeddings/vector';
import type { Key, Query } from './query';

export interface Searchable {
  readonly text: string;
  /** Its terms, as a vocabulary numbers them. */
  readonly terms: readonly number[];
  /** Kept here once it has been looked up, since a text's vector never changes. */
  vector?: Vector;
  /** Its similarity to the last query that it was compared with. */
  comparedWith?: Vector;
  nearness?: number;
}

export class Vocabulary {
  readonly #numbers = new Map<string, number>();

  /** The numbers of some terms, each once. */
  number(terms: readonly string[]): number[] {
    return [...new Set(terms)].map((term) => {
      const number = this.#numbers.get(term) ?? this.#numbers.size;
      this.#numbers.set(term, number);
      return number;
    });
  }

  /** For each term's number, which key it stands for, counted from 1. */
  lookUp(keys: readonly Key[]): Uint16Array {
    const keyOf = new Uint16Array(this.#numbers.size);
    for (const [at, { terms }] of keys.entries()) {
      for (const term of terms) keyOf[this.#numbers.get(term) ?? -1] = at + 1;
    }
    return keyOf;
  }
}

/** Terms that count as a text's own, though they stand elsewhere: its speaker's name, or its chapter's heading. */
export type ContextTerms = (at: number) => readonly number[];

export interface KeywordMatch {
  scores: Float32Array;
  /** The query names someone in the texts, or one of them holds much of a topic. A stray word in common is not enough. */
  isSure: boolean;
}

/** A short story is weighed as if it went on, or nothing in it would be rare. */
const UNSEEN_TEXTS = 20;
/** The weight of one word that the story seldom uses, and of three that it has only once or twice. */
const LEAST_WEIGHT = 2;
const AMPLE_WEIGHT = 13;

export function matchKeywords(
  texts: readonly Searchable[],
  { keys, topics }: Query,
  vocabulary: Vocabulary,
  contextOf?: ContextTerms,
): KeywordMatch {
  const keyOf = vocabulary.lookUp(keys);
  const holders = new Map(keys.map((key): [Key, number[]] => [key, []]));
  const lists = [undefined, ...holders.values()];
  let length = 0;
  const scan = (terms: readonly number[], at: number) => {
    for (let place = 0; place < terms.length; place++) {
      const key = keyOf[terms[place] as number];
      if (key && lists[key]?.at(-1) !== at) lists[key]?.push(at);
    }
  };
  texts.forEach(({ terms }, at) => {
    scan(terms, at);
    if (contextOf) scan(contextOf(at), at);
    length += terms.length;
  });
  const rarityOf = (key: Key) => Math.log((texts.length + UNSEEN_TEXTS) / ((holders.get(key)?.length ?? 0) + 0.5));
  const sums = new Float32Array(texts.length);
  /** Calls `visit` for each text that holds any of these keys, with the sum of their weights. */
  function sumOver(some: readonly Key[], weightOf: (key: Key) => number, visit: (at: number, sum: number) => void) {
    const touched: number[] = [];
    for (const key of some) {
      const weight = weightOf(key);
      for (const at of holders.get(key) ?? []) {
        if (sums[at] === 0) touched.push(at);
        sums[at] = (sums[at] ?? 0) + weight;
      }
    }
    for (const at of touched) {
      visit(at, sums[at] ?? 0);
      sums[at] = 0;
    }
  }

  // A text need only bear on one topic of a long turn, so its best topic counts for as much as the whole.
  const weightOf = (key: Key) => key.weight * rarityOf(key);
  const scores = new Float32Array(texts.length);
  for (const topic of topics) {
    sumOver(topic, weightOf, (at, sum) => {
      scores[at] = Math.max(scores[at] ?? 0, sum);
    });
  }
  sumOver(keys, weightOf, (at, sum) => {
    const relativeLength = ((texts[at]?.terms.length ?? 0) * texts.length) / (length || 1);
    scores[at] = (sum / Math.sqrt(topics.length) + (scores[at] ?? 0)) / 2 / (0.75 + 0.25 * relativeLength);
  });

  const isSure = topics.some((topic) => {
    const telling = topic.filter((key) => key.isTelling);
    const isFound = (key: Key) => holders.get(key)?.length;
    if (telling.some((key) => key.isName && isFound(key))) return true;
    // A word that the story lacks may only be another way to say something. A name that it lacks is not.
    const whole = telling.reduce((sum, key) => sum + rarityOf(key) * (isFound(key) || key.isName ? 1 : 0.5), 0);
    const needed = Math.max(LEAST_WEIGHT, Math.min(0.3 * whole, AMPLE_WEIGHT));
    let most = 0;
    sumOver(telling, rarityOf, (_, sum) => {
      most = Math.max(most, sum);
    });
    return most >= needed;
  });
  return { scores, isSure };
}
