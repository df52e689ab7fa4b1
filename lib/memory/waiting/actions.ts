import { InputError } from '../../errors';
import { type Moment, putMark, putMarks } from '../mark-changes';
import type { Marks } from '../marks';
import { written } from '../written';
import { undoImport } from './import';
import { phraseOf, splitTriggers } from './triggers';

/** `triggers` is as typed, with commas between. Empty, it pins the note, and absent, it changes nothing. */
export type SetNote = { type: 'set-note'; id?: string; text: string; triggers?: string };
export type NoteAction = { type: 'switch-note'; id: string; on: boolean } | { type: 'undo-import'; name: string };

export function setNote(marks: Marks, id: string, action: SetNote, moment: Moment): Marks {
  const old = marks.notes.find((note) => note.id === id);
  const note = { ...old, id, text: written(action.text), imported: undefined };
  if (action.triggers === undefined) return putMark(marks, 'notes', note, moment);

  const triggers = splitTriggers(action.triggers).map(written);
  const wordless = triggers.find((trigger) => !phraseOf(trigger).key);
  if (wordless) throw new InputError('notes.noWord', { trigger: wordless });
  if (triggers.length === 0 && !old?.sources && !old?.always && !old?.off) {
    return putMark(marks, 'notes', { id, text: note.text }, moment);
  }
  // Triggers that the writer gives are all that it then waits for.
  const isSame = triggers.join() === old?.triggers?.join();
  const always = triggers.length === 0 || (isSame && old?.always) || undefined;
  return putMark(marks, 'notes', { ...note, triggers, always }, moment);
}

export function applyNoteAction(action: NoteAction, marks: Marks, now: number): Marks {
  if (action.type === 'undo-import') return undoImport(marks, action.name, now);
  const note = marks.notes.find(({ id }) => id === action.id);
  if (!note) throw new InputError('mark.gone');
  if (action.on && !note.always && !note.triggers?.length) throw new InputError('notes.noTriggers');
  return putMarks(marks, [{ kind: 'notes', mark: { ...note, off: !action.on || undefined } }], now);
}
