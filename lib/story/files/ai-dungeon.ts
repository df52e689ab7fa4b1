import * as v from 'valibot';
import { InputError } from '../../errors';
import { actionToPassage } from './ai-dungeon-action';
import { expectShape, maybeText, type Saved } from './saved';
import type { Zip } from './zip';

/** Inside a folder too, as when a backup was unpacked and zipped again. */
const MEMBER = /^(.*\/|)(?:metadata|actions-(\d+))\.json$/s;

const metadataSchema = v.object({ adventure: v.object({ title: maybeText }), totalParts: v.nullish(v.number()) });
const partSchema = v.object({ actions: v.array(v.looseObject({ type: maybeText, text: v.nullable(v.string()) })) });

interface Member {
  /** 0 for the metadata. */
  number: number;
  part: string;
  json: unknown;
}

/** An adventure's backup is its metadata.json, and its actions in numbered parts. A zip may hold a folder of each. */
export function readAiDungeonBackups(zip: Zip): Saved[] {
  const paths = zip.find(MEMBER);
  const folders = new Map<string, Member[]>();
  zip.json(paths).forEach((member, index) => {
    const [, folder = '', number = 0] = MEMBER.exec(paths[index] ?? '') ?? [];
    const members = folders.get(folder) ?? [];
    members.push({ ...member, number: Number(number) });
    folders.set(folder, members);
  });
  // Many a zip has a metadata.json of its own.
  const backups = [...folders.values()].filter((members) =>
    members.some(({ number, json }) => number > 0 || v.is(metadataSchema, json)),
  );
  return backups.map(readBackup);
}

function readBackup(members: Member[]): Saved {
  const [metadata, ...parts] = members.sort((a, b) => a.number - b.number);
  if (metadata?.number !== 0) throw new InputError('file.missingPart', { part: 'metadata.json' });
  const { adventure, totalParts } = expectShape(metadataSchema, metadata.json, { part: metadata.part });
  for (let number = 1; number <= Math.max(totalParts ?? 0, parts.length); number++) {
    if (parts[number - 1]?.number === number) continue;
    throw new InputError('file.missingPart', { part: `actions-${String(number).padStart(3, '0')}.json` });
  }
  const actions = parts.flatMap(({ json, part }) => expectShape(partSchema, json, { part }).actions);
  return { title: adventure.title, passages: actions.flatMap((action) => actionToPassage(action) ?? []) };
}
