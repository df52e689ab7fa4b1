import { digest } from './jobs/digest';
import { facts } from './jobs/facts';
import { fold } from './jobs/fold';
import type { JobKind, SummarizeOptions } from './jobs/kind';
import { merge } from './jobs/merge';
import { roll } from './jobs/roll';
import { span } from './jobs/span';
import type { Outcome } from './task';

/** A new kind of job is one file in `jobs`, and its name here. */
const KINDS = { span, merge, roll, facts, fold, digest };

/** One piece of work for a model. */
export type Task = Parameters<(typeof KINDS)[keyof typeof KINDS]['run']>[0];

const kindOf = (task: Task): JobKind<Task> => KINDS[task.kind];

/** Has the model do one task, and checks what it wrote. That is most often one call, or two if the first is rejected. */
export function summarize(task: Task, options: SummarizeOptions): Promise<Outcome> {
  return kindOf(task).run(task, options);
}

export function tokensToRead(task: Task): number {
  return kindOf(task).tokensToRead(task);
}
