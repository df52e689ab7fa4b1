import type { Job } from '../memory/tree';
import { backlogTokens, type Planned } from './backlog';
import type { Spending } from './spending';

/** A paid model asks before it starts on more than this. */
const LARGE_BACKLOG_TOKENS = 100_000;

/** Why some of a story's jobs wait on a paid model. */
export type Hold = { code: 'needs-agreement'; tokens: number } | { code: 'capped'; cap: number };

/** Which of a story's jobs a paid model may start now, or why none. */
export function allowance(story: Planned, account: string, spending: Spending): { jobs: readonly Job[]; hold?: Hold } {
  const all = story.plan.jobs;
  const agreed = spending.agreedFor(account);
  const asking = (): Hold => ({ code: 'needs-agreement', tokens: backlogTokens(story) });
  const jobs = agreed === undefined ? all.filter(({ asksFirst }) => !asksFirst) : all;
  if (backlogTokens(story, jobs) > LARGE_BACKLOG_TOKENS + (agreed ?? 0)) return { jobs: [], hold: asking() };
  if (jobs.length > 0 && !agreed && spending.isAtCap) {
    return { jobs: [], hold: { code: 'capped', cap: spending.record.cap } };
  }
  return { jobs, hold: jobs.length === 0 && all.length > 0 ? asking() : undefined };
}
