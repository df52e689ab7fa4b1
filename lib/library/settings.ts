import { checkSetting, resolveSettings, type SettingName, type Settings } from '../memory/settings';
import type { SettingsView } from '../protocol/views';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';
import { adoptSharedSummaries } from './shared-summaries';

export function settingsView({ globalSettings: global }: Library, story?: OpenStory): SettingsView {
  return { global, story: story?.state.settings ?? {}, resolved: story?.settings ?? resolveSettings(global) };
}

interface Change {
  set?: Partial<Settings>;
  reset?: SettingName[];
}

/** Changes one story's settings, or with no story the defaults of all. */
export function changeSettings(library: Library, story: OpenStory | undefined, change: Change): Promise<void> {
  return library.settingsLock(() => apply(library, story, change));
}

async function apply(library: Library, story: OpenStory | undefined, { set = {}, reset = [] }: Change): Promise<void> {
  for (const [name, value] of Object.entries(set)) if (value !== undefined) checkSetting(name, value);
  const changed = (settings: Partial<Settings>): Partial<Settings> =>
    Object.fromEntries(
      Object.entries({ ...settings, ...set }).filter(
        ([name, value]) => value !== undefined && !reset.includes(name as SettingName),
      ),
    );

  if (story) await story.planAfter({ type: 'settings-changed', settings: changed(story.state.settings) });
  for (const open of story ? [] : library.stories) {
    const defaults = { ...open.state.defaults, settings: changed(library.globalSettings) };
    await open.planAfter({ type: 'defaults-changed', defaults });
  }

  const before = settingsView(library, story).resolved;
  const plannedWith = new Map(library.stories.map((open) => [open, open.settings]));
  if (story) await story.commit({ type: 'settings-changed', settings: changed(story.state.settings) });
  else await library.changePreferences(({ settings }) => ({ settings: changed(settings) }));

  if (settingsView(library, story).resolved.model !== before.model) library.session(before.model, story)?.abandon();
  if (set.model) library.session(set.model, story)?.request({ again: false });
  for (const [open, { method, enabled }] of plannedWith) {
    if (open.settings.method !== method || open.settings.enabled !== enabled) await adoptSharedSummaries(open);
  }
}
