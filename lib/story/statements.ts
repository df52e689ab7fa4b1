/**
 * Drafts and recall quote a story in pieces. A statement is the smallest piece that can stand alone: a sentence, or
 * one side of a semicolon. Lifted out, it would lose its speaker and half of its quotation marks, so it records them.
 */
import { endsSentence, looksLikeTitle, readHeading } from './markers';
import type { Passage } from './passage';
import { sentenceRanges } from './sentences';
import { closerOf, findTag, markAfter, markBefore, NAME, soleVoice } from './speech';

export interface Statement {
  readonly text: string;
  /** Where it stands in its passage. */
  readonly start: number;
  /** The quotation mark or asterisk that is open where it starts, and where it ends. */
  readonly opened: string;
  readonly unclosed: string;
  /** Who says it, if the passage tells. */
  readonly speaker: string;
  /** It is a heading, a break row or a line of a title page. */
  readonly marker: boolean;
}

const LINE_BREAK = /\n(?!\p{Ll})/u;
const LABEL = new RegExp(`^(${NAME}): (?=\\S)`, 'u');

/** A sentence longer than this is parted at its semicolons, and past the limit at any pause. */
const LONG = 140;
const LIMIT = 600;
const SHORTEST_PART = 40;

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
  let body = passage.text.slice(first.start, last.start + last.text.length).replace(/\s{2,}|\n/g, ' ');
  if (passage.text.startsWith('; ', first.start - 2)) body = body.replace(/^[a-zà-öø-þа-я]/, (l) => l.toUpperCase());
  if (/[,;]/.test(body.slice(-2))) body = body.replace(/\s?[,;](["'”’]?)$/, '.$1');
  const isNamed = !first.speaker || (!speakerOf(passage) && findTag(body)?.name);
  return (isNamed ? '' : `${first.speaker}: `) + first.opened + body + closerOf(last.unclosed);
}

/** Whether two statements can be quoted as one: nothing but a space lies between them, and the voice is the same. */
export function areNeighbours({ text }: Passage, first: Statement, second: Statement): boolean {
  const gap = text.slice(first.start + first.text.length, second.start);
  return first.speaker === second.speaker && first.unclosed === second.opened && gap.trim() === '';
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

function findStatements(passage: Passage): Statement[] {
  const from = speakerOf(passage);
  const statements: Statement[] = [];
  let open = '';
  let lineStart = from && passage.text.startsWith(`${from}: `) ? from.length + 2 : 0;
  for (const line of passage.text.slice(lineStart).split(LINE_BREAK)) {
    const marker = isMarkerLine(line.trim(), Boolean(from || passage.by));
    const voice = from || line.length > 4 * LIMIT ? '' : soleVoice(line);
    for (const [start, end] of sentenceRanges(line).flatMap((range) => parts(line, ...range))) {
      const text = line.slice(start, end);
      const opened = open || markBefore(text);
      const spoken = opened ? opened !== '*' : /^["'“‘]/.test(text);
      open = markAfter(text, opened);
      const speaker = from || (spoken ? voice : '');
      statements.push({ text, start: lineStart + start, opened, unclosed: open, speaker, marker });
    }
    // A speech that goes on opens its quotation mark again, but an action does not.
    if (open !== '*') open = '';
    lineStart += line.length + 1;
  }
  return statements;
}

function isMarkerLine(line: string, inChat: boolean): boolean {
  if (!/[\p{L}\p{N}]/u.test(line)) return true;
  if (line.length > LONG || /^["“‘«「—]/.test(line)) return false;
  const heading = readHeading(line);
  // In a chat, "2" is an answer.
  if (inChat) return heading !== undefined && !heading.series;
  const inCapitals = !/[\p{Ll}\p{Lo}!?]/u.test(line);
  return heading !== undefined || inCapitals || (!endsSentence(line) && /\p{Lu}/u.test(line) && looksLikeTitle(line));
}

function parts(text: string, from: number, to: number): [number, number][] {
  const ranges: [number, number][] = [];
  let start = from;
  while (to - start > LONG) {
    const ahead = text.slice(start, Math.min(to, start + LIMIT));
    let cut = ahead.indexOf('; ', SHORTEST_PART) + 1;
    if (cut === 0 || to - start - cut < SHORTEST_PART) {
      if (to - start <= LIMIT) break;
      cut = lastPause(ahead);
    }
    ranges.push([start, start + cut]);
    start += cut;
    while (start < to && /\s/.test(text.charAt(start))) start++;
  }
  if (start < to) ranges.push([start, to]);
  return ranges;
}
