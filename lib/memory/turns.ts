import type { Passage } from '../story/passage';
import { Outline } from './outline';
import type { PlanInput } from './tree';

/**
 * The turns that count. On a site, an input that still waits for its reply is the next turn, so what was
 * prepared while the writer typed still holds when they send.
 */
export function finishedTurns({ passages, settings, capacity }: PlanInput): { starts: readonly number[]; end: number } {
  const starts = new Outline(passages, settings).turns;
  const isUnanswered = capacity && passages.at(-1)?.by === 'writer';
  return isUnanswered ? { starts: starts.slice(0, -1), end: passages.length - 1 } : { starts, end: passages.length };
}

const QUERY_CHARACTERS = 1200;

/** The newest text, which recall answers when the site names no query: the last passage and what led up to it. */
export function latestTurn(passages: readonly Passage[]): string {
  const texts = passages.slice(-2).map(({ text }) => text.slice(-QUERY_CHARACTERS));
  return texts.join('\n').slice(-QUERY_CHARACTERS);
}
