import { InputError } from '../../errors';
import { readAiDungeonBackups } from './ai-dungeon';
import { readDocx } from './documents/docx';
import { readEpub } from './documents/epub';
import { readJsonSave } from './json-save';
import type { Saved } from './saved';
import { Zip } from './zip';

/** KoboldAI United's story, and ChatGPT's chats, which a large export has in numbered files. */
const JSON_SAVE = /(?:^|\/)(?:story|conversations(?:-\d+)?)\.json$/;

/** Tells documents and exports apart by their members, since all are zips. */
export function readZipSave(bytes: Uint8Array): Saved[] {
  const zip = new Zip(bytes);
  const [document] = zip.find(/^word\/document\d*\.xml$/);
  if (document) return [readDocx(zip, document)];
  if (zip.has('META-INF/container.xml')) return [readEpub(zip)];
  const saves = [
    ...zip.json(zip.find(JSON_SAVE)).flatMap(({ json }) => readJsonSave(json)),
    ...readAiDungeonBackups(zip),
  ];
  if (saves.length > 0) return saves;
  // OpenDocument and Pages.
  throw new InputError(zip.has('content.xml') || zip.has('Index/Document.iwa') ? 'file.formatted' : 'file.unknownZip');
}
