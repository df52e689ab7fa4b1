import { couldBeTitle, isProse } from './front-matter';
import { breakMatcher, type Heading, readHeading } from './markers';
import type { Passage } from './passage';

export interface Chapter {
  from: number;
  title?: string;
}

/** The markers in one passage. A chat message can have one on its first line and another on its last. */
interface Shape {
  first?: Heading | 'break';
  last?: Heading | 'break';
  /** The passage is one marker and nothing else. */
  bare: boolean;
  /** The characters of story in it: 0 for a marker, or a line of a title page. */
  prose: number;
}

/** A place where a chapter may start. */
interface Cut {
  from: number;
  heading?: Heading;
  /** The characters of story before it. */
  offset: number;
}

/** An entry in a table of contents has less than this under it, and a title page less than this on it. */
const SLIGHT = 200;

/**
 * The chapters in order, the first from 0. A break row belongs to the chapter that it ends and a heading
 * to the one that it opens, so a break at the very end yields an empty last chapter.
 */
export function findChapters(
  passages: readonly Passage[],
  { chapterBreak, sceneBreaks }: { chapterBreak: string; sceneBreaks: boolean },
): Chapter[] {
  const { cuts, total } = findCuts(passages, shapeReader(chapterBreak));
  const sound = withoutContents(inSequence(cuts), total);
  const headings = sound.flatMap(({ heading }) => heading ?? []);
  const named = headings.some(({ series, number }) => !series && number !== undefined);
  // A lone unnumbered heading is the story's title, which leaves break rows as its only chapters.
  const headed = headings.length > 1 || headings[0]?.number !== undefined;
  const isScene = ({ heading }: Cut) => (heading ? named && heading.series !== undefined : headed);

  let open: Chapter = { from: 0 };
  let openedAt = 0;
  const chapters = [open];
  for (const cut of sceneBreaks ? sound : sound.filter((cut) => !isScene(cut))) {
    const titlePage = chapters.length === 1 && cut.heading?.number === 1 && isTitlePage(passages, cut);
    if (cut.offset > openedAt && cut.from > open.from && !titlePage) {
      open = { from: cut.from };
      chapters.push(open);
    }
    openedAt = cut.offset;
    if (cut.heading) open.title = cut.heading.title;
  }
  return chapters;
}

/** A break row or a heading: it has no story content. */
export function isMarker(passage: Passage, { chapterBreak }: { chapterBreak: string }): boolean {
  const { bare, first } = shapeReader(chapterBreak)(passage);
  return bare && (first === 'break' || !first?.informative);
}

function isTitlePage(passages: readonly Passage[], { offset }: Cut): boolean {
  const [first] = passages;
  return first !== undefined && offset < SLIGHT && !first.speaker && couldBeTitle(first.text);
}

function findCuts(
  passages: readonly Passage[],
  shapeOf: (passage: Passage) => Shape,
  lenient = false,
): { cuts: Cut[]; total: number } {
  const cuts: Cut[] = [];
  let offset = 0;
  const cut = (from: number, marker: Heading | 'break') =>
    cuts.push({ from, offset, heading: marker === 'break' ? undefined : marker });
  const isRow = (passage?: Passage) =>
    passage !== undefined && shapeOf(passage).bare && shapeOf(passage).first === 'break';

  for (let index = 0; index < passages.length; index++) {
    const passage = passages[index];
    if (!passage) continue;
    const { first, last, bare, prose } = shapeOf(passage);
    if (bare && first === 'break') {
      const start = index;
      while (isRow(passages[index + 1])) index++;
      if (!isOrnament(passages, start, index + 1)) cut(index + 1, first);
      continue;
    }
    if (first) cut(index, first);
    offset += lenient && !bare ? passage.text.length : prose;
    if (last) cut(index + 1, last);
  }
  // With no sentence anywhere, short lines are the story and not a title page.
  if (offset === 0 && !lenient) return findCuts(passages, shapeOf, true);
  return { cuts, total: offset };
}

