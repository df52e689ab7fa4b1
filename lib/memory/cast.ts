import type { Passage } from '../story/passage';
import type { Line } from '../summarize/task';
import type { CastEdit } from './marks';

export interface Character {
  /** The name that was found or added, which the writer's edits hold on to. */
  found: string;
  name: string;
  aliases: string[];
  lastKnown?: Line;
  note?: string;
  mentions: number;
  edited: boolean;
}

/** Who is in the story, the most mentioned first. */
export function findCast(passages: readonly Passage[], edits: readonly CastEdit[]): Character[] {
  const mentions = new Map(edits.map((edit) => [edit.found, 0]));
  for (const { speaker } of passages) if (speaker) mentions.set(speaker, (mentions.get(speaker) ?? 0) + 1);
  return [...mentions].flatMap(([found, count]) => {
    const edit = edits.findLast((other) => other.found === found);
    if (edit?.removed) return [];
    const name = edit?.name ?? found;
    return { found, name, aliases: edit?.aliases ?? [], note: edit?.note, mentions: count, edited: Boolean(edit) };
  });
}
