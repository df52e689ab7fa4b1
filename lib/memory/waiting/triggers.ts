import { termsOf } from '../../story/terms';

/** Each character of these scripts counts as a word, so a trigger in them is found anywhere in a run. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const KATAKANA = String.raw`\u30a1-\u30fa\u30fc`;
const WORD = new RegExp(
  String.raw`[${UNSPACED}]|[${KATAKANA}]+|(?:(?![${UNSPACED}${KATAKANA}])[\p{L}\p{N}\p{M}])+|\p{Extended_Pictographic}|[.!?\n]`,
  'gu',
);

/** Only plurals are made. A stemmer would take "Rose" for "rise", and "general" for "generous". */
const PLURALS: [RegExp, string][] = [
  [/(?<=[a-z]{2})$/, 's'],
  [/(?<=[a-z](?:[sxzo]|[cs]h))$/, 'es'],
  [/(?<=[^aeiou])y$/, 'ies'],
  [/fe?$/, 'ves'],
  [/man$/, 'men'],
  [/(?<=child)$/, 'ren'],
  [/(?<=au|eu)$/, 'x'],
];

/** Without case, accents or a possessive's ending. The end of a sentence stays, so that no phrase is found across it. */
function wordsIn(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/(?<=[a-z])[\u0300-\u036f]+/gi, '')
    .normalize()
    .toLowerCase()
    .replace(/['’]s\b|(?<=n)['’](?=t\b)|(?<=\b(?:mrs?|ms|dr|st))\./g, '');
  return (plain.match(WORD) ?? []).map((word) => (/^[а-яё]/.test(word) && termsOf(word)[0]) || word);
}

interface Form {
  last: string;
  spaced: string;
}

/** A word or phrase that a note waits for. */
export interface Phrase {
  /** The same for two that differ only in how they are written. */
  key: string;
  forms: Form[];
}

export function phraseOf(text: string): Phrase {
  const key = wordsIn(text.replace(/[.!?\s]+$/, '')).join(' ');
  const plurals = PLURALS.flatMap(([ending, plural]) => (ending.test(key) ? key.replace(ending, plural) : []));
  return {
    key,
    forms: [key, ...plurals].map((form) => ({ last: form.slice(form.lastIndexOf(' ') + 1), spaced: ` ${form} ` })),
  };
}

/** Reads a text once, and then says of any number of phrases whether it has them. */
export function mentionsIn(text: string): { words: ReadonlySet<string>; has(phrase: Phrase): boolean } {
  const words = wordsIn(text);
  const [present, spaced] = [new Set(words), ` ${words.join(' ')} `];
  return {
    words: present,
    has: ({ forms }) => forms.some((form) => present.has(form.last) && spaced.includes(form.spaced)),
  };
}

/** Triggers as the writer types them, with commas between. */
export function splitTriggers(typed: string): string[] {
  return [...new Set(typed.split(/[,、，\n]/).flatMap((trigger) => trigger.trim() || []))];
}
