import { portableSettings, resolveSettings, type Settings, settingsThatDiffer } from '../memory/settings';
import type { BackupFile } from './backup-file';
import { SAMPLE_ORIGIN } from './records';
import type { Store } from './store';
import { withVerdict } from './withdrawn';

/**
 * A backup file as it may be imported here. Only the writer, on this device, says where story text goes, so it has no
 * models and no reading tests. The defaults here stay, and its stories hold as their own what they had inherited.
 */
export async function madeForeign(store: Store, file: BackupFile): Promise<BackupFile> {
  const { settings: here } = await store.readPreferences();
  // A whole library that moves into an empty one has no other story to change, so it keeps its defaults.
  const isMove = file.stories.length > 1 && (await store.stories.where('origin').notEqual(SAMPLE_ORIGIN).count()) === 0;
  const settings = isMove ? portableSettings(file.settings) : {};
  const stories = file.stories.map((story) => {
    const own = { ...portableSettings(story.settings), ...refusals(story.settings) };
    const inherited = settingsThatDiffer(resolveSettings(file.settings, own), settings, here, own);
    return { ...story, settings: { ...inherited, ...own } };
  });
  const summaries = file.summaries.map((summary) => ({
    ...summary,
    versions: summary.versions.map((version) => withVerdict(version, file.readings)),
  }));
  return { ...file, settings, stories, summaries, readings: [] };
}

/** A story that was switched off, or kept from every model, stays so. */
function refusals({ enabled, model }: Partial<Settings>): Partial<Settings> {
  return { ...(enabled === false && { enabled }), ...(model === '' && { model }) };
}
