import { type SpanSize, USUAL_SPAN, withRoomForFacts } from '../summarize/portion';
import { budgetOf } from './budget';
import { noteTexts } from './notes';
import type { MethodRule } from './planner';
import type { PlanInput } from './tree';
import { armed } from './waiting/due';

export interface Window {
  /** The tokens that the whole memory may take. */
  budget: number;
  /** The site sends the passages from here on word for word. */
  start: number;
  /** Where the window starts on a usual turn, which is no later than `start`. */
  usualStart: number;
  /** The size of Auto's spans. */
  span: SpanSize;
  /** Where the window will start after `tokens` more have been written. */
  startAfter(tokens: number): number;
}

export function measureWindow(input: PlanInput, method: MethodRule): Window {
  const { passages, trimmed, settings, marks, capacity, span: timed = USUAL_SPAN } = input;
  const suited = settings.facts ? withRoomForFacts(timed) : timed;
  const { budget } = budgetOf(input);

  function startWithin(tokens: number): number {
    let start = passages.length;
    for (let left = tokens; start > trimmed; start--) {
      left -= (passages[start - 1]?.tokens ?? 0) + (capacity?.passageOverhead ?? 0);
      if (left < 0) break;
    }
    return start;
  }

  // The whole budget is set aside, however much of it is used, so that the window does not depend on the memory.
  const tokens = settings.window || (capacity ? capacity.storyTokens - budget : 0);
  const notes = noteTexts(marks).length + armed(marks).length;
  const sendsNothingYet = method.followsWindow && trimmed + notes + marks.plotPoints.length + marks.facts.length === 0;
  const fitsWhole = capacity && !settings.window && sendsNothingYet && startWithin(capacity.storyTokens) === 0;
  const start = fitsWhole ? 0 : startWithin(tokens);
  const usualStart =
    capacity?.usualTokens && !settings.window ? Math.min(start, startWithin(capacity.usualTokens - budget)) : start;
  // A span that is still growing when it begins to leave the window would be sent as a new draft on every turn.
  const isTight = capacity && tokens < suited.tokens * 1.5;
  const span = isTight ? { ...suited, tokens: Math.min(suited.tokens, USUAL_SPAN.tokens) } : suited;
  return { budget, start, usualStart, span, startAfter: (more) => startWithin(tokens - more) };
}
