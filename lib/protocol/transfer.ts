import { InputError } from '../errors';
import { backupBlob, checkBackupSize, isBackupFile } from '../store/backup-file';
import { Store } from '../store/store';
import type { FileStory } from '../story/files';
import { checkStorySize } from '../story/limits';
import { ask } from './requests';
import type { ImportResult } from './views';

// A file can be larger than a message may be, so pages move files with these two.

interface ImportOptions {
  /** An open story, whose past the file supplies. */
  olderPartOf?: string;
  /** Asks the writer which story of several they want. */
  choose?(stories: FileStory[]): Promise<FileStory | undefined>;
}

/** Imports a story file or a backup file. Undefined if the writer chose none of its stories. */
export async function importFile(
  file: File,
  { olderPartOf, choose }: ImportOptions = {},
): Promise<ImportResult | undefined> {
  if (isBackupFile(await file.slice(0, 1000).text())) {
    return atAddress(file, (url) => ask('importBackup', { name: file.name, url }));
  }
  checkStorySize(file.size);
  // Read here, since the background would have to load the readers each time that it woke, and sends would wait.
  const { readStories } = await import('../story/files');
  const stories = readStories(file.name, new Uint8Array(await file.arrayBuffer()));
  if (stories.length > 1 && !choose) throw new InputError('file.oneOnly');
  const story = stories.length > 1 ? await choose?.(stories) : stories[0];
  return story && atAddress(new Blob([JSON.stringify(story)]), (url) => ask('importStory', { url, olderPartOf }));
}

async function atAddress<T>(blob: Blob, use: (url: string) => Promise<T>): Promise<T> {
  const url = URL.createObjectURL(blob);
  try {
    return await use(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** The backup file of one story, or of the whole library. */
export async function exportBackup(story?: string): Promise<File> {
  const content = (await ask('prepareBackup', { story })) ?? (await fromDisk(story));
  // Otherwise the writer would learn only on the day they need it that it cannot be imported.
  checkBackupSize(new Blob([content]).size, 'backup.libraryTooLarge');
  const day = new Date().toISOString().slice(0, 10);
  return new File([content], `erstwhile-backup-${day}.json`, { type: 'application/json' });
}

async function fromDisk(story?: string): Promise<Blob> {
  const store = new Store();
  try {
    return await backupBlob(store, story);
  } finally {
    store.close();
  }
}
