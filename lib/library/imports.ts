import { InputError } from '../errors';
import { mergeMarks } from '../memory/merge-marks';
import { resolveSettings, type Settings } from '../memory/settings';
import { mapInSlices } from '../platform/time-slices';
import type { BackupFile } from '../store/backup-file';
import { madeForeign } from '../store/foreign-backup';
import { importBackup } from '../store/import-backup';
import { FILE_ORIGIN } from '../store/records';
import { isDiskFull } from '../store/store';
import { loadStory, samePassages } from '../store/stories';
import { selectStory } from '../story/hidden';
import { keyPassage, type Story } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { identifyStory } from './identify';
import type { Library } from './library';
import { adoptSharedSummaries } from './shared-summaries';

/** Keys a file's passages, and returns how to pick from them those that are story. */
export async function keyFile({ passages }: Story) {
  const keyed = await mapInSlices(passages, ({ hidden, ...passage }) => keyPassage(passage));
  const hidden = passages.map((passage) => passage.hidden === true);
  return ({ hiddenMessages }: Settings) => selectStory(keyed, hidden, hiddenMessages);
}

/** Opens the story that a file holds, as a new one or as the latest text of one that is known. */
export async function addStoryFile(
  library: Library,
  source: string,
  file: Story,
  settings: Partial<Settings> = {},
): Promise<OpenStory> {
  const selectFor = await keyFile(file);
  const select = (known?: OpenStory) => selectFor(resolveSettings(known?.settings ?? library.globalSettings, settings));
  const { story } = await identifyStory(library, {
    store: library.store,
    origin: FILE_ORIGIN,
    id: source,
    select,
  });
  const events = [
    { type: 'settings-changed', settings: { ...story.state.settings, ...settings } },
    { type: 'shown', ...select(story), title: file.title },
  ] as const;
  await story.planAfter(...events);
  for (const event of events) story.dispatch(event);
  await Promise.all([adoptSharedSummaries(story), story.save({ withText: true })]);
  return story;
}

export async function addBackupFile(library: Library, file: BackupFile): Promise<void> {
  const { store } = library;
  await library.flush();
  await library.lock(async () => {
    await importBackup(store, await madeForeign(store, file)).catch((error) => {
      throw isDiskFull(error) ? new InputError('disk.fullForBackup') : error;
    });
    for (const story of library.stories) if (story.store === store) await catchUp(story);
  });
  await library.changePreferences(() => ({}));
  await Promise.all(library.stories.map(adoptSharedSummaries));
}

/** Takes in what the import has added to an open story, keeping what the writer said of it meanwhile. */
async function catchUp(story: OpenStory): Promise<void> {
  const stored = await loadStory(story.store, story.id);
  if (!stored) return;
  const { summaries } = stored;
  const now = story.state;
  // What has been worked out from a passage is kept with that very object.
  const isSame = samePassages(stored.state.passages, now.passages);
  const state = isSame ? { ...stored.state, passages: now.passages } : stored.state;
  const settings = { ...now.settings, ...state.settings };
  const marks = mergeMarks(now.marks, state.marks);
  story.dispatch({ type: 'reloaded', story: { ...state, capacity: now.capacity, settings, marks } });
  story.dispatch({ type: 'summaries-stored', added: summaries });
}
