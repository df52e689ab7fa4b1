import type { SpanSize } from '../../summarize/portion';
import { type Outline, splitAt } from '../outline';
import type { Span } from '../planner';
import type { Stretch } from '../tree';

interface Sizing extends SpanSize {
  chapters?: readonly number[];
  windowStart?: number;
}

/**
 * Cuts a gap into runs of whole turns of about `tokens`, ending at a chapter where one ends nearby.
 * Each cut depends only on the text before it and just after, so a growing story keeps its earlier spans.
 */
export function cutBySize(
  outline: Outline,
  gap: Stretch,
  { tokens, most = Number.POSITIVE_INFINITY, chapters = [], windowStart = 0 }: Sizing,
): Span[] {
  const least = tokens * 0.4;
  const spans: Span[] = [];
  let from = gap.from;
  for (const chapter of splitAt(chapters, gap)) {
    const isFinished = chapter.to < outline.length || chapters.at(-1) === outline.length;
    const turns = pieces(outline, chapter, tokens);
    for (const [index, { to }] of turns.entries()) {
      const length = outline.tokens({ from, to });
      const rest = outline.tokens({ from: to, to: chapter.to });
      const withNext = outline.tokens({ from, to: turns[index + 1]?.to ?? to });
      const isFull = withNext > most || (length >= tokens && (rest >= least || !isFinished));
      if (to === chapter.to ? !isFinished || length < least : !isFull) continue;
      spans.push({ from, to });
      from = to;
    }
  }
  if (from === gap.to) return spans;

  // The end of the story can still grow, and waits for that while the site sends it or it is too short to be worth a call.
  const rest = { from, to: gap.to };
  const isShort = outline.tokens(rest) < least;
  const isEnd = gap.to === outline.length;
  const last = spans.at(-1);
  if (isEnd && windowStart < gap.to) return [...spans, { ...rest, open: true }];
  if (isShort && last && outline.tokens({ from: last.from, to: gap.to }) <= most) last.to = gap.to;
  else spans.push({ ...rest, open: isEnd && isShort && from > 0 && !last });
  return spans;
}

/** Whole turns, except that one too long for a span is taken a passage at a time. */
function pieces(outline: Outline, within: Stretch, tokens: number): Stretch[] {
  return splitAt(outline.turns, within).flatMap((turn) =>
    outline.tokens(turn) <= tokens
      ? turn
      : Array.from({ length: turn.to - turn.from }, (_, offset) => ({
          from: turn.from + offset,
          to: turn.from + offset + 1,
        })),
  );
}
