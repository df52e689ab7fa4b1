import type { PlanInput } from './tree';

export interface Window {
  /** The tokens that the whole memory may take. */
  budget: number;
  /** The site sends the passages from here on word for word. */
  start: number;
  /** Where the window starts on a usual turn, which is no later than `start`. */
  usualStart: number;
  /** Where the window will start after `tokens` more have been written. */
  startAfter(tokens: number): number;
}

export function measureWindow({ passages, trimmed, settings, marks, room }: PlanInput): Window {
  const share = room ? (room.promptTokens * settings.promptShare) / 100 : settings.budget;
  const limits = [settings.budget, share, room?.fieldTokens ?? share, room ? room.storyTokens / 2 : share];
  const budget = Math.max(0, Math.floor(Math.min(...limits)));

  function startWithin(tokens: number): number {
    let start = passages.length;
    for (let left = tokens; start > trimmed; start--) {
      left -= (passages[start - 1]?.tokens ?? 0) + (room?.passageOverhead ?? 0);
      if (left < 0) break;
    }
    return start;
  }

  // The whole budget is set aside, however much of it is used, so that the window does not depend on the memory.
  const tokens = settings.window || (room ? room.storyTokens - budget : 0);
  const sendsNothingYet =
    (settings.method === 'auto' || settings.method === 'rolling') &&
    trimmed + marks.notes.length + marks.plotPoints.length === 0;
  const fitsWhole = room && !settings.window && sendsNothingYet && startWithin(room.storyTokens) === 0;
  const start = fitsWhole ? 0 : startWithin(tokens);
  const usualStart =
    room?.usualTokens && !settings.window ? Math.min(start, startWithin(room.usualTokens - budget)) : start;
  return { budget, start, usualStart, startAfter: (more) => startWithin(tokens - more) };
}
