import type { CastEdit, Marks, Note } from './marks';

/** It is sent when its subject comes up. Any other is pinned. */
export const isWaiting = ({ triggers }: Note): boolean => triggers !== undefined;

/** All that the writer has asked to have said on every turn: pinned notes, then what they said of the cast. */
export function noteTexts({ notes, cast }: Marks): string[] {
  return [...notes.flatMap((note) => (isWaiting(note) ? [] : note.text)), ...cast.flatMap(castNote)];
}

/** A new name is told too, since the story's own sentences still use the old one. */
function castNote({ found, name = found, note, removed }: CastEdit): string[] {
  if (removed || (!note && name === found)) return [];
  if (!note) return [`${name} is also called ${found}.`];
  return [name === found ? `${name}: ${note}` : `${name} (also called ${found}): ${note}`];
}
