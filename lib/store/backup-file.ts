import * as v from 'valibot';
import { type ErrorCode, InputError } from '../errors';
import { passageSchema } from '../memory/followed';
import { overridesSchema } from '../memory/settings';
import { mapInSlices } from '../platform/time-slices';
import type { KeyedPassage, Passage } from '../story/passage';
import { readJson } from './read-json';
import {
  backupSchema,
  FORMAT_VERSION,
  readingSchema,
  SAMPLE_ORIGIN,
  sharedSummarySchema,
  storySchema,
} from './records';
import type { Store } from './store';
import { readPassages } from './stories';
import { summariesOf } from './summaries';
import { upgradeFile } from './upgrade';

const FORMAT = 'erstwhile-backup';
const MAX_MEGABYTES = 400;

const headSchema = v.object({ format: v.literal(FORMAT), version: v.pipe(v.number(), v.integer(), v.minValue(1)) });

/** A list that may be long enough to need checking in time slices. */
const longList = v.custom<unknown[]>(Array.isArray);

const fileSchema = v.object({
  ...headSchema.entries,
  settings: overridesSchema,
  stories: longList,
  summaries: longList,
  readings: v.array(readingSchema),
});

const savedStorySchema = v.pipe(
  v.object({ ...storySchema.entries, passages: longList, backups: v.array(backupSchema) }),
  v.check(({ trimmed, passages }) => trimmed <= passages.length),
);

export interface BackupFile extends v.InferOutput<typeof fileSchema> {
  stories: (Omit<v.InferOutput<typeof savedStorySchema>, 'passages'> & { passages: KeyedPassage[] })[];
  summaries: v.InferOutput<typeof sharedSummarySchema>[];
}

export function checkBackupSize(bytes: number, code: ErrorCode = 'backup.tooLarge'): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw new InputError(code, { limit: MAX_MEGABYTES });
}

/** Whether a file means to be a backup, however damaged it is further on. */
export function isBackupFile(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

export async function readBackupFile(name: string, blob: Blob): Promise<BackupFile> {
  checkBackupSize(blob.size);
  if (!isBackupFile(await blob.slice(0, 1000).text())) throw new InputError('backup.foreign', { name });
  const json = await readJson(blob).catch((error) => {
    throw new InputError(error instanceof TypeError ? 'backup.notText' : 'backup.cutShort', { name });
  });
  if (v.is(headSchema, json)) {
    const { version } = json;
    if (version > FORMAT_VERSION) throw new InputError('backup.newer', { name, version, known: FORMAT_VERSION });
    if (version < FORMAT_VERSION) upgradeFile(json);
  }

  function check<T>(schema: v.GenericSchema<unknown, T>, value: unknown, ...path: (string | number)[]): T {
    const parsed = v.safeParse(schema, value, { abortEarly: true });
    if (parsed.success) return parsed.output;
    const place = path.concat(v.getDotPath(parsed.issues[0]) ?? []).join('.');
    throw place ? new InputError('backup.damaged', { name, place }) : new InputError('backup.foreign', { name });
  }
  const checkEach = <T>(schema: v.GenericSchema<unknown, T>, list: unknown[], path: string) =>
    mapInSlices(list, (item, index) => check(schema, item, path, index));

  const file = check(fileSchema, json);
  const stories: BackupFile['stories'] = [];
  for (const [index, story] of (await checkEach(savedStorySchema, file.stories, 'stories')).entries()) {
    stories.push({ ...story, passages: await checkEach(passageSchema, story.passages, `stories.${index}.passages`) });
  }
  return { ...file, stories, summaries: await checkEach(sharedSummarySchema, file.summaries, 'summaries') };
}

/** Keys are worked out afresh when a file is read, so that none can disagree with its text. */
const withoutKeys = ({ text, speaker, by, cuts }: Passage): Passage => ({ text, speaker, by, cuts });

/** A backup file, for one story or for all. Keys and consents are never in it. */
export function backupBlob(store: Store, only?: string): Promise<Blob> {
  // A story at a time, since turning a whole library into text at once freezes the page.
  return store.transaction('r', store.tables, async () => {
    const records = await (only ? store.stories.where({ id: only }) : store.stories).toArray();
    const stories = records.filter(({ origin }) => only || origin !== SAMPLE_ORIGIN);
    const ids = new Set(stories.map(({ id }) => id));
    const unwritten = new Set(ids);
    const lists = { stories: [] as Blob[], summaries: [] as Blob[] };
    const add = (list: Blob[], items: object[]) =>
      items.length > 0 && list.push(new Blob([list.length > 0 ? ',' : '', JSON.stringify(items).slice(1, -1)]));

    for (const { length, textBytes, sketch, capacity, ...story } of stories) {
      const [passages, backups, summaries] = await Promise.all([
        readPassages(store, story.id),
        store.backups.where({ story: story.id }).toArray(),
        summariesOf(store, story.id),
      ]);
      unwritten.delete(story.id);
      add(lists.stories, [
        { ...story, passages: passages.map(withoutKeys), backups: backups.map(({ id, story, ...backup }) => backup) },
      ]);
      // One that several stories share goes with the last of them.
      const own = summaries.filter((summary) => !summary.stories.some((id) => unwritten.has(id)));
      add(
        lists.summaries,
        own.map(({ first, ...summary }) => ({ ...summary, stories: summary.stories.filter((id) => ids.has(id)) })),
      );
    }
    const { settings } = await store.readPreferences();
    const head = { format: FORMAT, version: FORMAT_VERSION, settings, readings: await store.readings.toArray() };
    const opening = JSON.stringify(head).slice(0, -1);
    return new Blob([opening, ',"stories":[', ...lists.stories, '],"summaries":[', ...lists.summaries, ']}']);
  });
}

export const writeBackupFile = async (store: Store, only?: string) => (await backupBlob(store, only)).text();
