import type { Job } from '../memory/tree';
import type { StoryEvent } from './events';

/**
 * The jobs of one plan that are not done yet. A plan takes time in proportion to the story, so planning again after
 * each job would make catching up quadratic. These serve until half are done, or anything else happens to the story.
 */
export class JobsLeft {
  constructor(
    readonly jobs: readonly Job[],
    private readonly planned = jobs.length,
  ) {}

  after(event: StoryEvent): JobsLeft | undefined {
    if (event.type !== 'summaries-stored' || event.removed?.length) return undefined;
    const jobs = [...this.jobs];
    for (const { key, versions, failure } of event.added) {
      const at = jobs.findIndex((job) => job.key === key);
      const following = jobs[at]?.following;
      const written = failure ? undefined : versions.at(-1);
      const next = written && following?.(written);
      // A summary from elsewhere may cover the same text in other spans, and only a plan can mend a broken chain.
      if (at < 0 || (following && !next)) return undefined;
      jobs.splice(at, 1, ...(next ? [next] : []));
    }
    return jobs.length > this.planned / 2 ? new JobsLeft(jobs, this.planned) : undefined;
  }
}
