import { findChapters } from '../chapters';
import { couldBeTitle, isImprint } from '../front-matter';
import { endsSentence, isSymbolRow, looksLikeTitle, readHeading } from '../markers';
import { spokenLine } from './prose';
import { titleOf } from './title';

/** The longest table of contents looked for, and the longest title page without one, in paragraphs. */
const LONGEST_CONTENTS = 3000;
const LONGEST_PAGE = 30;

/** Parts a file's title page and table of contents from its story. In doubt, a paragraph is story. */
export function splitTitlePage(paragraphs: readonly string[]): { title?: string; body: readonly string[] } {
  const opening = paragraphs.slice(0, LONGEST_CONTENTS);
  const start = firstChapter(opening) ?? firstProse(opening, paragraphs);
  const title = titleOf(opening.slice(0, start), paragraphs.slice(start));
  return { title, body: paragraphs.slice(start) };
}

/** Where the first chapter's heading stands, if nothing of substance comes before it. */
function firstChapter(opening: readonly string[]): number | undefined {
  const [first = '', byline = ''] = opening;
  if (!isImprint(first) && !isImprint(byline) && (!couldBeTitle(first) || spokenLine(first))) return undefined;
  const passages = opening.map((text) => ({ text }));
  const [chapter, second] = findChapters(passages, { chapterBreak: '***', sceneBreaks: false });
  const headings = opening.slice(0, second?.from).map(readHeading);
  let start = headings.findLastIndex((heading) => heading !== undefined && heading.title === chapter?.title);
  if (start < 0 || (headings[start]?.number === undefined && !second)) return undefined;
  // "Book One" just above "Chapter 1" is kept with it.
  if (headings[start - 1]?.number === 1 && headings[start - 2]?.number !== 1) start--;
  return start;
}

/** With no chapters, a title page is the few lines of titles and credits above the first sentence. */
function firstProse(opening: readonly string[], all: readonly string[]): number {
  const isFront = (text: string, index: number) => {
    if (isImprint(text) || isSymbolRow(text)) return true;
    if (text.length > 100 || spokenLine(text)) return false;
    if (index === 0 && text.startsWith('# ')) return !all.some((other, at) => at > 0 && other.startsWith('# '));
    if (readHeading(text)) return false;
    if (!couldBeTitle(text)) return index === 0 && /^by /i.test(opening[1] ?? '') && isImprint(opening[1] ?? '');
    const shortTitle = index === 0 && /^\p{Lu}\S*(?: \S+){0,4}(?<=\p{L})$/u.test(text);
    return shortTitle || looksLikeTitle(text) || isImprint(opening[index + 1] ?? '');
  };
  const start = opening.slice(0, LONGEST_PAGE).findIndex((text, index) => !isFront(text, index));
  const page = opening.slice(0, Math.max(0, start));
  return page.some(isImprint) || (page.length <= 4 && opening.slice(start, start + 2).some(endsSentence))
    ? page.length
    : 0;
}
