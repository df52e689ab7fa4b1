import * as v from 'valibot';
import { FACT_KINDS } from '../summarize/fact';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const line = v.object({ text: v.string(), passage: count });
const ids = v.array(v.string());
const stated = { subject: v.string(), statement: v.string() };
const fact = { ...stated, kind: v.optional(v.picklist(FACT_KINDS)) };
const change = v.object({ facts: ids, by: ids, isRepeat: v.optional(v.boolean()), line: v.optional(v.object(fact)) });

const versionSchema = v.object({
  /** When it was written, in milliseconds. It also tells the versions of one summary apart. */
  at: v.number(),
  lines: v.array(line),
  turningPoint: v.optional(line),
  /** A span's facts. Absent if they were not asked for. */
  facts: v.optional(v.array(v.object({ ...fact, passages: v.array(count) }))),
  /** A fold's changes to the ledger. */
  changes: v.optional(v.array(change)),
  /** A digest's phrases. */
  phrases: v.optional(v.array(v.object({ ...stated, lines: ids }))),
  model: v.string(),
  /** A fingerprint of the model, prompts and narration that it was written with. */
  style: v.string(),
  /** Whether the model had passed the reading test. Absent if that was skipped, and in format 1. */
  passed: v.optional(v.boolean()),
  /** Where a model ran that had not passed. */
  address: v.optional(v.string()),
});

/** What a model wrote for one key. It is shared by the stories of one origin. */
export const summarySchema = v.object({
  key: v.string(),
  /** For a fold, its round. */
  layer: count,
  /** The rule that cut or grouped it. Only the same rule goes looking for it again. */
  rule: v.string(),
  /** The hashes of its passages for a span, the keys of its children for a merge, and fact ids for a fold or a digest. */
  parts: v.array(v.string()),
  /** Oldest first. Empty while every try has failed. */
  versions: v.array(versionSchema),
  /** The last try was rejected by the checks. It is tried again only in another style, or when asked. */
  failure: v.optional(v.object({ at: v.number(), reason: v.string(), style: v.string() })),
});

export type Version = v.InferOutput<typeof versionSchema>;
export type Author = Pick<Version, 'model' | 'style' | 'passed' | 'address'>;
export type Summary = v.InferOutput<typeof summarySchema>;
export type Summaries = ReadonlyMap<string, Summary>;

/** When a model last wrote it or failed to; -1 if never. */
export function lastTry(summary?: Summary): number {
  return Math.max(summary?.versions.at(-1)?.at ?? -1, summary?.failure?.at ?? -1);
}
