import { endsSentence, isSymbolRow, readHeading } from '../markers';
import { spokenLine } from './prose';

interface Line {
  text: string;
  indent: number;
  /** Columns taken, indent included. */
  width: number;
  /** Blank lines after it. */
  gap: number;
}

/** How a hard-wrapped file was laid out. */
interface Wrapping {
  width: number;
  /** Blank lines between the lines of one paragraph: 1 if the file is double-spaced. */
  gap: number;
}

const WIDEST_WRAP = 200;
const UNSPACED = /[\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]/;
const CONTINUES = /^[\p{Ll}\p{Lo}]/u;

/** The paragraphs of a text file, whether each is one line or is wrapped over several. */
export function unwrap(raw: readonly string[]): string[] {
  const lines = measure(raw);
  const wrapping = findWrapping(lines);
  if (!wrapping) return lines.map((line) => line.text);
  const joinsNext = joiningRule(lines, wrapping);
  const joins = (line: Line, next: Line, opening: boolean) => {
    if (line.width > wrapping.width * 1.5) return false;
    if (line.gap > wrapping.gap) return isCutShort(line, next, wrapping);
    return joinsNext(line, next, wrapping, opening);
  };
  const paragraphs: string[] = [];
  let paragraph = '';
  lines.forEach((line, index) => {
    const next = lines[index + 1];
    const opening = paragraph === '';
    paragraph += line.text;
    if (next && joins(line, next, opening)) {
      if (!isUnspacedJoin(line, next)) paragraph += ' ';
    } else {
      paragraphs.push(paragraph);
      paragraph = '';
    }
  });
  return paragraphs;
}

function measure(all: readonly string[]): Line[] {
  const lines: Line[] = [];
  for (const raw of all) {
    const trimmed = raw.trim();
    const previous = lines.at(-1);
    if (trimmed) {
      const indent = raw.length - raw.trimStart().length;
      lines.push({ text: trimmed, indent, width: indent + trimmed.length, gap: 0 });
    } else if (previous) previous.gap++;
  }
  return lines;
}

/**
 * A file is wrapped if many lines stop in mid-sentence at about one width. Wider lines have no say,
 * since a story pasted together from several sources may be wrapped only in parts.
 */
function findWrapping(lines: readonly Line[]): Wrapping | undefined {
  const cut = lines.filter((line, index) => line.width <= WIDEST_WRAP && runsOn(line, lines[index + 1]));
  const width = percentile(cut, 'width', 0.9);
  const gap = percentile(cut, 'gap', 0.5);
  const atWidth = (line: Line) => line.width > width * 0.75 && line.width <= width * 1.1;
  const evidence = cut.filter(atWidth).length;
  const size = lines.reduce((sum, line) => sum + line.width, 0);
  if (width < 20 || evidence < lines.filter(atWidth).length * 0.3 || evidence * width < size * 0.02) return undefined;
  // Short paragraphs typed with no full stops look like a double-spaced file, but never end a sentence.
  const punctuated = lines.filter(({ text }) => endsSentence(text)).length > lines.length * 0.1;
  return gap === 0 || punctuated ? { width, gap } : undefined;
}

function percentile(lines: readonly Line[], field: 'width' | 'gap', share: number): number {
  return Uint32Array.from(lines, (line) => line[field]).sort()[Math.floor(lines.length * share)] ?? 0;
}

/** The next word would not have fitted. The slack allows for text that was corrected after it was wrapped. */
function isFull(line: Line, next: Line, width: number, slack = 0.15): boolean {
  const word = UNSPACED.test(next.text.charAt(0)) ? 0 : (next.text.slice(0, 40).split(' ')[0]?.length ?? 0);
  return line.width + 1 + word > width * (1 - slack);
}

function runsOn(line: Line, next: Line | undefined): boolean {
  return next !== undefined && CONTINUES.test(next.text) && !endsSentence(line.text) && !spokenLine(next.text);
}

/** A stray blank line or a page break in the middle of a sentence. */
function isCutShort(line: Line, next: Line, { width }: Wrapping): boolean {
  return /[\p{Ll},]$/u.test(line.text.slice(-1)) && /^\p{Ll}/u.test(next.text) && isFull(line, next, width, 0);
}

/** Paragraphs are set apart by blank lines, by an indent, or by nothing. Their plain endings show which. */
function joiningRule(lines: readonly Line[], { width, gap }: Wrapping): typeof joinsInBlock {
  const endings = { blank: 0, indent: 0, nothing: 0 };
  lines.forEach((line, index) => {
    const next = lines[index + 1];
    if (!next || !endsSentence(line.text)) return;
    if (line.gap > gap) endings.blank++;
    else if (!isFull(line, next, width) || line.width > width * 1.5) endings[next.indent > 0 ? 'indent' : 'nothing']++;
  });
  if (endings.blank >= endings.indent + endings.nothing) return joinsInBlock;
  const marginless = lines.some((line, index) => line.indent === 0 && runsOn(line, lines[index + 1]));
  return marginless && endings.indent > endings.nothing * 4 ? joinsByIndent : joinsByWidth;
}

function standsAlone({ text }: Line): boolean {
  const heading = readHeading(text);
  return heading ? !heading.informative : text.length >= 3 && isSymbolRow(text);
}

/** Lines between two blank lines are one paragraph, bar a heading or a break row typed right against them. */
function joinsInBlock(line: Line, next: Line, { width }: Wrapping, opening: boolean): boolean {
  const inVerse = line.indent > 0 && next.indent > 0 && !readHeading(line.text) && !readHeading(next.text);
  if (inVerse) return true;
  const full = isFull(line, next, width);
  if (((opening && !full) || isSymbolRow(line.text)) && standsAlone(line)) return false;
  return (full && !isSymbolRow(next.text) && !next.text.startsWith('#')) || !standsAlone(next);
}

function joinsByIndent(line: Line, next: Line, wrapping: Wrapping): boolean {
  return next.indent === 0 && isFull(line, next, wrapping.width) && joinsInBlock(line, next, wrapping, false);
}

/** With neither, a paragraph ends where a line stops short or the next one plainly starts another. */
function joinsByWidth(line: Line, next: Line, { width }: Wrapping): boolean {
  if (isSymbolRow(line.text) && standsAlone(line)) return false;
  if (spokenLine(next.text) && !/[\p{L},]$/u.test(line.text.slice(-1))) return false;
  if (!endsSentence(line.text)) return isFull(line, next, width) && !(standsAlone(next) && !/[.!?]$/.test(next.text));
  const answers = /["'’]$/.test(line.text) && /^["'‘]/.test(next.text);
  const starts = answers || next.indent > line.indent || /^(?:[—–「“«]|--)/.test(next.text) || standsAlone(next);
  return !starts && isFull(line, next, width, 0);
}

function isUnspacedJoin(line: Line, next: Line): boolean {
  const brokenAtHyphen = /\p{L}-$/u.test(line.text.slice(-2)) && /^\p{L}/u.test(next.text);
  return brokenAtHyphen || (UNSPACED.test(line.text) && line.text.split(' ').length < 4);
}
