import { resolveSettings, type SettingName, type Settings } from '../../memory/settings';
import { ask } from '../../protocol/requests';
import type { StoryView } from '../../protocol/views';
import { tell, useView } from '../use-view';

/** One level of settings: the writer's defaults, or one story's overrides of them. */
export interface Scope {
  story?: string;
  own: Partial<Settings>;
  /** What holds wherever `own` is silent. */
  inherited: Settings;
  resolved: Settings;
  /** No model is writing, so the settings that need one have no effect. */
  draftsOnly: boolean;
  /** The budget that the story really has, and what holds it down. */
  tokens?: StoryView['tokens'];
  set(change: Partial<Settings>): Promise<unknown>;
  reset(name: SettingName): Promise<unknown>;
}

export const isDraftsOnly = ({ settings, status }: StoryView): boolean =>
  !settings.model ||
  status.code === 'failed-test' ||
  status.code === 'needs-model-consent' ||
  status.code === 'site-model-away';

/** The settings of a story, or without one the defaults. */
export function useScope(of?: StoryView): Scope | undefined {
  const story = of?.id;
  const view = useView(() => ask('settings', { story }), [], story);
  if (!view) return undefined;
  return {
    story,
    own: of ? view.story : view.global,
    inherited: of ? resolveSettings(view.global) : resolveSettings(),
    resolved: view.resolved,
    draftsOnly: of ? isDraftsOnly(of) : !view.resolved.model,
    tokens: of?.tokens,
    set: (set) => tell('changeSettings', { story, set }),
    reset: (name) => tell('changeSettings', { story, reset: [name] }),
  };
}
