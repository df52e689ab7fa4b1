import { leadingNumeral } from './numerals';

/** What one line says about a story's structure, without looking at its neighbours. */
export interface Heading {
  title: string;
  number?: number;
  /**
   * Set when the line could as well be an answer or an item in a list, such as "7" or "Day 3".
   * It then counts only in sequence with other lines of the same series.
   */
  series?: string;
  /** It says something that the story may need, such as a date. */
  informative?: boolean;
}

const LONGEST_MARKER = 200;
const SPEECH = /^["'“‘«「『]/;
const DIVISION =
  /^(?:chapter|chap\.|ch\.|book|part|volume|act|episode|stave|canto|chapitre|livre|partie|tome|глава|часть|книга|том|kapitel|cap[ií]tulo|capitolo)(?!\p{L})\s*(?:the\s+|#)?/iu;
const DIVISION_AFTER_NUMBER = /^\s+(?:chapter|book|part|epilogue|partie|chapitre|глава|часть)(?!\p{L})/iu;
const UNNUMBERED =
  /^(?:prologue|[eé]pilogue|interlude|пролог|эпилог|プロローグ|エピローグ|序章|終章|最終章|(?:chapter (?:the )?|chapitre |глава )(?:last|dernier|последняя))(?!\p{L})/iu;
const JAPANESE = /^第\s*([^\s章話部幕回巻]{1,6})\s*[章話部幕回巻](?:$|[\s:.「『【(―—-])/u;
const SENTENCE_END = /[.!?…。！？؟।][\p{Pe}\p{Pf}\p{Pi}"'*_\s]{0,6}$|["”»」』*]$/u;

export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.slice(-8));
}

/** Capitalised as titles are, which sentences are not. */
export function looksLikeTitle(text: string): boolean {
  const words = text.match(/\p{L}[\p{L}'’]{3,}/gu) ?? [];
  const lower = words.filter((word) => /^\p{Ll}/u.test(word));
  return !/^\P{L}*\p{Ll}|[、。]/u.test(text) && lower.length * 3 <= words.length;
}

/** Tests lines against a break token. Spacing and case never matter, nor does the length of a row. */
export function breakMatcher(token: string): (line: string) => boolean {
  const wanted = squeeze(token);
  const [mark = ''] = wanted;
  const isRow = (text: string) => text.replaceAll(mark, '') === '';
  const anyLength = wanted.length >= 3 && isRow(wanted);
  const isWordless = !/\p{L}/u.test(wanted);
  return (line) => {
    if (line.length > LONGEST_MARKER || (isWordless && /[a-zа-я]/.test(line))) return false;
    const found = squeeze(line);
    return found !== '' && (found === wanted || (anyLength && found.length >= 3 && isRow(found)));
  };
}

function squeeze(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\s|\\(?=\p{P})/gu, '')
    .replace(/[∗⁎✱✳]/g, '*')
    .replaceAll('⁂', '***')
    .toLowerCase();
}

/** A line with no words: a break row under some token, or an ornament. */
export function isSymbolRow(line: string): boolean {
  return line.length <= LONGEST_MARKER && /^[^\p{L}\p{N}]+$/u.test(line);
}

export function readHeading(line: string): Heading | undefined {
  if (line.length > LONGEST_MARKER || SPEECH.test(line)) return undefined;
  const marked = /^#{1,6}\s+(.*[\p{L}\p{N}].*?)[\s#]*$/u.exec(line)?.[1];
  const title = (marked ?? line).replace(/^[*_=[【\s]+|[*_=\]】\s]+$/g, '');
  const plain = title.normalize('NFKC');
  const named = namedHeading(plain);
  if (named) return { title, ...named };
  if (marked) return { title, number: leadingNumeral(plain)?.value };
  const counted = countedHeading(plain);
  return counted && { title, ...counted };
}

/** "Chapter 3", "Première partie", "第三章" or "Epilogue", each with or without a title. */
function namedHeading(line: string): Omit<Heading, 'title'> | undefined {
  const japanese = leadingNumeral(JAPANESE.exec(line)?.[1] ?? '');
  if (japanese) return line.endsWith('。') ? undefined : { number: japanese.value };
  const unnumbered = UNNUMBERED.exec(line)?.[0];
  if (unnumbered) return isSubtitle(line.slice(unnumbered.length)) ? {} : undefined;
  const division = DIVISION.exec(line)?.[0] ?? '';
  const numeral = leadingNumeral(line.slice(division.length));
  if (!numeral) return undefined;
  const after = division ? '' : DIVISION_AFTER_NUMBER.exec(numeral.rest)?.[0];
  return after !== undefined && isSubtitle(numeral.rest.slice(after.length)) ? { number: numeral.value } : undefined;
}

/** Tells "Chapter 3: The fall" from "Chapter 3 was the hardest to write." */
function isSubtitle(rest: string): boolean {
  if (/^[.:]?$/.test(rest)) return true;
  if (/^\s*[-.:–—|(]/.test(rest)) return rest.length < 50 || !endsSentence(rest) || looksLikeTitle(rest);
  return /^\s/.test(rest) && (looksLikeTitle(rest) || (/^\s+\p{Lu}/u.test(rest) && !endsSentence(rest)));
}

/** "IV", "十一", "2. The Wizard" or "Day 3". */
function countedHeading(line: string): Omit<Heading, 'title'> | undefined {
  const bare = leadingNumeral(line.replace(/^[-–—~(§\s]+|[-–—~)\s]+$/g, ''));
  if (bare) {
    const { value: number, style, rest } = bare;
    if (/^\p{Ll}/u.test(line)) return undefined;
    if (rest === '' || (rest === '.' && style !== 'words')) return { number, series: style };
    const separated = style === 'words' ? /^\s*[:–—]/.test(rest) : /^[.:)、]?\s|^\.?[-–—]/.test(rest);
    const titled = separated && /\p{L}/u.test(rest) && looksLikeTitle(rest);
    // "I" and a name make a sentence, so a full stop is allowed only after "I.".
    if (!titled || (endsSentence(rest) && !/^[.:]/.test(rest) && /\p{Ll}|。/u.test(rest))) return undefined;
    return { number, series: style, informative: true };
  }
  const [, label = '', after = ''] = /^(\p{Lu}\p{L}+|その)\s*(.+)$/u.exec(line) ?? [];
  const numeral = leadingNumeral(after);
  if (!numeral || !/^(?:\.?$|\s*[-:–—(])/.test(numeral.rest) || /[.!?"”].?$/.test(numeral.rest.slice(1)))
    return undefined;
  return { number: numeral.value, series: label.toLowerCase(), informative: true };
}
