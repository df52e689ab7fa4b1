/** From passages or lines to what the picker chooses among, and from its choice back to lines. */
import type { Passage } from '../story/passage';
import { findTag } from '../story/speech';
import { areNeighbours, quote, type Statement, speakerOf, statementsOf } from '../story/statements';
import { termsOf, wordsOf } from '../story/terms';
import { countTokens, exactTokens } from '../story/tokens';
import { WEIGHTY } from '../story/word-kinds';
import type { Candidate } from './draft-pick';
import type { Line } from './task';

/** Each line is costed with the space after it, which the last one does not have. */
export const SPACE = exactTokens(' ');
/** Neighbours are joined into one line up to this size, to name their speaker once and stay small enough to merge. */
const LINE_TOKENS = 50;
const LABEL = /^(?!(?:s?he|they|his|her) )(?:[^\s:"“*]+ ){0,3}[^\s:"“*]+: /i;
const OUT_OF_CHARACTER = /^[([]+ ?OOC\b|^\(\(/i;
const OPENS_SPEECH = /^["'“‘«「]/;

interface Source extends Candidate {
  line: string;
  from: Passage;
  statement: Statement;
}

/** Headings and break rows are left out, unless there is nothing else. */
export function sourcesOf(passages: readonly Passage[]): Source[] {
  const all: Source[] = [];
  for (const [passage, from] of passages.entries()) {
    const fromChat = speakerOf(from) !== '';
    for (const whole of statementsOf(from)) {
      const statement = fromChat ? whole : withoutLastTag(whole);
      const { text, words, spoken, cue } = statement;
      const line = ended(quote(from, statement), fromChat && !statement.marker);
      const tokens = exactTokens(line) + SPACE;
      const fragment = fromChat || from.by ? OUT_OF_CHARACTER.test(text) : isFragment(line);
      all.push({
        text,
        words,
        spoken,
        cue,
        line,
        tokens,
        fragment,
        passage,
        fromChat,
        from,
        statement,
      });
    }
  }
  const told = all.filter(({ statement }) => !statement.marker);
  return told.length > 0 ? told : all;
}

/** "Wren gave her the key" names someone, but only the sentence before says who got it. */
const UNNAMED_OBJECT =
  /^(?:\p{Lu}\S* ){1,3}(?:\p{Ll}+ ){1,3}(?:him\b|them\b|her(?:[.,;]| (?:the|an?|his|their|to|that|about|of|for|with)\b))/u;

export function sourceOfLine(original: Line): Candidate & { line: string; original: Line } {
  const { text: line, passage } = original;
  const text = line.replace(LABEL, '');
  const spoken = OPENS_SPEECH.test(text);
  return {
    text,
    words: wordsOf(text),
    spoken,
    cue: Number(text === line && UNNAMED_OBJECT.test(text)),
    line,
    tokens: exactTokens(line) + SPACE,
    fragment: false,
    passage,
    fromChat: text !== line && !spoken,
    original,
  };
}

export function linesOf(picked: readonly Source[]): Line[] {
  const lines: Line[] = [];
  let first: Source | undefined;
  for (const [at, source] of picked.entries()) {
    const { from, statement, passage, line, cue } = source;
    const previous = picked[at - 1];
    const last = previous?.passage === passage ? lines.at(-1) : undefined;
    const follows = previous && last && areNeighbours(from, previous.statement, statement);
    const joined = first && follows ? ended(quote(from, first.statement, statement), source.fromChat) : undefined;
    // A speech stays on the line of its cue, unless the author's name is in front of that.
    if (last && joined && (cue || countTokens(joined) <= LINE_TOKENS)) last.text = joined;
    else if (previous && last && cue && !previous.statement.speaker) {
      last.text += line.replace(LABEL, ' ');
      first = undefined;
    } else {
      lines.push({ text: line, passage });
      first = source;
    }
  }
  return lines;
}

/** `"It is broken," Four said absently.` is shorter and clearer with its speaker in front. */
function withoutLastTag(statement: Statement): Statement {
  const tag = statement.spoken ? findTag(statement.text) : undefined;
  if (!tag?.name || tag.end < statement.text.length || /\s["“]/.test(statement.text)) return statement;
  const afterVerb = termsOf(statement.text.slice(tag.start).replace(tag.name, '')).slice(1);
  if (afterVerb.length > 5 || afterVerb.some((term) => WEIGHTY.has(term))) return statement;
  const text = statement.text.slice(0, tag.start);
  return { ...statement, text, words: wordsOf(text), speaker: tag.name };
}

/** People often type no last full stop, and a draft sets its lines side by side. */
const ended = (line: string, isTyped: boolean) => (isTyped && /[\p{LC}\d]$/u.test(line) ? `${line}.` : line);

function isFragment(line: string): boolean {
  return /^["'“‘]?[a-z]/.test(line) || /[\p{L},…]["'”’]?$/u.test(line.slice(-2));
}
