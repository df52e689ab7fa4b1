/** Who a sentence is about, as far as its own words tell. */
import { PAUSE, type Word } from './terms';
import { PEOPLE, SLIGHT } from './word-kinds';

const PRONOUNS = new Set(
  "he she they him his her them their he's she's he'd she'd they're they'd he'll she'll il ils elle elles qu'il qu'elle он она они его ее её ему ей 彼 彼女".split(
    ' ',
  ),
);
const OPENER =
  /^(?:\p{L}{3,}(?:ly|ing|ment)|inside|outside|behind|beyond|besides?|despite|without|within|since|although|meanwhile|later|next|last|first|today|tonight|yesterday|tomorrow|sometimes|often|instead|thus|therefore|every|another|together|alone|near|afterwards?|whenever|whatever)$/iu;
/** No name is followed at once by one of these, as in "Startled, she ran". */
const AFTER_OPENER = /^(?:s?he|they|it|i|we|you|the|an?|his|her|their|my|of|by|later|il|elle|он[аи]?|я)$/i;
const UNNAMED_TAG = /[,?!]["'”’] (?:s?he \p{Ll}|said s?he\b)/u;
/** How many sentences back a reader still knows who "he" is. */
const REACH = 5;
const MOST_ANTECEDENTS = 3;

/** Whether a sentence names someone before any "he" or "she", leans on an earlier sentence, or has nobody in it. */
export type Reference = 'names' | 'leans' | 'nobody';

export interface Worded {
  readonly text: string;
  readonly words: readonly Word[];
  /** It is in quotation marks, at least at first. */
  readonly spoken: boolean;
}

export function referenceOf({ text, words, spoken }: Worded): Reference {
  if (spoken && UNNAMED_TAG.test(text)) return 'leans';
  let isFirst = true;
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (!word || word === PAUSE) continue;
    // French "il y a" and "il faut" are nobody.
    if (PRONOUNS.has(word.lower) && !/^(?:y|faut|fallait)$/.test(words[at + 1]?.lower ?? '')) return 'leans';
    const term = word.terms[0];
    if (term && !SLIGHT.has(term)) {
      const next = words[at + 1] === PAUSE ? words[at + 2] : words[at + 1];
      if (PEOPLE.has(term) || (word.capital && (!isFirst || isSubject(word.lower, next?.lower)))) return 'names';
    }
    isFirst = false;
  }
  return 'nobody';
}

/** Whether the capital of a sentence's first word may be a name's. */
export function isSubject(first: string, second = ''): boolean {
  return !OPENER.test(first) && !AFTER_OPENER.test(second);
}

/** Whether the word at `at` has a capital where only a name would, or is in katakana. */
function isNameAt(words: readonly Word[], at: number): boolean {
  const word = words[at];
  return word?.capital === true && (word.lower >= '\u30a1' || (at > 0 && words[at - 1] !== PAUSE));
}

export function nameTerms(words: readonly Word[]): string[] {
  return words.flatMap((word, at) => (isNameAt(words, at) ? word.terms : []));
}

export function mentionsSomeone(words: readonly Word[]): boolean {
  return words.some(({ terms: [term] }, at) => term !== undefined && (PEOPLE.has(term) || isNameAt(words, at)));
}

/**
 * The place of a sentence, then of those that a reader needs to know whom it speaks of or who says it, nearest first.
 * Nothing, if it leans on a sentence that is out of reach. `cue` counts back to the sentence that names its speaker,
 * and no sentence before `start` is looked at.
 */
export function withAntecedents(
  sentences: readonly (Worded & { readonly cue: number })[],
  at: number,
  start = 0,
): number[] | undefined {
  const places = [at];
  for (let place = at; places.length <= MOST_ANTECEDENTS + 1; places.push(place)) {
    const sentence = sentences[place];
    if (!sentence || (!sentence.cue && referenceOf(sentence) !== 'leans')) return places;
    const earlier = (back: number) => (place - back < start ? undefined : sentences[place - back]);
    const steps = sentence.cue || stepsToAntecedent(sentence, earlier);
    if (!steps || !earlier(steps)) return undefined;
    place -= steps;
  }
  return undefined;
}

/**
 * The sentence that says who the "he" of a later one is: the nearest that names anyone, as a reader would take it.
 * `earlier(1)` is the sentence just before. Returns how far back it is, or nothing if it is out of reach.
 */
function stepsToAntecedent(leaning: Worded, earlier: (steps: number) => Worded | undefined): number | undefined {
  for (let steps = 1; steps <= REACH; steps++) {
    const sentence = earlier(steps);
    if (!sentence) return undefined;
    // Narration does not go on about someone who was only spoken of, unless a speech tag names them too.
    const isOnlySpeech = sentence.spoken && !/["”’'] \p{L}/u.test(sentence.text);
    if (isOnlySpeech && (!leaning.spoken || sentence.words.length < 5)) continue;
    const reference = referenceOf(sentence);
    // One that leans and brings in somebody new may be whom the pronoun means, so it cannot be passed over.
    if (reference === 'names' || (reference === 'leans' && mentionsSomeone(sentence.words))) return steps;
  }
  return undefined;
}
