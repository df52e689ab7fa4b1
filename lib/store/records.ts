import * as v from 'valibot';
import type { EngineFault, Usage } from '../engines/engine';
import type { ErrorCode, ErrorParams } from '../errors';
import type { Capacity } from '../memory/capacity';
import { followedSchema, passageSchema } from '../memory/followed';
import { marksSchema } from '../memory/marks';
import type { Picked } from '../memory/memo';
import type { Memory } from '../memory/memory';
import { overridesSchema, type Settings } from '../memory/settings';
import { summarySchema } from '../memory/summary';
import type { KeyedPassage } from '../story/passage';
import type { SpanSize } from '../summarize/portion';
import { readingResultSchema } from '../summarize/reading-test';
import { nameSchema } from './story-name';

/** Of the database and the backup file alike. Raising it needs an upgrade, and a sample from `npm run freeze`. */
export const FORMAT_VERSION = 2;

/** The origins of stories that come from no site. */
export const FILE_ORIGIN = 'file';
export const SAMPLE_ORIGIN = 'sample';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const name = v.pipe(v.string(), v.nonEmpty());

export const storySchema = v.object({
  id: name,
  origin: name,
  /** A hash of the site's id for it, or of its file's name. Empty where the site has no ids. */
  source: v.string(),
  /** The site's own mark of this one among the stories that have had that id. */
  instance: v.optional(v.string()),
  /** The site's or the file's. `nameOf` gives the one to show. */
  title: v.string(),
  name: v.optional(nameSchema),
  updatedAt: v.number(),
  ...followedSchema.entries,
  /** What a fork took from the story that it branched from: how many marks, settings and past passages, and its off switch. `later` counts the marks that it left. */
  forked: v.optional(
    v.object({ from: name, marks: count, later: count, settings: count, past: count, off: v.boolean() }),
  ),
  settings: overridesSchema,
  marks: marksSchema,
});

/** A story without its text, which is in chunks. */
export interface StoryRecord extends v.InferOutput<typeof storySchema> {
  length: number;
  textBytes: number;
  /** A few of its passages' hashes, to find it by content without loading it. */
  sketch: string[];
  /** What the site last had room for, so that the story is planned alike with its tab closed. */
  capacity?: Capacity;
}

export interface ChunkRecord {
  story: string;
  index: number;
  passages: KeyedPassage[];
}

/** A long story's drafts. They can always be picked again, so they are in no backup file. */
export interface DraftsRecord {
  story: string;
  drafts: [id: string, lines: Picked][];
}

export const sharedSummarySchema = v.object({
  ...summarySchema.entries,
  origin: name,
  /** The stories that use it, or once did. It goes with the last of them. */
  stories: v.array(name),
});

export interface SummaryRecord extends v.InferOutput<typeof sharedSummarySchema> {
  /** Its first part, by which a story finds what other stories have had summarised. */
  first: string;
}

/** A story's memory as it stood before a rebuild, a reset or a restore. */
export const backupSchema = v.object({
  at: v.number(),
  reason: v.picklist(['rebuild', 'reset', 'restore']),
  marks: marksSchema,
  /** By key, the version that was in use. */
  versions: v.record(v.string(), v.number()),
  /** The trimmed text that a reset let go. */
  past: v.array(passageSchema),
  /** The settings in force, the inherited among them. */
  settings: v.optional(overridesSchema),
});

export interface BackupRecord extends v.InferOutput<typeof backupSchema> {
  id?: number;
  story: string;
}

export const readingSchema = v.object({
  result: readingResultSchema,
  usedAnyway: v.boolean(),
  /** An earlier test of this model failed. */
  failedBefore: v.optional(v.boolean()),
  /** The id of the model that last led to it, and when. */
  id: v.string(),
  at: v.number(),
});

export type ReadingRecord = v.InferOutput<typeof readingSchema>;

/** A memory that was handed to a page. */
export interface ReceiptRecord {
  serial: number;
  memory: Memory;
  /** The numbers of the claims that the page took out before it sent it. */
  dropped?: number[];
  budget: number;
  /** Absent while the page only holds it ready. */
  sentAt?: number;
  delivered: boolean;
}

/** What is known of one story apart from its record, because it changes at other times. */
export interface ActivityRecord {
  story: string;
  receipts?: ReceiptRecord[];
  /** By key, since when the story has had no use for one of its summaries. */
  abandoned?: Record<string, number>;
}

/** Why a model gave no answer. */
export interface FaultRecord {
  fault: EngineFault;
  code: ErrorCode;
  params: ErrorParams;
  /** How many tries in a row have failed. */
  tries: number;
  retryAt: number;
  /** It is not tried again until the writer says so. */
  gaveUp: boolean;
}

/** What has been learnt of the model behind a setting. */
export interface ModelNotes {
  /** The model that the setting first led to, and the one that its server has been given since. */
  first?: string;
  swappedTo?: string;
  metered?: boolean;
  thinks?: boolean;
  /** It `fits` fewer tokens than it has `listed`. */
  context?: { listed: number; fits: number };
  fault?: FaultRecord;
}

/** The tokens of paid models. */
export interface SpendingRecord {
  cap: number;
  total: Usage;
  /** When the first was counted. */
  since?: number;
  day: string;
  /** All of that day's, and those of them that count toward the cap. */
  used: number;
  capped: number;
  /** By story and model, what is left of a catch-up that the writer agreed to. */
  agreed: Record<string, number | undefined>;
}

export interface Preferences {
  models: Record<string, ModelNotes | undefined>;
  spending?: SpendingRecord;
  settings: Partial<Settings>;
  paused: boolean;
  /** What the writer has agreed to. It never goes into a backup file, so no file can agree for them. */
  consents: string[];
  /** A model that becomes the default in place of another once it has passed the reading test. */
  nextModel?: { id: string; replaces: string };
  /** The stories with jobs left, to take up again after a restart. The one last attended to comes first. */
  unfinished: string[];
  /** By model, the size of span that suits this device. Stories are planned with it before the model is opened. */
  spans: Record<string, SpanSize | undefined>;
}
