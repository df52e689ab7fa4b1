/**
 * Drafts and recall quote a story in pieces. A statement is the smallest piece that can stand alone: a sentence, or
 * one side of a semicolon. Lifted out, it would lose its speaker and half of its quotation marks, so it records them.
 */
import type { Passage } from './passage';
import { sentenceRanges } from './sentences';
import { termsOf } from './terms';

export interface Statement {
  readonly text: string;
  /** Where it stands in its passage. */
  readonly start: number;
  readonly terms: readonly string[];
  /** The quotation mark or asterisk that is open where it starts, and where it ends. */
  readonly opened: string;
  readonly unclosed: string;
  /** Who says it, when the passage tells us and the statement does not. */
  readonly speaker: string;
}

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '*': '*', '“': '”', '‘': '’', '«': '»', '「': '」' };
const MARK = /["'“”‘’«»「」]|\*+/g;
const LETTER = /[\p{L}\p{N}]/u;

const NAME = "(?:(?:Mrs?|Ms|Dr)\\.? )?\\p{Lu}[\\p{L}'’-]+(?: \\p{Lu}[\\p{L}'’-]+){0,2}";
const SAYS =
  '(?:said|says|(?:ask|answer|shout|whisper|exclaim|explain|add|mutter|murmur)(?:ed|s)|(?:cri|repli|continu|declar)e[ds])';
const LABEL = new RegExp(`^(${NAME}): (?=\\S)`, 'u');
const TAG = new RegExp(`[,?!]["'”’] (?:${SAYS} (${NAME})(?=[.,;:]| \\p{Ll})|(${NAME}) ${SAYS}\\b)`, 'u');
const ANY_TAG = new RegExp(`\\b${SAYS}\\b`, 'g');

/** A sentence longer than this is parted at its semicolons, and past the limit at any space. */
const LONG = 140;
const LIMIT = 600;

const read = new WeakMap<Passage, readonly Statement[]>();

/** The statements of a passage, in order. Asking again for the same object is free. */
export function statementsOf(passage: Passage): readonly Statement[] {
  let statements = read.get(passage);
  if (!statements) {
    statements = findStatements(passage);
    read.set(passage, statements);
  }
  return statements;
}

/** Who a passage is from: its speaker, or the name in front of a line of pasted chat. */
export function speakerOf({ speaker, text }: Passage): string {
  return speaker || (LABEL.exec(text)?.[1] ?? '');
}

/** Neighbouring statements of one passage as text that stands alone: marks paired, and the speaker in front. */
export function quote(passage: Passage, first: Statement, last: Statement = first): string {
  const stretch = passage.text.slice(first.start, last.start + last.text.length).replace(/\s*\n\s*/g, ' ');
  const afterSemicolon = /; $/.test(passage.text.slice(Math.max(0, first.start - 2), first.start));
  const body = (afterSemicolon ? stretch.charAt(0).toUpperCase() + stretch.slice(1) : stretch).replace(/\s?;$/, '.');
  const speaker = first.speaker && (speakerOf(passage) || !TAG.test(body)) ? `${first.speaker}: ` : '';
  return speaker + first.opened + body + (CLOSERS[last.unclosed] ?? '');
}

function findStatements(passage: Passage): Statement[] {
  const { text } = passage;
  const from = speakerOf(passage);
  const skipped = from && text.startsWith(`${from}: `) ? from.length + 2 : 0;
  const voice = from ? '' : taggedSpeaker(text);
  const statements: Statement[] = [];
  let open = '';
  let previousEnd = 0;
  for (const [sentenceStart, sentenceEnd] of sentenceRanges(text.slice(skipped))) {
    for (const [start, end] of parts(text, sentenceStart + skipped, sentenceEnd + skipped)) {
      if (open && open !== '*' && text.slice(previousEnd, start).includes('\n')) open = '';
      const own = text.slice(start, end);
      const unclosed = markAfter(own, open);
      const spoken = open ? open !== '*' : /^["'“‘]/.test(own);
      const speaker = from || (spoken ? voice : '');
      statements.push({ text: own, start, terms: termsOf(own), opened: open, unclosed, speaker });
      open = unclosed;
      previousEnd = end;
    }
  }
  return statements;
}

/** Only a paragraph with one speech tag and one voice is trusted: the wrong speaker would be a false memory. */
function taggedSpeaker(text: string): string {
  const tag = TAG.exec(text);
  const name = tag?.[1] ?? tag?.[2];
  if (!tag || !name || termsOf(name).length === 0 || /['’]s$/.test(name)) return '';
  const openings = text.match(/(?:^|\s)["'“‘]/g)?.length ?? 0;
  const speechBefore = text.slice(0, tag.index).match(/(?:^|\s)["'“‘]/g)?.length ?? 0;
  const resumes = /^[^"'“‘.!?]*[.,;:] ["'“‘]/.test(text.slice(tag.index + tag[0].length));
  const oneVoice = speechBefore === 1 && (openings === 1 || (openings === 2 && resumes));
  return oneVoice && text.match(ANY_TAG)?.length === 1 ? name : '';
}

function* parts(text: string, from: number, to: number): Generator<[number, number]> {
  let start = from;
  while (to - start > LONG) {
    const ahead = text.slice(start, Math.min(to, start + LIMIT));
    let cut = ahead.indexOf('; ', 40) + 1;
    if (cut === 0 || to - start - cut < 40) {
      if (to - start <= LIMIT) break;
      cut = lastPause(ahead);
    }
    yield [start, start + cut];
    start += cut;
    while (start < to && /\s/.test(text.charAt(start))) start++;
  }
  if (start < to) yield [start, to];
}

/** Where to cut text that runs on: after its last comma, or failing that its last word. */
export function lastPause(text: string): number {
  const half = text.length / 2;
  const comma = Math.max(text.lastIndexOf(', '), text.lastIndexOf('、'), text.lastIndexOf('，')) + 1;
  const space = text.lastIndexOf(' ');
  if (comma > half) return comma;
  if (space > half) return space;
  return /[\ud800-\udbff]$/.test(text) ? text.length - 1 : text.length;
}

/** Follows the outermost mark only. An apostrophe is told from a quotation mark by what stands beside it. */
function markAfter(text: string, opened: string): string {
  let open = opened;
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const before = text.charAt(index - 1);
    const after = text.charAt(index + mark.length);
    if (open) {
      const isApostrophe = /['’]/.test(mark) && (LETTER.test(after) || LETTER.test(before));
      if (mark === CLOSERS[open] && !isApostrophe) open = '';
    } else if (mark === '«' || mark === '「') open = mark;
    else if (mark in CLOSERS && /^[\s(—–:-]?$/.test(before) && /\S/.test(after)) {
      if (!/^['‘](?:tis|twas|em|cause|til|bout|\d)/i.test(text.slice(index, index + 7))) open = mark;
    }
  }
  return open;
}
