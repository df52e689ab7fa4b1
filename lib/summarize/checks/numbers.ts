import { fold } from '../words';
import type { Evidence } from './evidence';

const VALUES = [...Array.from({ length: 20 }, (_, n) => n + 1), 30, 40, 50, 60, 70, 80, 90, 100, 1000, 1e6];

/** A pattern for each of `VALUES`, over folded words. */
const SPELLINGS: Record<string, RegExp[]> = {
  English:
    patterns(`one|first|once two|second|twice|both|pair|couple three|third four(th)? five|fifth six(th)? seven(th)?
    eighth? nine|ninth ten(th)?|decade eleven(th)? twelve|twelfth|dozens? thirteen(th)? fourteen(th)? fifteen(th)?
    sixteen(th)? seventeen(th)? eighteen(th)? nineteen(th)? twent(y|ieth|ies) thirt(y|ieth|ies) fort(y|ieth|ies)
    fift(y|ieth|ies) sixt(y|ieth|ies) sevent(y|ieth|ies) eight(y|ieth|ies) ninet(y|ieth|ies) hundred(th|s)?|century
    thousand(th|s)? million(th|s)?`),
  French:
    patterns(`une?|premiere? deux(ieme)? trois(ieme)? quatr(e|ieme) cinq(uieme)? six(ieme)? sept(ieme)? huit(ieme)?
    neu(f|vieme) dix(ieme)? onz(e|ieme) douz(e|ieme|aine) treiz(e|ieme) quatorz(e|ieme) quinz(e|ieme|aine) seiz(e|ieme)
    - - - vingt(s|ieme|aine)? trent(e|aine) quarant(e|aine) cinquant(e|aine) soixant(e|aine) - - - cent(s|aine)? mille
    millions?`),
  Russian: patterns(`од(ин|н[аоу].{0,2})|перв.{2,3} дв(а|е|ух|ум|умя|ое|оих)|втор.{2,3} тр(и|ех|ем|емя|ое|оих|ет.{2,4})
    четыр.{1,3}|четвер(о|т.{1,3}) пят(ь|и|ью|еро|ы.|о..?) шест(ь|и|ью|еро|ы.|о..?) сем(ь|и|еро)|седьм.+ вос(емь|ьм.{1,4})
    девят.{1,3} десят.{1,3} одиннадцат.+ двенадцат.+ тринадцат.+ четырнадцат.+ пятнадцат.+ шестнадцат.+ с[ео]мнадцат.+
    (восем|осьм)надцат.+ девятнадцат.+ двадцат.+ тридцат.+ сорок(а|ов.+)? пят[ьи]десят.* шест[ьи]десят.* сем[ьи]десят.*
    вос(емь|ьми)десят.* девяност.+ ст[оа]|сот(ня|ни|ню|ен) тысяч.* миллион.*`),
};
const KANJI = '〇一二三四五六七八九';
const KANJI_UNITS: Record<string, number> = { 十: 10, 百: 100, 千: 1000, 万: 10_000 };
const TOKEN = /\d+(?:[,. ]\d{3}(?!\d))*|[〇一二三四五六七八九十百千万]|[\p{sc=Latin}\p{sc=Cyrillic}]+|[^\s-]/gu;
/** A summary may count people or things up to here for itself, unless the source gives a lower count of them. */
const COUNTABLE = 5;

interface Figure {
  value: number;
  /** The values of the words that it is spelled with, and of each run of them from its start. */
  parts: number[];
  inDigits: boolean;
  /** The word after it: what is being counted. */
  of: string;
}

/** Makes a test for a number that the source has neither in digits nor in words. */
export function newNumberTest({ text, language, isEnglish }: Evidence): (sentence: string) => boolean {
  const spellings = SPELLINGS[language.name ?? 'English'];
  const figures = figuresIn(text, spellings);
  const known = new Set(figures.flatMap(({ value, parts }) => [value, ...parts]));
  // Where we cannot read spelled numbers, a small one in digits may well be in the source.
  const isRead = language.script === 'Han' || isEnglish || (language.name ?? '') in SPELLINGS;
  const unreadable = isRead ? 0 : 100;

  return (sentence) =>
    figuresIn(sentence, spellings).some(({ value, inDigits, of }) => {
      if (value <= Math.max(1, unreadable) || figures.some((figure) => figure.value === value)) return false;
      if (value <= COUNTABLE)
        return (
          /...s$/.test(of) && figures.some((figure) => figure.of === of && figure.value > 1 && figure.value < value)
        );
      // "Nine of them" may be told as "she and eight others".
      if (!inDigits && figures.some((figure) => Math.abs(figure.value - value) === 1)) return false;
      // A year that the story spells out: "nineteen eighty-four".
      if (value > 1000 && known.has(Math.floor(value / 100)) && known.has(value % 100)) return false;
      // Kanji numerals are also parts of ordinary words.
      return !known.has(value) && (inDigits || language.script !== 'Han');
    });
}

function figuresIn(text: string, spellings: readonly RegExp[] = []): Figure[] {
  const tokens = fold(text).match(TOKEN) ?? [];
  const figures: Figure[] = [];
  let run: number[] = [];
  let inDigits = false;
  const close = (of: string) => {
    const totals = run.map((_, index) => total(run.slice(0, index + 1)));
    if (run.length > 0) figures.push({ value: total(run), parts: [...run, ...totals], inDigits, of });
    run = [];
    inDigits = false;
  };

  for (const token of [...tokens, '']) {
    const digits = /^\d/.test(token);
    const value = digits ? Number(token.replace(/\D/g, '')) : spelledValue(token, spellings);
    const last = run.at(-1) ?? 0;
    if (value === undefined) {
      const joins = (token === 'and' && last >= 100) || (token === 'et' && last >= 20);
      if (!joins) close(token);
      continue;
    }
    const scales = value >= 100 || (last === 4 && value === 20) || (token === '十' && last < 10);
    if (digits || !(scales || (last >= 10 && last % 10 === 0 && value < last && !inDigits))) close(token);
    run.push(value);
    inDigits ||= digits;
  }
  return figures;
}

function spelledValue(word: string, spellings: readonly RegExp[]): number | undefined {
  if (word.length === 1 && KANJI.includes(word)) return KANJI.indexOf(word);
  return word.length === 1 ? KANJI_UNITS[word] : VALUES[spellings.findIndex((pattern) => pattern.test(word))];
}

/** A larger value multiplies the smaller ones before it, and anything else adds: two hundred and five thousand. */
function total(run: readonly number[]): number {
  const groups: number[] = [];
  for (const value of run) {
    let smaller = 0;
    while ((groups.at(-1) ?? value) < value) smaller += groups.pop() ?? 0;
    groups.push((smaller || 1) * value);
  }
  return groups.reduce((sum, group) => sum + group, 0);
}

function patterns(list: string): RegExp[] {
  return list.split(/\s+/).map((spelling) => new RegExp(`^(?:${spelling})$`));
}
