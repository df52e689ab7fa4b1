import type { Summary } from '../memory/summary';
import { descendants, type Plan } from '../memory/tree';
import { findByContent } from '../store/summaries';
import { tidy } from '../store/tidy';
import { hash } from '../story/hash';
import type { OpenStory } from '../story-state/open-story';

const keysIn = (plan: Plan) => new Set(descendants(plan.timeline).map(({ key }) => key));

/** A rolling summary is filed under its newest span too, but tells of all that came before. */
const isSpan = ({ key, parts }: Summary) => key === hash(parts.join(''));

/** Takes in what other stories have had written of this one's text. That is what makes forks and renames free. */
export async function gather(story: OpenStory): Promise<void> {
  // A forgotten story lives on, switched off, while its page is open. Whatever it took in could never be forgotten.
  if (!story.settings.enabled) return;
  story.gathering++;
  try {
    const { passages, summaries } = story.input;
    const found = await findByContent(story.store, story.origin, passages, summaries.keys());
    if (found.length === 0) return;
    // A merge may tell of text that only the other story has, which must go when that one is forgotten.
    const all = new Map([...found.map((summary) => [summary.key, summary] as const), ...story.input.summaries]);
    const used = keysIn(await story.memo.inSlices(() => story.planWith({ summaries: all })));
    const fitting = found.filter((summary) => used.has(summary.key) || isSpan(summary));
    if (fitting.length > 0) await story.saver.keep(fitting);
  } finally {
    story.gathering--;
    story.home.changed(story);
  }
}

/** Clears what the story has long had no use for. Summaries of its present text stay, whichever method wrote them. */
export async function tidyUp(story: OpenStory, now = Date.now()): Promise<void> {
  const { passages, summaries, settings } = story.input;
  if (!settings.enabled || summaries.size === 0) return;
  const inUse = keysIn(story.plan);
  const rules = new Set([...inUse].map((key) => summaries.get(key)?.rule));
  const present = new Set(passages.map((passage) => passage.hash));
  for (const summary of [...summaries.values()].sort((a, b) => a.layer - b.layer)) {
    const isWhole = summary.parts.every((part) => present.has(part) || inUse.has(part));
    if (isWhole && (!rules.has(summary.rule) || isSpan(summary))) inUse.add(summary.key);
  }
  await story.saver.flush();
  if (story.saver.diskFull) return;
  await story.home.inTurn(async () => {
    const { thinned, cleared } = await tidy(story.store, story.id, inUse, now);
    if (thinned.length + cleared.length > 0) story.take(thinned, cleared);
  });
}
