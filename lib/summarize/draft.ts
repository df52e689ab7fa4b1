import type { Passage } from '../story/passage';
import { closerOf, markAfter } from '../story/speech';
import { lastPause } from '../story/statements';
import { countTokens, exactTokens, lengthWithin } from '../story/tokens';
import { linesOf, SPACE, sourceOfLine, sourcesOf } from './draft-lines';
import { type Candidate, Picker } from './draft-pick';
import type { Taste } from './draft-worth';
import type { Line } from './task';

/** Of spans drafted together, each is sure of this much of its tokens. The rest go where there is most to tell. */
const OWN_SHARE = 0.6;
const LEAST_SHARE = 40;
const FOR_SPANS: Taste = { twoNames: 8, event: 1, evenness: 0 };
/** Lines that were picked once are all full of names, and stand for much of the story: events and spread decide. */
const FOR_MERGES: Taste = { twoNames: 4, event: 2.5, evenness: 1 };

/** A summary picked from the passages' own sentences. Joined, its lines take at most `tokens`. */
export function draftSpan(passages: readonly Passage[], tokens: number): Line[] {
  return draftSpans([{ passages, tokens }]).flat();
}

/**
 * Drafts for neighbouring spans, picked together: the longer text shows better what matters, and they do not repeat
 * each other. Tokens move between them, so only their total is kept to.
 */
export function draftSpans(spans: readonly { passages: readonly Passage[]; tokens: number }[]): Line[][] {
  let to = 0;
  const texts = spans.map(({ passages, tokens }) => {
    const sources = sourcesOf(passages);
    to += sources.length;
    return { sources, from: to - sources.length, to, tokens: Math.floor(tokens) };
  });
  const picker = new Picker(
    texts.flatMap(({ sources }) => sources),
    FOR_SPANS,
  );
  // Each draft may lose half a token to rounding, and one with no sentence keeps its share for the last resort.
  let shared = SPACE - (texts.length - 1) / 2;
  for (const { from, to, tokens, sources } of texts) {
    const fitsWhole = sources.reduce((sum, source) => sum + source.tokens, 0) <= tokens + SPACE;
    const own = texts.length === 1 || fitsWhole ? tokens : Math.max(Math.min(tokens, LEAST_SHARE), tokens * OWN_SHARE);
    picker.spread(from, to, own + SPACE);
    if (picker.picked(from, to).length === 0) picker.spread(from, to, tokens + SPACE);
    if (picker.picked(from, to).length > 0 || sources.length === 0) shared += tokens;
  }
  picker.topUp(shared);
  return texts.map(({ sources, from, to, tokens }) => {
    const picked = picker.picked(from, to);
    return picked.length > 0 ? linesOf(picked) : lastResort(sources, tokens);
  });
}

/** Merges drafts, and shortens any summary, by choosing among its lines. */
export function pickAgain(lines: readonly Line[], tokens: number): Line[] {
  const sources = lines.map(sourceOfLine);
  const picker = new Picker(sources, FOR_MERGES);
  picker.spread(0, sources.length, Math.floor(tokens) + SPACE);
  picker.topUp(Math.floor(tokens) + SPACE);
  const picked = picker.picked(0, sources.length);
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
  const standing = sources.filter(({ footing }) => footing !== 'leans');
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
