import * as v from 'valibot';
import { InputError } from '../errors';
import { overridesSchema, resolveSettings, SETTINGS, type SettingName, type Settings } from '../memory/settings';
import type { SettingsView } from '../protocol/views';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';
import { planAhead } from './planning-ahead';
import { gather } from './shared-summaries';

export function settingsView({ globalSettings: global }: Library, story?: OpenStory): SettingsView {
  return { global, story: story?.state.settings ?? {}, resolved: story?.settings ?? resolveSettings(global) };
}

interface Change {
  set?: Partial<Settings>;
  reset?: SettingName[];
}

/** One change may take longer to prepare than the next, and must not land on top of it. */
let lastChange: Promise<unknown> = Promise.resolve();

/** Changes one story's settings, or with no story the defaults of all. */
export function changeSettings(library: Library, story: OpenStory | undefined, change: Change): Promise<void> {
  const done = lastChange.then(() => apply(library, story, change));
  lastChange = done.catch(() => {});
  return done;
}

async function apply(library: Library, story: OpenStory | undefined, { set = {}, reset = [] }: Change): Promise<void> {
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

  for (const open of story ? [story] : library.stories) {
    const [global, own] = [library.globalSettings, open.state.settings];
    const settings = story ? resolveSettings(global, changed(own)) : resolveSettings(changed(global), own);
    await planAhead(open, { settings });
  }

  const before = settingsView(library, story).resolved;
  const plannedWith = new Map(library.stories.map((open) => [open, open.settings]));
  if (story) await story.change({ settings: changed(story.state.settings) });
  else await library.changePreferences(({ settings }) => ({ settings: changed(settings) }));

  if (settingsView(library, story).resolved.model !== before.model) library.session(before.model, story)?.abandon();
  if (set.model) library.session(set.model, story)?.request({ again: false });
  for (const [open, { method, enabled }] of plannedWith) {
    if (open.settings.method !== method || open.settings.enabled !== enabled) await gather(open);
  }
}
