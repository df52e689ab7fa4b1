const ROMAN = /^(?=[clxvi])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/;
const ROMAN_DIGITS: Record<string, number> = { i: 1, v: 5, x: 10, l: 50, c: 100 };
const KANJI_DIGITS = '〇一二三四五六七八九';
const KANJI_UNITS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** Cardinals and ordinals in English, French and Russian, by value. */
const WORDS = Object.entries({
  1: 'one|first|une?|unième|premi(?:er|ère)|один|перв(?:ая|ый|ое)',
  2: 'two|second|deux(?:ième)?|seconde|два|втор(?:ая|ой|ое)',
  3: 'three|third|trois(?:ième)?|три|трет(?:ья|ий|ье)',
  4: 'four(?:th)?|quatr(?:e|ième)|четыре|четв[её]рт..',
  5: 'five|fifth|cinq(?:uième)?|пят(?:ь|..)',
  6: 'six(?:th|ième)?|шест(?:ь|..)',
  7: 'seven(?:th)?|sept(?:ième)?|семь|седьм..',
  8: 'eighth?|huit(?:ième)?|восемь|восьм..',
  9: 'nine|ninth|neuf|neuvième|девят(?:ь|..)',
  10: 'ten(?:th)?|dix(?:ième)?|десят(?:ь|..)',
  11: 'eleven(?:th)?|onz(?:e|ième)|одиннадцат..?',
  12: 'twelve|twelfth|douz(?:e|ième)|двенадцат..?',
  13: 'thirteen(?:th)?|treiz(?:e|ième)|тринадцат..?',
  14: 'fourteen(?:th)?|quatorz(?:e|ième)|четырнадцат..?',
  15: 'fifteen(?:th)?|quinz(?:e|ième)|пятнадцат..?',
  16: 'sixteen(?:th)?|seiz(?:e|ième)|шестнадцат..?',
  17: 'seventeen(?:th)?|семнадцат..?',
  18: 'eighteen(?:th)?|восемнадцат..?',
  19: 'nineteen(?:th)?|девятнадцат..?',
  20: 'twent(?:y|ieth)|vingt(?:ième)?|двадцат..?',
  30: 'thirt(?:y|ieth)|trent(?:e|ième)|тридцат..?',
  40: 'fort(?:y|ieth)|quarant(?:e|ième)|сорок(?:ов..)?',
  50: 'fift(?:y|ieth)|cinquant(?:e|ième)|пят[ьи]десят(?:..)?',
  60: 'sixt(?:y|ieth)|soixant(?:e|ième)|шест[ьи]десят(?:..)?',
  70: 'sevent(?:y|ieth)',
  80: 'eight(?:y|ieth)',
  90: 'ninet(?:y|ieth)',
}).map(([value, spellings]) => ({ value: Number(value), pattern: new RegExp(`^(?:${spellings})$`) }));
/** Nearly every word that is asked about is no number, which one test can tell. */
const ANY_WORD = new RegExp(WORDS.map(({ pattern }) => pattern.source).join('|'));

export interface Numeral {
  value: number;
  style: 'digits' | 'roman' | 'kanji' | 'words';
  /** The text after it. */
  rest: string;
}

/** The number that a text starts with: 12, XII, 十二 or twelve. */
export function leadingNumeral(text: string): Numeral | undefined {
  const first = /^(?:\d{1,4}(?!\d)|[〇一二三四五六七八九十百千]+|\p{L}+)/u.exec(text)?.[0];
  if (!first) return undefined;
  const word = first.toLowerCase();
  const rest = text.slice(first.length);
  if (/^\d/.test(word)) return { value: Number(word), style: 'digits', rest };
  if (/^[〇一二三四五六七八九十百千]/.test(word)) return { value: fromKanji(word), style: 'kanji', rest };
  if (ROMAN.test(word)) return { value: fromRoman(word), style: 'roman', rest };
  const value = fromWord(word);
  if (!value) return undefined;
  const [joined = '', unitWord = ''] = /^[- ](?:et[- ])?(\p{L}+)/iu.exec(rest) ?? [];
  const unit = value % 10 === 0 ? fromWord(unitWord.toLowerCase()) : undefined;
  return { value: value + (unit ?? 0), style: 'words', rest: unit ? rest.slice(joined.length) : rest };
}

function fromWord(word: string): number | undefined {
  return ANY_WORD.test(word) ? WORDS.find(({ pattern }) => pattern.test(word))?.value : undefined;
}

function fromRoman(word: string): number {
  const digits = [...word].map((letter) => ROMAN_DIGITS[letter] ?? 0);
  return digits.reduce((sum, digit, index) => sum + (digit < (digits[index + 1] ?? 0) ? -digit : digit), 0);
}

function fromKanji(word: string): number {
  let total = 0;
  let digits = 0;
  for (const character of word) {
    const unit = KANJI_UNITS[character];
    if (unit) total += (digits || 1) * unit;
    digits = unit ? 0 : digits * 10 + KANJI_DIGITS.indexOf(character);
  }
  return total + digits;
}
