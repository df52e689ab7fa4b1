/**
 * BM25, without an inverted index to keep in step with edits: reading every term takes a millisecond or two for a
 * million words, and counts terms in exactly the part that may be recalled.
 */
import type { Key, Query } from './query';

export interface Searchable {
  readonly text: string;
  /** Its terms, as a vocabulary numbers them. */
  readonly terms: readonly number[];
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
    for (const term of terms) {
      const list = lists[keyOf[term] ?? 0];
      if (list && list.at(-1) !== at) list.push(at);
    }
  };
  texts.forEach(({ terms }, at) => {
    scan(terms, at);
    if (contextOf) scan(contextOf(at), at);
    length += terms.length;
  });
  const rarityOf = (key: Key) => Math.log((texts.length + UNSEEN_TEXTS) / ((holders.get(key)?.length ?? 0) + 0.5));
  const sumOver = (some: readonly Key[], weightOf: (key: Key) => number) => {
    const sums = new Float32Array(texts.length);
    for (const key of some) {
      const weight = weightOf(key);
      for (const at of holders.get(key) ?? []) sums[at] = (sums[at] ?? 0) + weight;
    }
    return sums;
  };

  // A text need only bear on one topic of a long turn, so its best topic counts for as much as the whole.
  const weightOf = (key: Key) => key.weight * rarityOf(key);
  const best = new Float32Array(texts.length);
  for (const topic of topics) {
    sumOver(topic, weightOf).forEach((sum, at) => {
      if (sum > (best[at] ?? 0)) best[at] = sum;
    });
  }
  const scores = sumOver(keys, weightOf).map((sum, at) => {
    const relativeLength = ((texts[at]?.terms.length ?? 0) * texts.length) / (length || 1);
    return (sum / Math.sqrt(topics.length) + (best[at] ?? 0)) / 2 / (0.75 + 0.25 * relativeLength);
  });

  const isSure = topics.some((topic) => {
    const telling = topic.filter((key) => key.isTelling);
    const isFound = (key: Key) => holders.get(key)?.length;
    if (telling.some((key) => key.isName && isFound(key))) return true;
    // A word that the story lacks may only be another way to say something. A name that it lacks is not.
    const whole = telling.reduce((sum, key) => sum + rarityOf(key) * (isFound(key) || key.isName ? 1 : 0.5), 0);
    const needed = Math.max(LEAST_WEIGHT, Math.min(0.3 * whole, AMPLE_WEIGHT));
    return sumOver(telling, rarityOf).some((sum) => sum >= needed);
  });
  return { scores, isSure };
}
