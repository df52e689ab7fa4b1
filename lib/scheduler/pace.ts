import type { Job } from '../memory/tree';
import { withSpeaker } from '../story/passage';
import { countTokens } from '../story/tokens';
import { joinLines } from '../summarize/task';

function tokensToRead({ task }: Job): number {
  const passages = task.kind === 'merge' ? [] : task.passages.map(withSpeaker);
  const summaries = task.kind === 'merge' ? task.summaries : task.kind === 'roll' ? [task.previous] : [];
  return [...passages, ...summaries.map(joinLines)].reduce((sum, text) => sum + countTokens(text), 0);
}

/** How one story's run of work is going. */
export class Pace {
  readonly since = Date.now();
  tokensRead = 0;
  #secondsPerJob?: number;

  /** `abreast` is how many jobs shared the engine with it, itself included. */
  finished(job: Job, ms: number, abreast: number): void {
    this.tokensRead += tokensToRead(job);
    const seconds = ms / 1000 / abreast;
    // Recent jobs count for more: the first one also waited for the model to load.
    this.#secondsPerJob = 0.75 * (this.#secondsPerJob ?? seconds) + 0.25 * seconds;
  }

  secondsFor(jobs: number): number | undefined {
    return this.#secondsPerJob === undefined ? undefined : Math.ceil(this.#secondsPerJob * jobs);
  }
}
