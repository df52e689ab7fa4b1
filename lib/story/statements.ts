/**
 * Drafts and recall quote a story in pieces. A statement is the smallest piece that can stand alone: a sentence, or
 * one side of a semicolon. Lifted out, it would lose its speaker and half of its quotation marks, so it records them.
 */
import { referenceOf, type Worded } from './actors';
import { endsSentence, looksLikeTitle, readHeading } from './markers';
import { toldText } from './markup';
import type { Passage } from './passage';
import { sentenceRanges } from './sentences';
import { closerOf, findTag, markAfter, markBefore, NAME, soleVoice } from './speech';
import { wordsOf } from './terms';

export interface Statement extends Worded {
  /** Where it stands in its passage's told text. */
  readonly start: number;
  /** The quotation mark, asterisk or bracket that is open where it starts, and where it ends. */
  readonly opened: string;
  readonly unclosed: string;
  /** Who says it, if the passage tells. */
  readonly speaker: string;
  /** In a chat, one writer may voice many. This counts back to the narration that hands a speech to someone else. */
  readonly cue: number;
  /** It is a heading, a break row or a line of a title page. */
  readonly marker: boolean;
}

const LINE_BREAK = /\n(?!\p{Ll})/u;
/** A semicolon with a whole clause after it, not an item in a list. */
const NEW_CLAUSE =
  /; (?:(?:and|but|for|so|yet|et|mais|и|но|а) )?(?:\p{Lu}|(?:s?he|they|it|we|you|there|th(?:e|is|at)|his|her|their|my|then|when|if|as|now|at|after|ils?|elle|он[аи]?|я)[ ,])/u;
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
export function speakerOf(passage: Passage): string {
  return passage.speaker || (LABEL.exec(toldText(passage))?.[1] ?? '');
}

/** Neighbouring statements of one passage as text that stands alone: marks paired, and the speaker in front. */
export function quote(passage: Passage, first: Statement, last: Statement = first): string {
  let body = toldText(passage)
    .slice(first.start, last.start + last.text.length)
    .replace(/\s{2,}|\n/g, ' ');
  if (toldText(passage).startsWith('; ', first.start - 2))
    body = body.replace(/^[a-zà-öø-þа-я]/, (l) => l.toUpperCase());
  if (/[,;]/.test(body.slice(-2))) body = body.replace(/,$/, '…').replace(/\s?[,;](["'”’]?)$/, '.$1');
  const isNamed = !first.speaker || (!speakerOf(passage) && namesSpeaker(body, first.speaker));
  return (isNamed ? '' : `${label(passage, first)}: `) + first.opened + body + closerOf(last.unclosed);
}

/** Whether two statements can be quoted as one: nothing but a space lies between them, and the voice is the same. */
export function areNeighbours(passage: Passage, first: Statement, second: Statement): boolean {
  const gap = toldText(passage).slice(first.start + first.text.length, second.start);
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

function namesSpeaker(text: string, speaker: string): boolean {
  const afterSpeech = text.search(/[,.?!]["'”’] /);
  return afterSpeech >= 0 && text.includes(speaker, afterSpeech);
}

function label(passage: Passage, { speaker }: Statement): string {
  return passage.speaker || speaker.replace(/^the /, 'The ');
}

function findStatements(passage: Passage): Statement[] {
  const from = speakerOf(passage);
  const statements: Statement[] = [];
  let open = '';
  let cued = -1;
  let lineStart = from && toldText(passage).startsWith(`${from}: `) ? from.length + 2 : 0;
  for (const line of toldText(passage).slice(lineStart).split(LINE_BREAK)) {
    const marker = isMarkerLine(line.trim(), Boolean(from || passage.by));
    const voice = from || line.length > 4 * LIMIT ? '' : soleVoice(line);
    for (const [start, end] of sentenceRanges(line).flatMap((range) => parts(line, ...range))) {
      const text = line.slice(start, end);
      const opened = open || markBefore(text);
      const spoken = opened ? !'*('.includes(opened) : /^["'“‘«「]/.test(text);
      open = markAfter(text, opened);
      const speaker = from || (spoken ? voice : '');
      const words = wordsOf(text);
      if (from && !spoken) cued = isAboutAnother({ text, words, spoken }, from, cued >= 0) ? statements.length : -1;
      const cue = spoken && cued >= 0 && !findTag(text)?.name ? statements.length - cued : 0;
      statements.push({ text, words, spoken, start: lineStart + start, opened, unclosed: open, speaker, cue, marker });
    }
    // A speech that goes on opens its quotation mark again, but an action does not.
    if (open !== '*') open = '';
    lineStart += line.length + 1;
  }
  return statements;
}

/** A "he" or an "it" leaves the scene with whoever had it. */
function isAboutAnother(narration: Worded, speaker: string, wasAnother: boolean): boolean {
  const opening = narration.text.slice(0, speaker.length + 20);
  if (/^\W*(?:I|my)\b/i.test(opening) || opening.includes(speaker.split(' ')[0] ?? '')) return false;
  return referenceOf(narration) === 'names' || wasAnother;
}

function isMarkerLine(line: string, inChat: boolean): boolean {
  if (!/[\p{L}\p{N}]/u.test(line)) return true;
  // In prose, a line in italics or square brackets is a label, such as "_Letter to Lucy._"
  if (!inChat && line.length < LONG && /^(?:_[^_]+_\.?|\[[^\]]+\]?)$/.test(line)) return true;
  if (line.length > (endsSentence(line) ? SHORTEST_PART : LONG) || /^["“‘«「—]/.test(line)) return false;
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
    const clause = ahead.slice(SHORTEST_PART).search(NEW_CLAUSE);
    let cut = SHORTEST_PART + clause + 1;
    if (clause < 0 || to - start - cut < SHORTEST_PART) {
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
