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

/** The places of the texts that bear on a turn, best first, by keywords and meaning together. */
export function rank(
  texts: readonly Searchable[],
  keywords: KeywordMatch,
  meaning: Meaning | undefined,
  { lateness, fromPrevious, fromNext }: Ranking,
): number[] {
  const nearness = Float32Array.from(texts, ({ text }) => {
    const vector = meaning?.of(text);
    return meaning && vector ? similarity(meaning.query, vector) : Number.NaN;
  });
  if (!keywords.isSure && !nearness.some((cosine) => cosine >= NEAR)) return [];

  const standard = standardise(nearness);
  const own = keywords.scores.map((score, at) => score / KEYWORD_UNIT + (meaning?.weight ?? 0) * (standard[at] ?? 0));
  const lent = (at: number) => Math.max(0, own[at] ?? 0);
  const scores = own.map((score, at) => score + fromPrevious * lent(at - 1) + fromNext * lent(at + 1));
  const least = LEAST_SHARE * scores.reduce((best, score) => Math.max(best, score), 0);
  const final = standardise(scores).map((score, at) => score + (lateness * at) / texts.length);
  const bears = (at: number) => (keywords.scores[at] ?? 0) > 0 || (nearness[at] ?? 0) >= UNRELATED;

  const places: number[] = [];
  scores.forEach((score, at) => {
    if (score >= least && (bears(at) || (fromPrevious > 0 && bears(at - 1)))) places.push(at);
  });
  return places.sort((a, b) => (final[b] ?? 0) - (final[a] ?? 0));
}

/** Each value in standard deviations from the mean. One that is not known counts as the mean. */
function standardise(values: Float32Array): Float32Array {
  const known = values.filter((value) => !Number.isNaN(value));
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
  const deviation = Math.sqrt(known.reduce((sum, value) => sum + (value - mean) ** 2, 0) / known.length);
  return values.map((value) => (value - mean) / deviation || 0);
}