/** Rows that draw a pattern, or stand for lines left out of a poem. */
function isOrnament(passages: readonly Passage[], from: number, to: number): boolean {
  const rows = passages.slice(from, to).map(({ text }) => text.replace(/\s/g, ''));
  if (rows.some((row) => row.length !== rows[0]?.length)) return true;
  const isShort = ({ text, by, speaker }: Passage) => text.length < 70 && !by && !speaker;
  const before = passages.slice(Math.max(0, from - 2), from);
  const after = passages.slice(to, to + 2);
  const runsOn = ({ text }: Passage) => /[,;、]$/.test(text);
  return [before, after].every((lines) => lines.every(isShort) && lines.some(runsOn));
}

/** Keeps a doubtful heading only where it counts on from another, with story between the two. */
function inSequence(cuts: readonly Cut[]): Cut[] {
  const latest = new Map<string, Cut>();
  const confirmed = new Set<Cut>();
  for (const cut of cuts) {
    const { series, number = 0, informative } = cut.heading ?? {};
    if (!series) continue;
    const previous = latest.get(`${series} ${number - 1}`);
    // Going back two survives one mistyped or deleted heading.
    const earlier = previous ? undefined : latest.get(`${series} ${number - 2}`);
    if (previous && cut.offset > previous.offset) confirmed.add(previous).add(cut);
    else if (earlier && confirmed.has(earlier)) confirmed.add(cut);
    else if (series === 'roman' && !informative && number < 50) confirmed.add(cut);
    latest.set(`${series} ${number}`, cut);
  }
  return cuts.filter((cut) => !cut.heading?.series || confirmed.has(cut));
}

/** Drops a table of contents: at the start, thin entries before the count begins again; at the end, empty ones. */
function withoutContents(cuts: readonly Cut[], total: number): readonly Cut[] {
  const isNumbered = ({ heading }: Cut) => heading?.number !== undefined;
  const isFirst = (cut?: Cut) => cut?.heading?.number === 1;
  const empty = cuts.filter(({ heading, offset }) => heading && offset === total);
  const kept = empty.length < 3 ? cuts : cuts.filter(({ offset }) => offset < total);

  const substantial = kept.findIndex(({ offset }, index) => (kept[index + 1]?.offset ?? total) - offset >= SLIGHT);
  const opener = kept[substantial];
  if (!opener || kept.slice(0, substantial).filter(isNumbered).length < 2) return kept;
  const rest = kept.slice(substantial + 1);
  if (!isFirst(opener) && !isFirst(rest.find(isNumbered))) return kept;
  // Otherwise the opener is the table's last entry, and the text under it a preface.
  const story = isFirst(opener) || !isNumbered(opener) ? [opener, ...rest] : rest;
  return story.map((cut) => ({ ...cut, offset: cut.offset - opener.offset }));
}

const readers = new Map<string, (passage: Passage) => Shape>();

/** Passages never change, so each is examined once for a token. */
function shapeReader(token: string): (passage: Passage) => Shape {
  const known = readers.get(token);
  if (known) return known;
  const isBreak = breakMatcher(token);
  const shapes = new WeakMap<Passage, Shape>();
  const reader = (passage: Passage) => {
    let shape = shapes.get(passage);
    if (!shape) {
      shape = examine(passage, isBreak);
      shapes.set(passage, shape);
    }
    return shape;
  };
  readers.set(token, reader);
  return reader;
}

function examine(passage: Passage, isBreak: (line: string) => boolean): Shape {
  const text = passage.text.trim();
  const spoken = passage.speaker !== undefined || passage.by !== undefined;
  const marker = (line: string) => {
    if (isBreak(line)) return 'break';
    const heading = readHeading(line.trim());
    // In a chat, "2" is an answer.
    return spoken && heading?.series ? undefined : heading;
  };
  const firstEnd = text.indexOf('\n');
  if (firstEnd < 0) {
    const first = marker(text);
    return { first, bare: first !== undefined, prose: !first && (spoken || isProse(text)) ? text.length : 0 };
  }
  const first = marker(text.slice(0, firstEnd));
  const last = marker(text.slice(text.lastIndexOf('\n') + 1));
  const onlyMarkers = first && last && text.split('\n').every((line) => !line.trim() || marker(line));
  if (onlyMarkers) return { first: last === 'break' ? first : last, bare: true, prose: 0 };
  return { first, last, bare: false, prose: text.length };
}
