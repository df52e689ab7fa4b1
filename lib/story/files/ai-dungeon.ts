import { type Unzipped, unzipSync } from 'fflate';
import * as v from 'valibot';
import { InputError } from '../../errors';
import { checkCount, checkStorySize, LIMITS } from '../limits';
import { actionToPassage } from './ai-dungeon-action';
import { decodeText, expectShape, parseJson, type Saved } from './saved';

/** Inside a folder too, as when a backup was unpacked and zipped again. */
const MEMBER = /(?:^|\/)(?:metadata|actions-(\d+))\.json$/;

const metadataSchema = v.object({
  adventure: v.object({ title: v.nullish(v.string()) }),
  totalParts: v.nullish(v.number()),
});
const partSchema = v.object({
  actions: v.array(v.looseObject({ type: v.nullish(v.string()), text: v.nullable(v.string()) })),
});

/** An adventure's backup: metadata.json, and its actions in numbered parts. */
export function readAiDungeonBackup(bytes: Uint8Array): Saved {
  const members = Object.entries(unzip(bytes)).map(([path, data]) => {
    const part = Number(MEMBER.exec(path)?.[1] ?? 0);
    const what = part ? `Part ${part} of the backup` : "The backup's metadata.json";
    return { part, what, json: parseJson(decodeText(data, what), what) };
  });
  const [metadata, ...parts] = members.sort((a, b) => a.part - b.part);
  if (metadata?.part !== 0) {
    throw new InputError(
      'This zip is not an AI Dungeon backup: it has no metadata.json. Save a document as .txt first.',
    );
  }
  if (parts[0]?.part === 0) throw new InputError('This zip holds several adventures. Import one backup at a time.');
  const { adventure, totalParts } = expectShape(metadataSchema, metadata.json, metadata.what);
  for (let part = 1; part <= Math.max(totalParts ?? 0, parts.length); part++) {
    if (parts[part - 1]?.part !== part) throw new InputError(`Part ${part} of the backup is missing.`);
  }
  const actions = parts.flatMap(({ json, what }) => expectShape(partSchema, json, what).actions);
  return { title: adventure.title, passages: actions.flatMap((action) => actionToPassage(action) ?? []) };
}

/** Sizes are checked before anything is unpacked, and no member can grow past the size that it declares. */
function unzip(bytes: Uint8Array): Unzipped {
  let entries = 0;
  let unpacked = 0;
  try {
    unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => {
        checkCount(++entries, LIMITS.zipEntries, 'files in its zip');
        if (MEMBER.test(name)) unpacked += Math.max(size, originalSize);
        checkStorySize(unpacked, 'Unpacked, the zip');
        return false;
      },
    });
    return unzipSync(bytes, { filter: ({ name }) => MEMBER.test(name) });
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('The zip is damaged or cut short.');
  }
}
