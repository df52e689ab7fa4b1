import { fold, wordSet } from '../words';
import type { Evidence } from './evidence';

const CAPITALISED = /(?<![\p{L}\p{M}])\p{Lu}[\p{L}\p{M}]+/gu;
/** Japanese has no capitals, but writes foreign names in katakana, and follows others with a title. */
const JAPANESE_NAME = /[\p{sc=Katakana}ー]{2,}(?=は|が|と|さん|君|様)|\p{sc=Han}{2}(?=さん|氏)/gu;
/** What may stand before a word that has its capital only because it comes first. */
const OPENING = /(?:^|[:.!?…]\s|["“‘«„(—–*]|(?:^|\s)')[^\p{L}\p{N}]*$/u;

/** Capitalised, but nobody's name. The story may have them abbreviated, or not at all. */
const TITLES = wordSet(
  'mr mrs ms dr st mme mlle sir lady lord king queen captain doctor professor narrator god ai tv ok lieutenant colonel sergeant corporal general commander reverend saint mount mister miss madame mademoiselle monsieur',
);
/** Languages that leave a name as it is, whatever its place in the sentence. */
const UNINFLECTED = new Set(['English', 'French', 'Spanish', 'Italian', 'Portuguese', 'Dutch']);
const DERIVED = /(?:ians?|ans?|ish|ese|ites?|m[ae]n|iens?|iennes?|aise?s?|oise?s?)$/;

/** English words that open a sentence and are followed by a verb, just as a name is. */
const SUBJECTS = wordSet(`he she it they we you this that these those there here who what which whoever one two three
  four five six seven eight nine ten both each all some many most few several none neither either another other such
  everyone everybody someone somebody nobody anyone the an his her its their our my your no and but yet so then now
  soon later still once when while though although if as after before since until unless despite with without in on at by
  for from to of two next first last also thus hence even only never often again however meanwhile instead afterward
  together much more little half people men women children folk police family time night day dawn dusk morning evening
  winter spring summer autumn rain snow fire smoke water food money work word talk help hope fear panic grief guilt
  doubt love trust anger hunger thirst pain death life war peace trouble danger silence blood fog wind fever sleep luck
  fate power evidence gunfire laughter rescue escape contact survival suspicion disaster tragedy conflict order light
  left sent found caught held given taken kept lost told made`);
const ORDINARY_ENDING = /(?:ly|ing|ed|[^aeiu]s|[^l]es|tion|sion|ment|ity|ship|ance|ence|ure|ful|ive|able)$/;
const VERB =
  /^(?:['’]s)? (?:\p{Ll}+ed|\p{Ll}+s (?:the|an?|his|her|to|that|\p{Lu}\p{L}+)|is|was|has|had|did|said|told|took|gave|came|went|met|saw|found|left|fled|stole|made|kept|led|won|lost|hid|ran|fell|drew|slew|shot|brought|fought|sent|sold|broke|swore|wrote|rode|became|began|then|and \p{Lu}\p{L}+)\b/u;

/** Whether a sentence names someone or somewhere that the source does not. `reply` is all that it came with. */
export function hasNewName(sentence: string, reply: readonly string[], evidence: Evidence): boolean {
  const language = evidence.language.name;
  if (language === 'Japanese')
    return (sentence.match(JAPANESE_NAME) ?? []).some((name) => !evidence.text.includes(name));
  // Every German noun has a capital, so a synonym would pass for a name.
  if (language === 'German') return false;

  return capitalised(sentence).some(({ word, opens, rest }) => {
    if (isKnown(fold(word), evidence)) return false;
    if (!opens) return true;
    if (reply.flatMap(capitalised).some((other) => other.word === word && !other.opens)) return true;
    return evidence.isEnglish && VERB.test(rest) && !SUBJECTS.has(fold(word)) && !ORDINARY_ENDING.test(word);
  });
}

function capitalised(sentence: string): { word: string; opens: boolean; rest: string }[] {
  return [...sentence.matchAll(CAPITALISED)].map(({ 0: word, index }) => {
    const before = sentence.slice(0, index);
    const opens = OPENING.test(before) && !/\b(?:Mrs?|Ms|Dr|St)\. $/.test(before);
    return { word, opens, rest: sentence.slice(index + word.length) };
  });
}

function isKnown(word: string, { words, language }: Evidence): boolean {
  if (
    TITLES.has(word) ||
    [word, `${word}s`, word.replace(/s$/, ''), word.replace(/es$/, '')].some((form) => words.has(form))
  ) {
    return true;
  }
  const inflects = language.name ? !UNINFLECTED.has(language.name) : language.script !== 'Latin';
  for (const known of words) {
    // "Mars" gives "Martian" and "Пётр" gives "Петру", but "Mara" does not give "Marcus".
    const derived = DERIVED.test(word) || DERIVED.test(known);
    if (!derived && !inflects) continue;
    const [a, b] = derived ? [word.replace(DERIVED, ''), known.replace(DERIVED, '')] : [word, known];
    const stem = Math.max(3, Math.max(a.length, b.length) - (derived ? 2 : 3));
    if (a.length >= stem && b.startsWith(a.slice(0, stem))) return true;
  }
  return false;
}
