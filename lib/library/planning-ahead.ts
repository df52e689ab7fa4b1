import type { PlanInput } from '../memory/tree';
import type { OpenStory } from '../story-state/open-story';

// A plan with all of a novel's drafts still to pick takes a second. These pick them in spells first.

/** For a view, which can wait where a send cannot. */
export async function planned(story: OpenStory): Promise<OpenStory> {
  await story.memo.inSlices(() => story.plan);
  return story;
}

/** To be called before a change. Once it is made, a page or the scheduler would ask for the whole plan at once. */
export async function planAhead(story: OpenStory, change: Partial<PlanInput>): Promise<void> {
  const { enabled, model } = change.settings ?? story.settings;
  if (enabled && (model || story.pages.size > 0)) await story.memo.inSlices(() => story.planWith(change));
}
