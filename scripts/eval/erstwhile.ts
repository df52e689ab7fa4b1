import type { Engine } from '../../lib/engines/engine';
import { addStoryFile } from '../../lib/library/imports';
import { Library } from '../../lib/library/library';
import type { Memory } from '../../lib/memory/memory';
import type { Settings } from '../../lib/memory/settings';
import { storeInMemory } from '../../lib/store/in-memory';
import type { Passage } from '../../lib/story/passage';
import type { OpenStory } from '../../lib/story-state/open-story';
import { summarize } from '../../lib/summarize/summarize';
import { cachedEmbed } from './cached-embedder';
import { unlessUnrecorded } from './recorded-engine';

export interface Remembered {
  story: OpenStory;
  /** Every job had a reply. */
  isWhole: boolean;
  /** What would be sent for a next turn. */
  memoryFor(turn: string): Promise<Memory>;
}

/** Builds a story's memory in the product's own library. Jobs are run here, so that a replay goes past missing replies. */
export async function remember(
  passages: readonly Passage[],
  settings: Partial<Settings>,
  engine?: Engine,
  embed = cachedEmbed,
): Promise<Remembered> {
  const library = await Library.start(storeInMemory(), {
    openModel: () => Promise.reject(new Error('The scheduler is stopped.')),
    embed,
    overrule: { model: engine ? `server:${engine.model}` : '' },
  });
  library.scheduler.stop();
  const story = await addStoryFile(library, 'story', { title: '', passages }, settings);
  const isWhole = !engine || (await runJobs(story, engine));
  return {
    story,
    isWhole,
    async memoryFor(turn) {
      await story.recaller.ready([turn]);
      return story.compose(turn);
    },
  };
}

/** Says whether every job had a reply. */
export async function runJobs(story: OpenStory, engine: Engine): Promise<boolean> {
  const unanswered = new Set<string>();
  for (;;) {
    const job = story.jobs().find(({ key }) => !unanswered.has(key));
    if (!job) return unanswered.size === 0;
    const { settings, style } = story;
    const outcome = await unlessUnrecorded(summarize(job.task, { engine, settings, cast: story.cast() }));
    if (outcome) await story.record(job, outcome, { model: engine.model, style });
    else unanswered.add(job.key);
  }
}
