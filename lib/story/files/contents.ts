import { isContentsHeading } from '../front-matter';
import { endsSentence, readHeading } from '../markers';
import { leadingNumeral } from '../numerals';

const LONGEST_LINE = 200;
const PAGE = /(?<=[\s.·…_])(?:([\d０-９〇一二三四五六七八九十百]{1,5})|[ivx]{1,6}|Frontispiece)\.?$/;
const LEADER = /(?:[.·…_] ?){3}|…|\t|\s{3}/;
/** Lines that may stand between two entries: a part's name, or the start of a title that was wrapped. */
const MOST_BETWEEN = 3;
const TITLE_PAGE_LINES = 30;

interface Entry {
  line: number;
  page: number;
  hasLeader: boolean;
  isChapter: boolean;
}

/** Blanks every table of contents that has page numbers, wherever in the book it stands. */
export function withoutContents(lines: readonly string[]): string[] {
  const kept = [...lines];
  let opening = true;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]?.trim() ?? '';
    const headed = isContentsHeading(line);
    if (!headed && !entryOf(line, at)?.hasLeader) {
      opening &&= at < TITLE_PAGE_LINES && line.length < 60 && !endsSentence(line);
      continue;
    }
    const entries = entriesFrom(lines, headed ? at + 1 : at, headed);
    const end = entries.at(-1)?.line ?? at;
    if (headed ? entries.length >= 2 : isContents(entries, opening)) kept.fill('', at, end + 1);
    at = end;
  }
  return kept;
}

/** With no heading, it has to be told from a bill or a character sheet, whose figures may rise by chance. */
function isContents(entries: readonly Entry[], opening: boolean): boolean {
  if (entries.length < 2 || (entries[0]?.page ?? 0) > 30) return false;
  const chapters = entries.filter(({ isChapter }) => isChapter).length;
  return chapters * 2 >= entries.length || entries.length >= (opening ? 3 : 8);
}

/** For as long as the page numbers do not fall. */
function entriesFrom(lines: readonly string[], from: number, headed: boolean): Entry[] {
  const entries: Entry[] = [];
  for (let at = from, between = 0; at < lines.length && between <= MOST_BETWEEN; at++) {
    const line = lines[at]?.trim() ?? '';
    if (!line) continue;
    const entry = entryOf(line, at);
    if (entry && (entry.hasLeader || headed)) {
      if (entry.page < (entries.at(-1)?.page ?? 0)) break;
      entries.push(entry);
      between = 0;
    } else if (
      line.length > LONGEST_LINE ||
      isContentsHeading(line) ||
      (endsSentence(line) && /\p{Ll}{2}/u.test(line))
    ) {
      break;
    } else between++;
  }
  return entries;
}

function entryOf(text: string, line: number): Entry | undefined {
  const page = text.length <= LONGEST_LINE ? PAGE.exec(text) : null;
  const before = text.slice(0, page?.index);
  if (!page || !/[\p{L}\p{N}]/u.test(before)) return undefined;
  const title = before.replace(/(?<![\s.·…_])[\s.·…_]+$/, '');
  const hasLeader = LEADER.test(before.slice(title.length));
  // "He was born in 1805." is a sentence.
  if (!hasLeader && text.endsWith('.')) return undefined;
  const isChapter = readHeading(title) !== undefined;
  // In "Chapter 2" the number is no page.
  if (!isChapter && readHeading(text) && !/[.·…_]{2}|\. \./.test(before)) return undefined;
  return { line, page: leadingNumeral(page[1]?.normalize('NFKC') ?? '')?.value ?? 0, hasLeader, isChapter };
}
