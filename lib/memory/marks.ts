import * as v from 'valibot';

/** What tells a passage from others of the same text: its place and its neighbours' hashes when it was marked. */
const nearSchema = v.object({ index: v.number(), before: v.string(), after: v.string() });

/** Marks hold on to passages by hash, so they stay with their text wherever it moves. `near` is for text that repeats. */
const anchor = { passage: v.string(), near: v.optional(nearSchema) };
const anchorSchema = v.object(anchor);
const stretch = { passages: v.array(v.string()), near: v.optional(nearSchema), layer: v.number() };

const stamp = {
  id: v.string(),
  /** When it last changed. 0 for a mark from format 1, which had no dates. */
  changedAt: v.number(),
  /** The passage that was newest when it was written, and its place, since a swipe may soon replace it. */
  after: v.optional(v.object({ ...anchor, index: v.number() })),
  /** The story that Continue From brought it from, until the writer changes it. */
  broughtFrom: v.optional(v.string()),
};

const KINDS = {
  /** Summaries in the writer's words. A later edit of the same stretch hides an earlier one. */
  edits: v.object({
    ...stamp,
    ...stretch,
    text: v.string(),
    at: v.number(),
    /** Only for an edit of a rolling summary: the sentences that the writer put in. Other methods send just these. */
    own: v.optional(v.array(v.string())),
    /** The sentences that the writer took out. Facts that say the same go with them. */
    takenOut: v.optional(v.array(v.string())),
  }),
  /** Ranges condensed by hand. */
  ranges: v.object({ ...stamp, ...stretch, tokens: v.number(), prompt: v.string() }),
  /** Merged summaries that the writer uncondensed. */
  opened: v.object({ ...stamp, ...stretch }),
  /** One with `triggers` waits for any of those words to come up. */
  notes: v.object({
    ...stamp,
    text: v.string(),
    triggers: v.optional(v.array(v.string())),
    /** The rest are for a waiting note. One that is `always` due is sent on any turn that has room for it. */
    always: v.optional(v.boolean()),
    off: v.optional(v.boolean()),
    /** Its label in the book that it came from, which is never sent. */
    title: v.optional(v.string()),
    /** The name of the import that brought it, until the writer rewords it. */
    imported: v.optional(v.string()),
    /** The message that it is a summary of. */
    sources: v.optional(v.array(anchorSchema)),
  }),
  plotPoints: v.object({ ...stamp, ...anchor, text: v.string() }),
  /** Found plot points that the writer took off the list. */
  dismissedPoints: v.object({ ...stamp, text: v.string() }),
  /** Corrections to the cast list, by the name that was found or added. */
  cast: v.object({
    ...stamp,
    found: v.string(),
    name: v.optional(v.string()),
    /** In place of the aliases that were found. */
    aliases: v.optional(v.array(v.string())),
    /** Beside them. */
    moreAliases: v.optional(v.array(v.string())),
    note: v.optional(v.string()),
    /** The writer added them, so they are not whoever has this name as an alias. */
    added: v.optional(v.boolean()),
    removed: v.optional(v.boolean()),
  }),
  /** The writer's own facts, and their word on the ledger's. */
  facts: v.object({
    ...stamp,
    text: v.string(),
    sources: v.array(anchorSchema),
    /** The line of the ledger that it stands in for. Absent if the writer added it. */
    original: v.optional(v.string()),
    /** The ids of the facts that went into that line, by which it is known after a fold has reworded it. */
    facts: v.array(v.string()),
    kind: v.optional(v.string()),
    pinned: v.optional(v.boolean()),
    struck: v.optional(v.boolean()),
  }),
  /** Lines that are never to be sent, however they are worded. */
  blocked: v.object({ ...stamp, text: v.string(), sources: v.array(anchorSchema) }),
  /** Text that is not story, beyond what cleaning finds by itself. */
  patterns: v.object({ ...stamp, text: v.string() }),
  /** Text that cleaning took out, and is story after all. */
  broughtBack: v.object({ ...stamp, text: v.string() }),
};

export type MarkKind = keyof typeof KINDS;
export type Mark<Kind extends MarkKind = MarkKind> = v.InferOutput<(typeof KINDS)[Kind]>;
export type KindedMark = { [Kind in MarkKind]: { kind: Kind; mark: Mark<Kind> } }[MarkKind];
/** A mark that was removed or replaced, and when. */
export type FormerMark = KindedMark & { lostAt: number };

const MARK_KINDS = Object.keys(KINDS) as MarkKind[];

const lists = Object.fromEntries(MARK_KINDS.map((kind) => [kind, v.array(KINDS[kind])])) as unknown as {
  [Kind in MarkKind]: v.GenericSchema<Mark<Kind>[]>;
};

const formerSchema = v.variant(
  'kind',
  MARK_KINDS.map((kind) => v.object({ kind: v.literal(kind), mark: KINDS[kind], lostAt: v.number() })),
) as v.GenericSchema<FormerMark>;

const times = v.record(v.string(), v.number());

/** All that the writer has said about one story's memory. */
export const marksSchema = v.object({
  ...lists,
  /** By id: when a mark was removed, so that no older copy brings it back. */
  removed: times,
  /** What the writer can still recover, oldest first. */
  history: v.array(formerSchema),
  /** By key: when the writer asked for that summary to be written again. */
  redo: times,
  /** By key: the version to use in place of the newest, and when that choice last changed. */
  chosen: times,
  chosenAt: times,
  /** Summaries older than `since` are written again: all of them, or only the outdated. */
  rebuild: v.optional(v.object({ since: v.number(), all: v.boolean() })),
});

export type Marks = v.InferOutput<typeof marksSchema>;
export type Near = v.InferOutput<typeof nearSchema>;
export type Anchor = v.InferOutput<typeof anchorSchema>;
/** A mark as the writer gives it, before it has an id and a date. */
export type MarkContent<Kind extends MarkKind> = Omit<Mark<Kind>, keyof typeof stamp>;
export type Edit = Mark<'edits'>;
export type Range = Mark<'ranges'>;
export type CastEdit = MarkContent<'cast'>;
export type Note = Mark<'notes'>;
export type FactMark = Mark<'facts'>;

export const NO_MARKS: Marks = {
  edits: [],
  ranges: [],
  opened: [],
  notes: [],
  plotPoints: [],
  dismissedPoints: [],
  cast: [],
  facts: [],
  blocked: [],
  patterns: [],
  broughtBack: [],
  removed: {},
  history: [],
  redo: {},
  chosen: {},
  chosenAt: {},
};

/** The marks in force, of every kind. */
export function listMarks(marks: Marks): KindedMark[] {
  return MARK_KINDS.flatMap((kind) => marks[kind].map((mark) => ({ kind, mark }) as KindedMark));
}

/** The reverse of `listMarks`. A list that comes out as it was stays the same object, since caches hold on to it. */
export function withMarks(marks: Marks, all: readonly KindedMark[]): Marks {
  const regrouped = MARK_KINDS.map((kind) => {
    const list = all.filter((each) => each.kind === kind).map(({ mark }) => mark);
    if (kind === 'edits') (list as Edit[]).sort((a, b) => a.at - b.at);
    const old: readonly Mark[] = marks[kind];
    return [kind, list.length === old.length && list.every((mark, at) => mark === old[at]) ? old : list];
  });
  return { ...marks, ...Object.fromEntries(regrouped) };
}
