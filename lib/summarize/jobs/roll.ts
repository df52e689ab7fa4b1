import type { Passage } from '../../story/passage';
import { type Source, sizeOf, storySource } from '../source';
import type { Line } from '../task';
import { writeSummary } from '../write';
import type { JobKind } from './kind';

interface RollTask {
  kind: 'roll';
  /** Covers all before `passages`. */
  previous: readonly Line[];
  passages: readonly Passage[];
  /** The number of `passages[0]` in what the new summary covers. */
  offset: number;
  tokens: number;
  /** The facts of `passages` are asked for in the same call. */
  facts?: boolean;
}

function sourceOf({ previous, passages, offset }: RollTask): Source {
  return { ...storySource(passages, offset), summaries: previous.length > 0 ? [previous] : [] };
}

/** The summary so far, rewritten to take in more story text. */
export const roll: JobKind<RollTask> = {
  run: (task, options) => writeSummary(sourceOf(task), { tokens: task.tokens, facts: task.facts }, options),
  tokensToRead: (task) => sizeOf(sourceOf(task)),
};
