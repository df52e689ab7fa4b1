/**
 * Drafts and recall quote a story in pieces. A statement is the smallest piece that can stand alone: a sentence, or
 * one side of a semicolon. Lifted out, it would lose its speaker and half of its quotation marks, so it records them.
 */
import type { Worded } from './actors';
import { endsSentence, looksLikeTitle, readHeading } from './markers';
import type { Passage } from './passage';
import { sentenceRanges } from './sentences';
import { closerOf, markAfter, markBefore, NAME, soleVoice } from './speech';
import { wordsOf } from './terms';
import { findVoices, type Part, type Voices } from './voices';

export interface Statement extends Worded {
  /** Where it stands in its passage's text. */
  readonly start: number;
  /** The quotation mark, asterisk or bracket that is open where it starts, and where it ends. */
  readonly opened: string;
  readonly unclosed: string;
  /** Who says it, if the passage tells. In a chat that is the author, unless they are voicing someone else. */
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

/** A name in front of a line within a message, as in a script. */
const SCRIPT_LABEL = new RegExp(`^[*_[]{0,2}(${NAME})(?: \\([^()]{1,40}\\))?[*_\\]]{0,2}:(?:\\*\\*|__)? (?=\\S)`, 'u');
const NO_NAME =
  /^(?:Note|Update|Edit|Question|Answer|Warning|Reminder|Plan|Rule|Tip|Also|First|Second|Step|To|From|Subject|Date|P\.?S)\b/;

type Reading = Omit<Voices, 'voices'> & { statements: readonly Statement[] };

const read = new WeakMap<Passage, Reading>();

function readingOf(passage: Passage): Reading {
  const reading = read.get(passage) ?? findStatements(passage);
  read.set(passage, reading);
  return reading;
}

/** The statements of a passage, in order. Asking again for the same object is free. */
export function statementsOf(passage: Passage): readonly Statement[] {
  return readingOf(passage).statements;
}

/** How a message's author tells it: speaking alone, or voicing others too, in the first person or the third. */
export function tellingOf(passage: Passage): 'alone' | 'first-person' | 'narrator' {
  const { hasOthers, isFirstPerson } = readingOf(passage);
  if (!hasOthers) return 'alone';
  return isFirstPerson ? 'first-person' : 'narrator';
}

/** Who a passage is from: its speaker, or the name in front of a line of pasted chat. */
export function speakerOf(passage: Passage): string {
  return passage.speaker || (LABEL.exec(passage.text)?.[1] ?? '');
}

/** Neighbouring statements of one passage as text that stands alone: marks paired, and the speaker in front. */
export function quote(passage: Passage, first: Statement, last: Statement = first): string {
  let body = passage.text.slice(first.start, last.start + last.text.length).replace(/\s{2,}|\n/g, ' ');
  if (passage.text.startsWith('; ', first.start - 2)) body = body.replace(/^[a-zà-öø-þа-я]/, (l) => l.toUpperCase());
  if (/[,;]/.test(body.slice(-2))) body = body.replace(/,$/, '…').replace(/\s?[,;](["'”’]?)$/, '.$1');
  return labelFor(passage, first, body) + first.opened + body + closerOf(last.unclosed);
}

/** In a chat every line has one. Memory sets lines side by side, and one without would read as the last speaker's. */
function labelFor(passage: Passage, { speaker }: Statement, body: string): string {
  if (!speakerOf(passage) && (!speaker || namesSpeaker(body, speaker))) return '';
  return `${speaker === passage.speaker ? speaker : speaker.replace(/^the /, 'The ') || 'Narrator'}: `;
}

/** Whether two statements can be quoted as one: nothing but a space lies between them, and the voice is the same. */
export function areNeighbours(passage: Passage, first: Statement, second: Statement): boolean {
  const gap = passage.text.slice(first.start + first.text.length, second.start);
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

function findStatements(passage: Passage): Reading {
  const from = speakerOf(passage);
  const found: (Statement & Part)[] = [];
  let open = '';
  let lineStart = from && passage.text.startsWith(`${from}: `) ? from.length + 2 : 0;
  for (const [number, whole] of passage.text.slice(lineStart).split(LINE_BREAK).entries()) {
    const [prefix = '', label = ''] = (from && scriptLabel(whole)) || [];
    const line = whole.slice(prefix.length);
    const marker = isMarkerLine(line.trim(), Boolean(from || passage.by));
    const voice = from || line.length > 4 * LIMIT ? '' : soleVoice(line);
    for (const [at, end] of sentenceRanges(line).flatMap((range) => parts(line, ...range))) {
      const text = line.slice(at, end);
      const opened = open || markBefore(text);
      const spoken = opened ? !'*('.includes(opened) : /^["'“‘«「]/.test(text);
      open = markAfter(text, opened);
      const [start, words, speaker] = [lineStart + prefix.length + at, wordsOf(text), spoken ? voice : ''];
      found.push({ text, words, spoken, start, opened, unclosed: open, speaker, cue: 0, marker, line: number, label });
    }
    // A speech that goes on opens its quotation mark again, but an action does not.
    if (open !== '*') open = '';
    lineStart += whole.length + 1;
  }
  if (!from) return { statements: found, hasOthers: false, isFirstPerson: false };
  const { voices, ...telling } = findVoices(found, from, passage.by === 'writer', passage.pronoun);
  return { ...telling, statements: found.map((statement, at) => Object.assign(statement, voices[at])) };
}

function scriptLabel(line: string): RegExpExecArray | undefined {
  const match = SCRIPT_LABEL.exec(line);
  return match && !NO_NAME.test(match[1] ?? '') ? match : undefined;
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
