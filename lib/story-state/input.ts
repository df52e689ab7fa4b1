import { shapedStyle } from '../memory/methods/shaping';
import { resolveSettings, type Settings } from '../memory/settings';
import type { PlanInput } from '../memory/tree';
import { cleanPassages } from '../story/cleaning';
import { styleOf } from '../summarize/prompts';
import type { StoryState } from './state';

export function settingsOf({ settings, defaults }: Pick<StoryState, 'settings' | 'defaults'>): Settings {
  return resolveSettings(defaults.settings, settings, defaults.overrule);
}

/** What the pure core is told of a story. */
export function inputOf(state: StoryState): PlanInput {
  const passages = cleanPassages(state.passages, state.marks);
  const { marks, capacity, defaults } = state;
  const summaries = defaults.trust.filter(state.summaries);
  // The site sends a start that is put away no more than one that it has lost.
  const trimmed = state.trimmed + (state.putAway ?? 0);
  const settings = settingsOf(state);
  const style = shapedStyle(styleOf(defaults.trust.nameOf(settings.model), settings), settings);
  return { passages, trimmed, marks, capacity, summaries, settings, style, span: defaults.spans[settings.model] };
}
