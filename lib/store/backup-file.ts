import * as v from 'valibot';
import { passageSchema } from '../memory/follow';
import { overridesSchema } from '../memory/settings';
import { InputError } from '../story/input-error';
import type { Passage } from '../story/passage';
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

const FORMAT = 'erstwhile-backup';
const MAX_MEGABYTES = 400;

const headSchema = v.object({ format: v.literal(FORMAT), version: v.pipe(v.number(), v.integer(), v.minValue(1)) });

const fileSchema = v.object({
  ...headSchema.entries,
  settings: overridesSchema,
  stories: v.array(
    v.pipe(
      v.object({ ...storySchema.entries, passages: v.array(passageSchema), backups: v.array(backupSchema) }),
      v.check(({ trimmed, passages }) => trimmed <= passages.length),
    ),
  ),
  summaries: v.array(sharedSummarySchema),
  readings: v.array(readingSchema),
});

export type BackupFile = v.InferOutput<typeof fileSchema>;

export function checkBackupSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20)
    throw new InputError(`The file is larger than the limit of ${MAX_MEGABYTES} MB for a backup.`);
}

/** Whether a file means to be a backup, however damaged it is further on. */
export function isBackupFile(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

export function parseBackupFile(name: string, text: string): BackupFile {
  const refuse = (why: string) => new InputError(`${name} ${why}. It was left as it is.`);
  if (!isBackupFile(text)) throw refuse('is not an Erstwhile backup file');
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refuse('is damaged: it is cut short, or is not valid JSON');
  }
  if (v.is(headSchema, json) && json.version > FORMAT_VERSION) {
    throw refuse(`was written by a newer Erstwhile (format ${json.version}; this one reads up to ${FORMAT_VERSION})`);
  }
  const parsed = v.safeParse(fileSchema, json, { abortEarly: true });
  if (!parsed.success) throw refuse(`is damaged at ${v.getDotPath(parsed.issues[0]) ?? 'its start'}`);
  return parsed.output;
}

/** Keys are worked out afresh when a file is read, so that none can disagree with its text. */
const withoutKeys = ({ text, speaker, by }: Passage): Passage => ({ text, speaker, by });

/** The text of a backup file, for one story or for all. Keys and consents are never in it. */
export async function writeBackupFile(store: Store, only?: string): Promise<string> {
  const file = await store.transaction('r', store.tables, async (): Promise<v.InferInput<typeof fileSchema>> => {
    const all = await store.stories.toArray();
    const records = all.filter(({ id, origin }) => (only ? id === only : origin !== SAMPLE_ORIGIN));
    const ids = new Set(records.map(({ id }) => id));
    const stories = await Promise.all(
      records.map(async ({ length, textBytes, sketch, room, ...story }) => ({
        ...story,
        passages: (await readPassages(store, story.id)).map(withoutKeys),
        backups: (await store.backups.where({ story: story.id }).toArray()).map(({ id, story, ...backup }) => backup),
      })),
    );
    const summaries = (await (only ? summariesOf(store, only) : store.summaries.toArray()))
      .map(({ first, ...summary }) => ({ ...summary, stories: summary.stories.filter((id) => ids.has(id)) }))
      .filter((summary) => summary.stories.length > 0);
    const { settings } = await store.readPreferences();
    const readings = await store.readings.toArray();
    return { format: FORMAT, version: FORMAT_VERSION, settings, stories, summaries, readings };
  });
  return JSON.stringify(file);
}
