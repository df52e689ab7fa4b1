import type { Chapter } from './chapters';
import { readHeading } from './markers';

/** Books, parts and acts are numbered too, but theirs are not the chapters' numbers. */
const CHAPTER = /^(?:\S+ )?(?:chap(?:ter|itre|\.)|ch\.|глава|kapitel|cap[ií]t[ou]lo)|^第.{1,7}[章話]/iu;

/**
 * The number that the writer knows each chapter by. Where headings count upwards they decide, so the scenes of
 * a chapter share its number. Otherwise chapters are counted on from the first heading with a number, or from 1.
 */
export function chapterNumbers(chapters: readonly Chapter[]): number[] {
  const headed = numberedHeadings(chapters);
  const [first = { index: 0, number: 1 }] = headed;
  const rises = headed.length > 1 && headed.every(({ number }, at) => number > (headed[at - 1]?.number ?? -1));
  if (!rises) return chapters.map((_, index) => Math.max(0, first.number + index - first.index));

  let [passed, number] = [0, 0];
  return chapters.map(({ title }, index) => {
    const next = headed[passed];
    if (next?.index === index) {
      passed++;
      number = next.number;
    } else if (passed === 0) number = Math.max(0, first.number - 1);
    else if (next ? number + 1 < next.number : title !== undefined) number++;
    return number;
  });
}

/** Those named as chapters, or if there are none, those that are a bare count. */
function numberedHeadings(chapters: readonly Chapter[]): { index: number; number: number }[] {
  const all = chapters.flatMap(({ title = '' }, index) => {
    const { number, series } = readHeading(title) ?? {};
    return number === undefined ? [] : { index, number, series, isNamed: CHAPTER.test(title) };
  });
  const named = all.filter(({ isNamed }) => isNamed);
  return named.length > 0 ? named : all.filter(({ series }) => series);
}
