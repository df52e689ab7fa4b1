import { backupBlob, checkBackupSize } from '../store/backup-file';
import { Store } from '../store/store';
import { ask } from './requests';
import type { ImportResult } from './views';

// A file can be larger than a message may be, so pages move files with these two.

/** Imports a story file or a backup file. With `olderPartOf`, a story file supplies the past of that open story. */
export async function importFile(file: File, olderPartOf?: string): Promise<ImportResult> {
  const url = URL.createObjectURL(file);
  try {
    return await ask('importFile', { name: file.name, url, olderPartOf });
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
