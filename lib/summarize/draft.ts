import type { Passage } from '../story/passage';
import { splitSentences } from '../story/sentences';
import { termsOf } from '../story/terms';
import { countTokens } from '../story/tokens';
import type { Line } from './task';

/** A summary picked from the passages' own sentences. Joined, its lines take at most `tokens`. */
export function draftSpan(passages: readonly Passage[], tokens: number): Line[] {
  const lines = passages.flatMap(({ speaker, text }, passage) =>
    splitSentences(text).map((sentence) => ({ text: speaker ? `${speaker}: ${sentence}` : sentence, passage })),
  );
  return pickAgain(lines, tokens);
}

/** Merges drafts, and shortens any summary. */
export function pickAgain(lines: readonly Line[], tokens: number): Line[] {
  const worth = (line: Line) => new Set(termsOf(line.text)).size / (line.text.length + 40);
  const ranked = lines.map((line) => ({ line, worth: worth(line) })).sort((a, b) => b.worth - a.worth);
  const kept = new Set<Line>();
  let left = tokens;
  for (const { line } of ranked) {
    const cost = countTokens(`${line.text} `);
    if (cost > left) continue;
    kept.add(line);
    left -= cost;
  }
  const best = ranked[0]?.line;
  if (kept.size === 0 && best) return [{ ...best, text: best.text.slice(0, tokens * 0.8) }];
  return lines.filter((line) => kept.has(line));
}

/** The same passages, with about `share` of their text. */
export function thin(passages: readonly Passage[], share: number): Passage[] {
  return passages.map((passage) => {
    const lines = draftSpan([{ text: passage.text }], Math.ceil(countTokens(passage.text) * share));
    return { ...passage, text: lines.map((line) => line.text).join(' ') };
  });
}
