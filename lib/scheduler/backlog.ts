import { methodRule } from '../memory/methods';
import { type Job, type Plan, type PlanInput, tokensOf } from '../memory/tree';
import { tokensToRead } from '../summarize/summarize';

/** A prompt's rules, and the reply with its facts. */
const TOKENS_A_CALL = 700;
/** For the merges, folds and second tries that a job leads to. */
const WITH_FOLLOWING = 1.6;

export interface Planned {
  readonly plan: Plan;
  readonly input: PlanInput;
}

/** About how many tokens these jobs will use, read and written, with the work that they lead to. */
export function backlogTokens({ plan, input }: Planned, jobs: readonly Job[] = plan.jobs): number {
  const { passages, settings } = input;
  // This runs after every change, and a story's passages are already counted.
  const read = ({ task, from, to }: Job) =>
    task.kind === 'span' || task.kind === 'facts' ? tokensOf(passages.slice(from, to)) : tokensToRead(task);
  const offered = jobs.reduce((sum, job) => sum + read(job) + TOKENS_A_CALL, 0);
  // A chain offers one step at a time.
  const isChain = methodRule(settings).isChain && jobs.length > 0;
  const queued = isChain ? Math.max(0, plan.progress.total - plan.progress.done - plan.jobs.length) : 0;
  const step = settings.rollingBuffer + settings.rollingTokens + TOKENS_A_CALL;
  return Math.round(WITH_FOLLOWING * (offered + queued * step));
}
