import { footingOf } from '../story/actors';
import type { Passage } from '../story/passage';
import { findTag } from '../story/speech';
import { areNeighbours, lastPause, quote, type Statement, speakerOf, statementsOf } from '../story/statements';
import { termsOf } from '../story/terms';
import { countTokens, exactTokens } from '../story/tokens';
import { WEIGHTY } from '../story/word-kinds';
import { type Candidate, Picker } from './draft-pick';
import { joinLines, type Line } from './task';

/** Neighbours are joined into one line up to this size, to name their speaker once and stay small enough to merge. */
const LINE_TOKENS = 50;
/** Each line is costed with the space after it, which the last one does not have. */
const SPACE = exactTokens(' ');

const LABEL = /^(?!(?:s?he|they|his|her) )(?:[^\s:"“*]+ ){0,3}[^\s:"“*]+: /i;

/** A merge stands for so much of the story that an even spread matters more than its best lines. */
const MERGE_SPREAD = 1;

interface Source extends Candidate {
  line: string;
  from: Passage;
  statement: Statement;
}

/** A summary picked from the passages' own sentences. Joined, its lines take at most `tokens`. */
export function draftSpan(passages: readonly Passage[], tokens: number): Line[] {
  return draftSpans([{ passages, tokens }]).flat();
}

/**
 * Drafts for neighbouring spans, picked together: the longer text shows better what matters, and they do not repeat
 * each other. Tokens that one leaves go to the next, so only their total is kept to.
 */
export function draftSpans(spans: readonly { passages: readonly Passage[]; tokens: number }[]): Line[][] {
  const texts = spans.map(({ passages, tokens }) => ({ sources: sourcesOf(passages), tokens }));
  const picker = new Picker(
    texts.flatMap(({ sources }) => sources),
    0,
  );
  let from = 0;
  let left = 0;
  return texts.map(({ sources, tokens }) => {
    left += Math.floor(tokens);
    const picked = picker.pick(from, from + sources.length, left + SPACE);
    const lines = picked.length > 0 ? joinNeighbours(picked) : lastResort(sources, left);
    from += sources.length;
    left -= countTokens(joinLines(lines));
    return lines;
  });
}

/** Merges drafts, and shortens any summary, by choosing among its lines. */
export function pickAgain(lines: readonly Line[], tokens: number): Line[] {
  const sources = lines.map((line) => {
    const text = line.text.replace(LABEL, '');
    return {
      ...candidate(line.text, text, line.passage),
      fromChat: /^[^"'“‘]/.test(text) && text !== line.text,
      original: line,
    };
  });
  const picked = new Picker(sources, MERGE_SPREAD).pick(0, sources.length, Math.floor(tokens) + SPACE);
  return picked.length > 0 ? picked.map(({ original }) => original) : lastResort(sources, tokens);
}

/** The same passages with about `share` of their text, for a model that reads slowly. Some may be left empty. */
export function thin(passages: readonly Passage[], share: number): Passage[] {
  const tokens = passages.reduce((sum, { text }) => sum + countTokens(text), 0);
  const texts = passages.map((): string[] => []);
  const unlabelled = passages.map(({ speaker }) => (speaker ? `${speaker}: `.length : 0));
  for (const { text, passage } of draftSpan(passages, Math.ceil(tokens * share))) {
    texts[passage]?.push(text.slice(unlabelled[passage]));
  }
  return passages.map((passage, index) => ({ ...passage, text: texts[index]?.join(' ') ?? '' }));
}

function sourcesOf(passages: readonly Passage[]): Source[] {
  const all = passages.flatMap((from, passage) => {
    const fromChat = speakerOf(from) !== '';
    return statementsOf(from).map((whole) => {
      const statement = fromChat ? whole : withoutLastTag(whole);
      return { ...candidate(quote(from, statement), statement.text, passage), fromChat, from, statement };
    });
  });
  const told = all.filter(({ statement }) => !statement.marker);
  return told.length > 0 ? told : all;
}

/** `"It is broken," Four said absently.` is shorter and clearer with its speaker in front. */
function withoutLastTag(statement: Statement): Statement {
  const { text, opened } = statement;
  const tag = opened || /^["'“‘]/.test(text) ? findTag(text) : undefined;
  if (!tag?.name || tag.end < text.length || /\s["“]/.test(text)) return statement;
  const afterVerb = termsOf(text.slice(tag.start).replace(tag.name, '')).slice(1);
  const tellsMore = afterVerb.length > 5 || afterVerb.some((term) => WEIGHTY.has(term));
  return tellsMore ? statement : { ...statement, text: text.slice(0, tag.start), speaker: tag.name };
}

function candidate(line: string, text: string, passage: number) {
  const unattributed = /^["'“‘«「—–]/.test(line) && !/["'”’] \p{L}/u.test(line);
  return { line, text, passage, unattributed, footing: footingOf(text), tokens: exactTokens(line) + SPACE };
}

function joinNeighbours(picked: readonly Source[]): Line[] {
  const lines: Line[] = [];
  let first: Source | undefined;
  let previous: Source | undefined;
  for (const source of picked) {
    const { from, statement, passage } = source;
    const follows = previous?.passage === passage && areNeighbours(from, previous.statement, statement);
    const joined = first && follows ? quote(from, first.statement, statement) : undefined;
    if (joined && countTokens(joined) <= LINE_TOKENS) lines[lines.length - 1] = { text: joined, passage };
    else {
      lines.push({ text: source.line, passage });
      first = source;
    }
    previous = source;
  }
  return lines;
}

/** No sentence both fits and stands alone, so the draft is the start of the text, cut to size. */
function lastResort(sources: readonly { line: string; passage: number }[], tokens: number): Line[] {
  const lines: Line[] = [];
  for (const { line, passage } of sources) {
    if (countTokens(joinLines([...lines, { text: line, passage }])) > tokens) {
      const text = lines.length === 0 ? cut(line, Math.floor(tokens)) : '';
      return text ? [{ text, passage }] : lines;
    }
    lines.push({ text: line, passage });
  }
  return lines;
}

function cut(text: string, tokens: number): string {
  let length = 0;
  for (let room = tokens - exactTokens('…'); length < text.length; length++) {
    room -= exactTokens(text.charAt(length));
    if (room < 0) break;
  }
  const start = text.slice(0, length);
  const kept = start.slice(0, lastPause(start)).replace(/[\s,、，]+$/, '');
  return tokens >= 1 ? `${kept}…` : '';
}
