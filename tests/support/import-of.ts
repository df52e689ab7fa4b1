import { isBackupFile } from '../../lib/store/backup-file';
import { readStory } from '../../lib/story/files';

/** What the dashboard hands the background for a file. */
export function importOf(name, text) {
  if (isBackupFile(String(text).slice(0, 1000))) return { request: 'importBackup', content: text };
  return { request: 'importStory', content: JSON.stringify(readStory(name, Buffer.from(text))) };
}
