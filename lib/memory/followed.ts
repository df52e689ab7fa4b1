import * as v from 'valibot';
import { cutsSchema } from '../story/cuts-schema';
import { type KeyedPassage, keyPassage } from '../story/passage';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A passage read from outside, keyed afresh. */
export const passageSchema = v.pipe(
  v.object({
    text: v.string(),
    speaker: v.optional(v.string()),
    by: v.optional(v.picklist(['writer', 'model'])),
    cuts: cutsSchema,
  }),
  v.transform(keyPassage),
);

/** How a story's passages stand to what its site shows. */
export const followedSchema = v.object({
  /** How many at the start are its past: text that the site does not have. */
  trimmed: count,
  /** What was assumed when text last went missing from the start. The writer can reverse it. */
  cut: v.optional(
    v.variant('assumed', [
      v.object({ assumed: v.literal('trimmed'), count }),
      /** `before` is the passage that they stood before, if they went because the whole page was emptied. */
      v.object({ assumed: v.literal('deleted'), passages: v.array(passageSchema), before: v.optional(v.string()) }),
    ]),
  ),
  /** The other stories that its past opens with, in order. */
  continued: v.optional(v.array(v.object({ story: v.string(), title: v.string(), length: count }))),
  /** The places of the passages in its past that the site shows again, though it lacks those after them. */
  returned: v.optional(v.array(count)),
  /** How many passages after its past the site has, but keeps out of its prompt. */
  putAway: v.optional(count),
});

/** A story as we know it: what the site shows, after its past. */
export interface Followed extends v.InferOutput<typeof followedSchema> {
  passages: readonly KeyedPassage[];
}

/** With every field, so that one which is absent replaces the one before. */
export function textOf({ passages, trimmed, cut, continued, returned, putAway }: Followed): Followed {
  return { passages, trimmed, cut, continued, returned, putAway };
}

/** The passages that the site shows. */
export function visible({ passages, trimmed, returned = [] }: Followed): readonly KeyedPassage[] {
  return returned.flatMap((place) => passages[place] ?? []).concat(passages.slice(trimmed));
}

/** How many passages at the start are other stories'. */
export function continuedLength({ continued = [] }: Followed): number {
  return continued.reduce((sum, { length }) => sum + length, 0);
}

/** The story with `remove` passages of its past replaced by `insert`. `at` is no later than its own text begins. */
export function splicePast(
  story: Followed,
  at: number,
  remove: number,
  insert: readonly KeyedPassage[] = [],
): Followed {
  const shift = insert.length - remove;
  return {
    ...textOf(story),
    passages: story.passages.slice(0, at).concat(insert, story.passages.slice(at + remove)),
    trimmed: story.trimmed + shift,
    returned: story.returned?.map((place) => place + shift),
  };
}

/** Takes the last cut for a deletion after all, or the last deletion for a trim. */
export function reverseCut(story: Followed): Followed {
  const { passages, trimmed, cut } = story;
  if (!cut) return story;
  if (cut.assumed === 'deleted') {
    const count = cut.passages.length;
    const restored = passages.slice(0, trimmed).concat(cut.passages, passages.slice(trimmed));
    return { ...textOf(story), passages: restored, trimmed: trimmed + count, cut: { assumed: 'trimmed', count } };
  }
  const from = trimmed - cut.count;
  const deleted = { assumed: 'deleted', passages: passages.slice(from, trimmed) } as const;
  return { ...textOf(story), passages: passages.toSpliced(from, cut.count), trimmed: from, cut: deleted };
}
