/** Who a sentence is about, as far as its own words tell. */
import { termsOfWord, wordsOf } from './terms';
import { PEOPLE, SLIGHT } from './word-kinds';

const PRONOUN = /^(?:s?he|they|him|his|her|them|their|ils?|elles?|он[аи]?|е[её]|его|ему|彼女?)(?:['’]|$)/i;
const OPENER =
  /^(?:\p{L}+(?:ly|ing|ment)|inside|outside|behind|beyond|beside|besides|despite|without|within|since|although|meanwhile|later|next|last|first|today|tonight|yesterday|tomorrow|sometimes|often|instead|thus|therefore|every|another|together|alone|near|afterwards?|whenever|whatever|puis|alors|quand|si|après|cependant|enfin|or)$/iu;
/** No name is followed at once by one of these, as in "Startled, she ran". */
const AFTER_OPENER = /^(?:s?he|they|it|i|we|you|the|an?|his|her|their|my|of|by|later|il|elle|он[аи]?|я)$/i;
const UNNAMED_TAG = /[,?!]["'”’] (?:s?he \p{Ll}|said s?he\b)/u;
const CAPITALISED = /(?<=[\p{Ll},;] |[rs]\. )\p{Lu}\p{Ll}+|[\u30a1-\u30fa][\u30a1-\u30fc]+/gu;

/** Whether a sentence names someone before any "he" or "she", leans on an earlier sentence, or has nobody in it. */
export type Footing = 'names' | 'leans' | 'nobody';

export function footingOf(text: string): Footing {
  if (UNNAMED_TAG.test(text)) return 'leans';
  const words = wordsOf(text);
  for (const [at, word] of words.entries()) {
    if (word.length < 8 && PRONOUN.test(word)) {
      // "His sister" still leans, but French "il y a" and "il faut" are nobody.
      if (!/^(?:y|faut|fallait)$/.test(words[at + 1] ?? '')) return 'leans';
    }
    const [term] = termsOfWord(word);
    if (!term || SLIGHT.has(term)) continue;
    if (PEOPLE.has(term)) return 'names';
    if (/^[\p{Lu}\u30a1-\u30fa]/u.test(word) && (at > 0 || isSubject(word, words[1]))) return 'names';
  }
  return 'nobody';
}

/** Whether the capital of a sentence's first word may be a name's. */
export function isSubject(first: string, second = ''): boolean {
  return !OPENER.test(first) && !AFTER_OPENER.test(second);
}

/** The terms of the words that have a capital where only a name would, or are in katakana. */
export function nameTerms(text: string): string[] {
  return (text.match(CAPITALISED) ?? []).flatMap(termsOfWord);
}

const REACH = 5;

/**
 * The sentence that says who the "he" of a later one is: the nearest that names anyone, as a reader would take it.
 * `earlier(1)` is the sentence just before. Returns how far back it is, or nothing if it is out of reach.
 */
export function stepsToAntecedent(earlier: (steps: number) => string | undefined): number | undefined {
  for (let steps = 1; steps <= REACH; steps++) {
    const text = earlier(steps);
    if (text === undefined) return undefined;
    const footing = footingOf(text);
    // One that leans and brings in somebody new may be whom the pronoun means, so it cannot be passed over.
    if (footing === 'names' || (footing === 'leans' && mentionsSomeone(text))) return steps;
  }
  return undefined;
}

export function mentionsSomeone(text: string): boolean {
  return nameTerms(text).length > 0 || wordsOf(text).some((word) => PEOPLE.has(termsOfWord(word)[0] ?? ''));
}
