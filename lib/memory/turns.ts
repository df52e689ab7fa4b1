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

/** A writer's turn that lies further back than this is no longer what is being answered. */
const MOST_REPLIES = 8;

/**
 * What recall answers when the site names no query: the writer's turn, and the reply beside it. In a group that holds
 * for every speaker who answers it, however long the replies between. A game's narrator has no name, and goes on from
 * its own last passage, as prose does.
 */
export function latestTurn(passages: readonly Passage[]): { query: string; leadUp: string } {
  const recent = passages.slice(-MOST_REPLIES - 1).filter(({ text }) => text);
  const last = recent.at(-1);
  const turn = (last?.by === 'model' && last.speaker && recent.findLast(({ by }) => by === 'writer')) || last;
  return { query: turn?.text ?? '', leadUp: recent.findLast((passage) => passage !== turn)?.text ?? '' };
}
