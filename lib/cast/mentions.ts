/** The names in a stretch of story, with the signs that each is a person's. */

import { isSubject } from '../story/actors';
import type { Passage } from '../story/passage';
import { SAYS } from '../story/speech';
import { speakerOf } from '../story/statements';
import { termsOf } from '../story/terms';
import { SLIGHT } from '../story/word-kinds';

export interface Tally {
  mentions: number;
  /** Mentions with a capital in mid-sentence, where only a name has one. */
  certain: number;
  /** It speaks, acts, is called to or has a title. */
  asPerson: number;
  /** It follows "in", "at" or "the". */
  asPlace: number;
  /** Passages that carry it as their speaker. */
  speaks: number;
}

export type Tallies = ReadonlyMap<string, Tally>;

const WORD = "(?:[DO]['’]|Ma?c)?\\p{Lu}\\p{Ll}+(?:-\\p{L}\\p{Ll}+)?";
const CASED = `(?<![\\p{L}'’])(?:(?:Mrs?|Ms|Dr|St|Mme|M)\\. )?${WORD}(?: ${WORD}){0,3}`;
/** Japanese has no capitals: a name is known by the honorific after it, or by being in katakana and acting. */
const JAPANESE = '[\\u30a1-\\u30fc・]{2,}|[\\u4e00-\\u9fff]{2,4}(?=さん|くん|君|ちゃん|先生)';
const NAME = new RegExp(`${CASED}|${JAPANESE}`, 'gu');

export const TITLE =
  /^(?:Mrs?|Ms|Miss|Dr|Mme|M|Sir|Lord|Lady|Madame?|Monsieur|Master|King|Queen|Prince|Princess|Count|Countess|Captain|Colonel|General|Professor|Doctor|Uncle|Aunt|Father|Sister|Brother)\.? /;
const SPEAKS_BEFORE = new RegExp(
  `(?:\\b${SAYS}(?: the)?|\\b(?:dit|répondit|demanda|s'écria)|(?:сказал|отвечал|спросил)а?) $`,
);
const ACTS_AFTER = new RegExp(
  `^(?: (?:${SAYS}|[a-z]{3,}ed|took|went|came|knew|saw|felt|thought|gave|told|hid|stole|smiles|nods|looks|[а-я]{3,}ла?)(?![a-zа-я])|さん|くん|君|ちゃん|様|先生|殿|[はが].{0,12}[言云]っ)`,
);
const PLACE_BEFORE = /(?:^|[ "“])(?:[Tt]he|[Ii]n|into|[Aa]t|near|from|an?|à|en|de|в|из|на) $/;
const NOT_A_NAME = /^(?:\w+day|January|February|July|September|October|November|December|God|Christmas|Chapter)$/;

export function tallyPassage(passage: Passage): Tallies {
  const tallies = new Map<string, Tally>();
  const { text } = passage;
  const speaker = speakerOf(passage);
  if (speaker) addTally(tallies, speaker, { mentions: 1, certain: 0, asPerson: 0, asPlace: 0, speaks: 1 });
  for (const { 0: match, index } of text.matchAll(NAME)) {
    const before = text.slice(Math.max(0, index - 12), index);
    const after = text.slice(index + match.length, index + match.length + 16);
    const inMidSentence = /[\p{Ll},;] $/u.test(before) || match >= '\u3000';
    const name = inMidSentence ? match : withoutOpener(match, after);
    if (!name || NOT_A_NAME.test(name) || (index === 0 && after.startsWith(':')) || isGrammar(name)) continue;
    const speaks = SPEAKS_BEFORE.test(before);
    const asPlace = name === match && !speaks && PLACE_BEFORE.test(before) && !TITLE.test(name);
    const isCalled = before.endsWith(', ') && /^[.!?]["'”’]/.test(after);
    const asPerson = TITLE.test(name) || isCalled || speaks || (!asPlace && ACTS_AFTER.test(after));
    const certain = inMidSentence || name !== match || TITLE.test(name);
    addTally(tallies, name, { mentions: 1, certain: +certain, asPerson: +asPerson, asPlace: +asPlace, speaks: 0 });
  }
  return tallies;
}

/** With `times` at -1, takes away what was added before. */
export function addTally(tallies: Map<string, Tally>, name: string, more: Tally, times = 1): void {
  const tally = tallies.get(name);
  if (!tally) {
    tallies.set(name, { ...more });
    return;
  }
  tally.mentions += times * more.mentions;
  tally.certain += times * more.certain;
  tally.asPerson += times * more.asPerson;
  tally.asPlace += times * more.asPlace;
  tally.speaks += times * more.speaks;
  if (tally.mentions === 0) tallies.delete(name);
}

/** Any word has a capital at the start of a sentence: "Then Mara left." */
function withoutOpener(match: string, after: string): string {
  const [first = '', ...rest] = match.split(' ');
  const next = rest[0] ?? /^,? ([\p{L}]+)/u.exec(after)?.[1];
  const mayBeName = TITLE.test(match) || (!isGrammar(first) && isSubject(first, next));
  return mayBeName ? match : rest.join(' ');
}

function isGrammar(name: string): boolean {
  return termsOf(name).every((term) => SLIGHT.has(term));
}
