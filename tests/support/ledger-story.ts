import { keyPassage } from '../../lib/story/passage';
import { withOutcome } from '../../lib/story-state/outcome';
import { summarize } from '../../lib/summarize/summarize';
import { keepsFacts } from './fact-model';
import { message, PlannedStory } from './planned-story';
import { scriptedEngine } from './scripted-engine';

/** Message `id`, ending with a sentence that the mock model takes for a change. The sentence bears the message's tag. */
export function event(id, what, index = id) {
  const filler = message(id, 6, index);
  return keyPassage({ ...filler, text: `${filler.text} ${what} at p${id}x.` });
}

/** A planned story whose jobs go through the real prompts and checks, to a model that keeps facts. */
export class LedgerStory extends PlannedStory {
  reply = keepsFacts();
  engine = scriptedEngine([(prompt) => this.reply(prompt)]);

  constructor(passages, overrides = {}, capacity = undefined) {
    super(passages, { facts: true, ...overrides }, capacity);
  }

  get facts() {
    return this.plan.ledger.lines.map(({ text }) => text);
  }

  /** Runs jobs until none is left, or `limit` have run, and returns their kinds. `pick` chooses the next to finish. */
  async work(limit = 5000, pick = (jobs) => jobs[0]) {
    const kinds = [];
    for (let { jobs } = this.plan; jobs.length > 0 && kinds.length < limit; { jobs } = this.plan) {
      const job = pick(jobs);
      const outcome = await summarize(job.task, { engine: this.engine, settings: this.settings, cast: [] });
      const old = this.summaries.get(job.key);
      const written = withOutcome(job, outcome, { model: 'mock', style: this.style }, { old, marks: this.marks });
      this.summaries.set(job.key, written);
      this.calls.push(job);
      kinds.push(job.task.kind);
    }
    return kinds;
  }
}
