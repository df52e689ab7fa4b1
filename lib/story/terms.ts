import { stemmer as englishStem } from '@orama/stemmers/english';
import { stemmer as russianStem } from '@orama/stemmers/russian';
import { stopwords as english } from '@orama/stopwords/english';
import { stopwords as french } from '@orama/stopwords/french';
import { stopwords as russian } from '@orama/stopwords/russian';
import irregularVerbs from 'english-verbs-irregular/dist/verbs.json';

/** Hiragana, katakana, Han, and the other scripts whose words are not set apart: Thai, Lao and Hangul. */
const UNSPACED = ['\u3041-\u3096', '\u30a1-\u30fa\u30fc', '\u3005\u3400-\u9fff', '\u0e01-\u0eff\uac00-\ud7a3'];
const LETTERS = 'A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0300-\u0963\u0966-\u0dff\u10a0-\u10ff\u1e00-\u1fff';
const PAUSES = '[,;:!?"“”‘«»()*—–、。「」]+|--';
// Spelled-out ranges run several times faster than \p{L}, and this reads every character of a story.
const WORD = new RegExp(
  [`[${LETTERS}]+(?:['’][${LETTERS}]+)?`, ...UNSPACED.map((script) => `[${script}]+`), PAUSES].join('|'),
  'g',
);
const IS_PAUSE = new RegExp(`^(?:${PAUSES})`);
const IS_UNSPACED = new RegExp(`^[${UNSPACED.join('')}]`);

/** A story does not say what language it is in, so words that mean something in English stay. */
const ENGLISH_TOO = new Set(['son', 'ton', 'pour', 'sera', 'aura', 'ait']);
const GRAMMAR = new Set([...english, 'a', ...french.filter((word) => !ENGLISH_TOO.has(word)), ...russian]);

/** These would otherwise be dropped as grammar, or taken for forms of "rise" and "draw". */
const ALSO_NAMES = /^(?:Will|May|[Rr]ose|Drew|Ai)(?:['’]s)?$/;

const INFINITIVES = new Map(
  Object.entries(irregularVerbs).flatMap(([verb, forms]) => forms.flat().map((form) => [form, verb] as const)),
);

/** Endings that the English stemmer gets wrong or does not know. French plurals and a last "e" it takes as they are. */
const ENDINGS: [RegExp, string][] = [
  [/^([dlt])(?:ie[ds]|ying)$/, '$1ie'],
  [/^(|wo|.{4,})men$/, '$1man'],
  [/(?<=child)ren$/, ''],
  [/(?<=l|ie|ar)ves$/, 'f'],
  [/(?<=[nw]i)ves$/, 'fe'],
  [/(?<=.{3})(?:aient|aits?|èrent|ée?s?)$/, 'e'],
];

/** A word as it is written. Each is made once, since finding its stem is the slow part of reading a story. */
export interface Word {
  readonly lower: string;
  /** None for a word of grammar, and several for a run of a script without spaces. */
  readonly terms: readonly string[];
  /** It starts with a capital, or is in katakana. */
  readonly capital: boolean;
}

/** Stands among words for a mark that parts them, such as a comma or a quotation mark. */
export const PAUSE: Word = { lower: '', terms: [], capital: false };

const MAX_REMEMBERED = 200_000;
const remembered = new Map<string, Word>();

export function wordsOf(text: string): Word[] {
  return (text.match(WORD) ?? []).map((written) => remembered.get(written) ?? learn(written));
}

/** The search terms of a text, in order: its words without case, accents, endings or words of grammar. */
export function termsOf(text: string): string[] {
  return termsIn(wordsOf(text));
}

export function termsIn(words: readonly Word[]): string[] {
  const terms: string[] = [];
  for (const word of words) for (const term of word.terms) terms.push(term);
  return terms;
}

function learn(written: string): Word {
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const lower = written.normalize().toLowerCase().replace('’', "'").replaceAll('ё', 'е');
  const capital = /^(?:\p{Lu}['’]?\p{Lu}?\p{Ll}|[\u30a1-\u30fa].)/u.test(written);
  const word = IS_PAUSE.test(written) ? PAUSE : { lower, capital, terms: termsOfWord(written, lower) };
  remembered.set(written, word);
  return word;
}

function termsOfWord(written: string, lower: string): string[] {
  if (IS_UNSPACED.test(written)) return pieces(written);
  const bare = lower.replace(/'(?:s|d|ll|ve|re)$|^(?:[cdjlmnst]|\w*qu)'/, '');
  if (ALSO_NAMES.test(written)) return [bare];
  if (GRAMMAR.has(lower) || GRAMMAR.has(bare) || /^\D$/.test(bare)) return [];
  if (/^[а-я]/.test(bare)) return [russianStem(bare)];
  const regular = ENDINGS.reduce((form, [ending, plain]) => form.replace(ending, plain), bare);
  const plain = regular.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
  return plain ? [englishStem(INFINITIVES.get(plain) ?? plain)] : [];
}

/** Overlapping pieces find words without a dictionary. Hiragana is mostly grammar, so it takes three to count. */
function pieces(run: string): string[] {
  if (/^[\u30a1-\u30fc]/.test(run)) return [run];
  const size = /^[\u3041-\u3096]/.test(run) ? 3 : 2;
  if (run.length === 1 && size === 2) return [run];
  return Array.from({ length: run.length - size + 1 }, (_, at) => run.slice(at, at + size));
}
