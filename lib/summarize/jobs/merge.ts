import { type Source, sizeOf } from '../source';
import type { Line } from '../task';
import { writeSummary } from '../write';
import type { JobKind } from './kind';

interface MergeTask {
  kind: 'merge';
  summaries: readonly (readonly Line[])[];
  tokens: number;
  /** The writer's own, for a range condensed by hand. */
  prompt?: string;
}

function sourceOf({ summaries }: MergeTask): Source {
  return { summaries: summaries.filter((lines) => lines.length > 0), passages: [] };
}

/** A summary of summaries. */
export const merge: JobKind<MergeTask> = {
  run: (task, options) => writeSummary(sourceOf(task), { tokens: task.tokens, prompt: task.prompt?.trim() }, options),
  tokensToRead: (task) => sizeOf(sourceOf(task)),
};
