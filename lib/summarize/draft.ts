import { referenceOf } from '../story/actors';
import type { Passage } from '../story/passage';
import { closerOf, markAfter } from '../story/speech';
import { lastPause } from '../story/statements';
import { countTokens, exactTokens, lengthWithin } from '../story/tokens';
import { linesOf, SPACE, sourceOfLine, sourcesOf } from './draft-lines';
import { type Candidate, pick } from './draft-pick';
import type { Line } from './task';

/** A summary picked from the passages' own sentences. Joined, its lines take at most `tokens`. */
export function draftSpan(passages: readonly Passage[], tokens: number): Line[] {
  const sources = sourcesOf(passages);
  const picked = pick(sources, Math.floor(tokens) + SPACE);
  return picked.length > 0 ? linesOf(picked) : lastResort(sources, Math.floor(tokens));
}

/** Merges drafts, and shortens any summary, by choosing among its lines. A turning point is the first to be kept. */
export function pickAgain(lines: readonly Line[], tokens: number, turningPoint?: Line): Line[] {
  const sources = lines.map(sourceOfLine);
  const first = lines.findIndex(({ text }) => text === turningPoint?.text);
  const picked = pick(sources, Math.floor(tokens) + SPACE, first);
  return picked.length > 0 ? picked.map(({ original }) => original) : lastResort(sources, tokens);
}

/** The same passages with about `share` of their text, for a model that reads slowly. Some may be left empty. */
export function thin(passages: readonly Passage[], share: number): Passage[] {
  const tokens = passages.reduce((sum, { text }) => sum + countTokens(text), 0);
  const texts = passages.map((): string[] => []);
  for (const { text, passage } of draftSpan(passages, Math.ceil(tokens * share))) {
    const label = `${passages[passage]?.speaker}: `;
    texts[passage]?.push(text.startsWith(label) ? text.slice(label.length) : text);
  }
  return passages.map((passage, index) => ({ ...passage, text: texts[index]?.join(' ') ?? '' }));
}

/** No sentence both fits and is worth picking. The draft is then whatever fits, or the first sentence cut to size. */
function lastResort(sources: readonly (Candidate & { line: string })[], tokens: number): Line[] {
  const standing = sources.filter((source) => referenceOf(source) !== 'leans');
  const lines = new Map<string, Line>();
  let left = Math.floor(tokens) + SPACE;
  for (const source of standing.length > 0 ? standing : sources) {
    if (source.tokens > left || lines.has(source.line)) continue;
    lines.set(source.line, { text: source.line, passage: source.passage });
    left -= source.tokens;
  }
  // A long sentence cut short says more than a stray word that happens to fit.
  const long = [...standing, ...sources].find((source) => source.tokens > tokens + SPACE);
  if (long && left > tokens / 2 && tokens >= 1) return [{ text: cut(long.line, tokens), passage: long.passage }];
  return [...lines.values()];
}

function cut(text: string, tokens: number): string {
  const start = text.slice(0, lengthWithin(text, Math.floor(tokens) - exactTokens('…」')));
  const kept = start.slice(0, lastPause(start)).replace(/[\s,、，]+$/, '');
  return `${kept}…${closerOf(markAfter(kept, ''))}`;
}
