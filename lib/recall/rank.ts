import { similarity, type Vector } from '../embeddings/vector';
import type { KeywordMatch, Searchable } from './keywords';

/** What the turn means, and what each text does, as far as they have been embedded. */
export interface Meaning {
  query: Vector;
  /** Under 1 when it is only that of the text before the turn. */
  weight: number;
  of(text: string): Vector | undefined;
}

export interface Ranking {
  /** How much the last text is favoured over the first, in standard deviations of the scores. */
  lateness: number;
  /** How much of their scores the texts before and after lend to a text. */
  fromPrevious: number;
  fromNext: number;
}

/** This much keyword weight, about that of one rare word, counts as a standard deviation of similarity. */
const KEYWORD_UNIT = 3;
/** A text this near to the turn is about the same thing. One under the other bound has nothing to do with it. */
const NEAR = 0.33;
const UNRELATED = 0.2;
/** A match must have this share of the best one's score. Tokens are left unspent rather than given to the rest. */
const LEAST_SHARE = 0.25;
/** More than the largest budget holds. It bounds the work where most matches are said already, or outdated. */
const MOST_FOUND = 300;

/** NaN for a text that has no vector yet. It is kept, so that it can be worked out ahead of a send. */
export function nearnessOf(own: Searchable, { query, of }: Meaning): number {
  if (own.comparedWith !== query) {
    own.vector ??= of(own.text);
    if (!own.vector) return Number.NaN;
    own.nearness = similarity(query, own.vector);
    own.comparedWith = query;
  }
  return own.nearness ?? Number.NaN;
}

/** The places of the texts that bear on a turn, best first, by keywords and meaning together. */
export function rank(
  texts: readonly Searchable[],
  keywords: KeywordMatch,
  meaning: Meaning | undefined,
  { lateness, fromPrevious, fromNext }: Ranking,
): number[] {
  // These loops run over a whole novel in a send, where typed arrays' own methods are several times slower.
  const count = texts.length;
  const nearness = new Float32Array(count).fill(Number.NaN);
  let isSure = keywords.isSure;
  for (let at = 0; meaning && at < count; at++) {
    nearness[at] = nearnessOf(texts[at] as Searchable, meaning);
    isSure ||= (nearness[at] ?? 0) >= NEAR;
  }
  if (!isSure) return [];

  const own = standardised(nearness);
  for (let at = 0; at < count; at++) {
    own[at] = (meaning?.weight ?? 0) * (own[at] ?? 0) + (keywords.scores[at] ?? 0) / KEYWORD_UNIT;
  }
  const lent = (at: number) => (at >= 0 && at < count ? Math.max(0, own[at] ?? 0) : 0);
  const scores = new Float32Array(count);
  let best = 0;
  for (let at = 0; at < count; at++) {
    scores[at] = (own[at] ?? 0) + fromPrevious * lent(at - 1) + fromNext * lent(at + 1);
    best = Math.max(best, scores[at] ?? 0);
  }

  const standard = standardised(scores);
  const bears = (at: number) => (keywords.scores[at] ?? 0) > 0 || (nearness[at] ?? 0) >= UNRELATED;
  const found: { at: number; score: number }[] = [];
  for (let at = 0; at < count; at++) {
    if ((scores[at] ?? 0) < LEAST_SHARE * best || !(bears(at) || (fromPrevious > 0 && bears(at - 1)))) continue;
    found.push({ at, score: (standard[at] ?? 0) + (lateness * at) / count });
  }
  const least = Float64Array.from(found, ({ score }) => score)
    .sort()
    .at(-MOST_FOUND);
  return found
    .filter(({ score }) => least === undefined || score >= least)
    .sort((a, b) => b.score - a.score)
    .map(({ at }) => at);
}

/** Each value in standard deviations from the mean. One that is not known counts as the mean. */
function standardised(values: Float32Array): Float32Array {
  let [known, sum, squares] = [0, 0, 0];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    known++;
    sum += value;
    squares += value * value;
  }
  const mean = sum / known;
  const deviation = Math.sqrt(squares / known - mean * mean);
  const standard = new Float32Array(values.length);
  for (let at = 0; deviation > 0 && at < values.length; at++)
    standard[at] = ((values[at] ?? 0) - mean) / deviation || 0;
  return standard;
}
