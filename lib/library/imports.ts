import { InputError } from '../errors';
import { follow } from '../memory/follow';
import type { Settings } from '../memory/settings';
import { mapInSlices } from '../platform/time-slices';
import type { BackupFile } from '../store/backup-file';
import { importBackup } from '../store/import-backup';
import { mergeMarks } from '../store/merge-marks';
import { FILE_ORIGIN } from '../store/records';
import { isDiskFull } from '../store/store';
import { loadStory, samePassages } from '../store/stories';
import { keyPassage, type Story } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { meet, visible } from './identify';
import type { Library } from './library';
import { planAhead } from './planning-ahead';
import { gather } from './shared-summaries';

/** Opens the story that a file holds, as a new one or as the latest text of one that is known. */
export async function addStoryFile(
  library: Library,
  name: string,
  file: Story,
  settings: Partial<Settings> = {},
): Promise<OpenStory> {
  const passages = await mapInSlices(file.passages, keyPassage);
  const { story } = await meet(library, {
    store: library.store,
    origin: FILE_ORIGIN,
    id: name,
    passages: () => passages,
  });
  story.attendedAt = Date.now();
  story.inDashboard = true;
  story.reload({ ...story.state, settings: { ...story.state.settings, ...settings } }, []);
  await planAhead(story, { ...follow(story.state, passages, story.settings), capacity: undefined });
  story.see(passages, { title: file.title });
  await Promise.all([gather(story), story.saver.save({ withText: true })]);
  return story;
}

export async function addBackupFile(library: Library, file: BackupFile): Promise<void> {
  const { store } = library;
  await library.flush();
  await library.inTurn(async () => {
    await importBackup(store, file).catch((error) => {
      throw isDiskFull(error) ? new InputError('The disk is too full for this backup. Nothing was imported.') : error;
    });
    for (const story of library.stories) if (story.store === store) await catchUp(story);
  });
  await library.changePreferences(() => ({}));
  await Promise.all(library.stories.map(gather));
}

/** Takes in what the import has added to an open story, keeping whatever happened to it meanwhile. */
async function catchUp(story: OpenStory): Promise<void> {
  const stored = await loadStory(story.store, story.id);
  if (!stored) return;
  const { summaries } = stored;
  const now = story.state;
  // What has been worked out from a passage is kept with that very object.
  const isSame = samePassages(stored.state.passages, now.passages);
  const state = isSame ? { ...stored.state, passages: now.passages } : stored.state;
  const text = story.pages.size > 0 ? { cut: undefined, ...follow(state, visible(story), story.settings) } : {};
  const settings = { ...now.settings, ...state.settings };
  story.saver.holds(state);
  story.reload(
    { ...state, ...text, capacity: now.capacity, settings, marks: mergeMarks(now.marks, state.marks) },
    summaries,
  );
  story.saver.saveSoon();
}
