import * as v from 'valibot';

/** Marks hold on to passages by hash, so they stay with their text wherever it moves. */
const stretch = { id: v.string(), passages: v.array(v.string()), layer: v.number() };

/** All that the writer has said about one story's memory. It is copied to the story's forks. */
export const marksSchema = v.object({
  /** Summaries in the writer's words, oldest first. A later edit of the same stretch hides an earlier one. */
  edits: v.array(v.object({ ...stretch, text: v.string(), at: v.number() })),
  /** Ranges condensed by hand. */
  ranges: v.array(v.object({ ...stretch, tokens: v.number(), prompt: v.string() })),
  /** Merged summaries that the writer uncondensed. */
  opened: v.array(v.object(stretch)),
  notes: v.array(v.object({ id: v.string(), text: v.string() })),
  plotPoints: v.array(v.object({ id: v.string(), text: v.string(), passage: v.string() })),
  /** The texts of found plot points that the writer took off the list. */
  dismissedPoints: v.array(v.string()),
  /** Corrections to the cast list, by the name that was found or added. */
  cast: v.array(
    v.object({
      found: v.string(),
      name: v.optional(v.string()),
      aliases: v.optional(v.array(v.string())),
      note: v.optional(v.string()),
      removed: v.optional(v.boolean()),
    }),
  ),
  /** By key: when the writer asked for that summary to be written again. */
  redo: v.record(v.string(), v.number()),
  /** By key: the version to use in place of the newest. */
  chosen: v.record(v.string(), v.number()),
  /** Summaries older than `since` are written again: all of them, or only the outdated. */
  rebuild: v.optional(v.object({ since: v.number(), all: v.boolean() })),
});

export type Marks = v.InferOutput<typeof marksSchema>;
export type Edit = Marks['edits'][number];
export type Range = Marks['ranges'][number];
export type CastEdit = Marks['cast'][number];

export const NO_MARKS: Marks = {
  edits: [],
  ranges: [],
  opened: [],
  notes: [],
  plotPoints: [],
  dismissedPoints: [],
  cast: [],
  redo: {},
  chosen: {},
};

/** Both lists of corrections. Of a character in both, `newer` gives the name, and no alias or note is dropped. */
export function joinCastEdits(older: readonly CastEdit[], newer: readonly CastEdit[]): CastEdit[] {
  const byName = new Map(older.map((edit) => [edit.found, edit]));
  for (const edit of newer) {
    const old = byName.get(edit.found);
    byName.set(edit.found, !old || old.removed || edit.removed ? edit : joinCastEdit(old, edit));
  }
  return [...byName.values()];
}

function joinCastEdit(older: CastEdit, newer: CastEdit): CastEdit {
  const [before, now] = [older.note ?? '', newer.note ?? ''];
  return {
    found: newer.found,
    name: newer.name ?? older.name,
    aliases: (older.aliases ?? newer.aliases) && [...new Set([...(older.aliases ?? []), ...(newer.aliases ?? [])])],
    note: (now.includes(before) ? now : before.includes(now) ? before : `${before} ${now}`) || undefined,
  };
}
