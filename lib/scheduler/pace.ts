import type { Job } from '../memory/tree';
import { tokensToRead } from '../summarize/summarize';

/** How one story's run of work is going. */
export class Pace {
  readonly since = Date.now();
  tokensRead = 0;
  #secondsPerJob?: number;

  /** `abreast` is how many jobs shared the engine with it, itself included. */
  finished(job: Job, ms: number, abreast: number): void {
    this.tokensRead += tokensToRead(job.task);
    const seconds = ms / 1000 / abreast;
    // Recent jobs count for more: the first one also waited for the model to load.
    this.#secondsPerJob = 0.75 * (this.#secondsPerJob ?? seconds) + 0.25 * seconds;
  }

  secondsFor(jobs: number): number | undefined {
    return this.#secondsPerJob === undefined ? undefined : Math.ceil(this.#secondsPerJob * jobs);
  }
}
