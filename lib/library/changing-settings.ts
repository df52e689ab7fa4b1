import * as v from 'valibot';
import { overridesSchema, resolveSettings, SETTINGS, type SettingName, type Settings } from '../memory/settings';
import { InputError } from '../story/input-error';
import { gather } from './gathering';
import type { Library } from './library';
import type { OpenStory } from './open-story';
import type { SettingsView } from './views';

export function settingsView({ globalSettings: global }: Library, story?: OpenStory): SettingsView {
  return { global, story: story?.state.settings ?? {}, resolved: story?.settings ?? resolveSettings(global) };
}

/** Changes one story's settings, or with no story the defaults of all. */
export async function changeSettings(
  library: Library,
  story: OpenStory | undefined,
  { set = {}, reset = [] }: { set?: Partial<Settings>; reset?: SettingName[] },
): Promise<void> {
  const unknown = Object.keys(set).find((name) => !Object.hasOwn(SETTINGS, name));
  if (unknown) throw new InputError(`There is no setting called "${unknown}".`);
  const checked = v.safeParse(overridesSchema, set);
  if (!checked.success) throw new InputError(`${v.getDotPath(checked.issues[0])} ${checked.issues[0].message}.`);
  const changed = (settings: Partial<Settings>): Partial<Settings> =>
    Object.fromEntries(
      Object.entries({ ...settings, ...checked.output }).filter(
        ([name, value]) => value !== undefined && !reset.includes(name as SettingName),
      ),
    );

  const before = settingsView(library, story).resolved;
  const plannedWith = new Map(library.stories.map((open) => [open, open.settings]));
  if (story) await story.change({ settings: changed(story.state.settings) });
  else await library.changePreferences(({ settings }) => ({ settings: changed(settings) }));

  if (settingsView(library, story).resolved.model !== before.model) library.lane(before.model, story)?.abandon();
  if (set.model) library.lane(set.model, story)?.request({ again: false });
  for (const [open, { method, enabled }] of plannedWith) {
    if (open.settings.method !== method || open.settings.enabled !== enabled) await gather(open);
  }
}
