import * as v from 'valibot';

export const LONGEST_NAME = 200;

/** The writer's own name for a story, and when they gave it. An empty one follows the site or file again. */
export const nameSchema = v.object({ text: v.pipe(v.string(), v.maxLength(LONGEST_NAME)), at: v.number() });

type Name = v.InferOutput<typeof nameSchema>;

export const nameOf = ({ title, name }: { title: string; name?: Name }): string => name?.text || title;

export function laterName(here?: Name, other?: Name): Name | undefined {
  return other && other.at > (here?.at ?? -1) ? other : here;
}
