import { passageFinder } from '../memory/locate';
import type { Note } from '../memory/marks';
import { isWaiting } from '../memory/notes';
import { roomForWaitingNotes } from '../memory/sections/waiting-notes';
import type { NotesWanted, WaitingNotesView } from '../protocol/notes-view';
import { countTokens } from '../story/tokens';
import type { OpenStory } from '../story-state/open-story';

/** The writer's own come first, newest first, and then each import in its own order. */
export function waitingNotesView({ input, plan }: OpenStory, { query, count }: NotesWanted): WaitingNotesView {
  const waiting = input.marks.notes.filter(isWaiting);
  const all = [...waiting.filter(({ imported }) => !imported).reverse(), ...waiting.filter(({ imported }) => imported)];
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  function matches({ title = '', text, triggers = [] }: Note): boolean {
    const said = [title, text, ...triggers].join(' ').toLowerCase();
    return words.every((word) => said.includes(word));
  }
  const found = words.length > 0 ? all.filter(matches) : all;

  const imports = new Map<string, number>();
  for (const { imported } of waiting) if (imported) imports.set(imported, (imports.get(imported) ?? 0) + 1);
  const [find, room] = [passageFinder(input.passages), roomForWaitingNotes(input.marks, plan.budget)];
  return {
    total: all.length,
    found: found.length,
    notes: found.slice(0, count).map((note) => ({
      ...note,
      passage: note.sources?.[0] && (find(note.sources[0]) ?? 'gone'),
      isLong: !note.off && countTokens(note.text) > room,
    })),
    imports: [...imports].map(([name, notes]) => ({ name, notes })),
  };
}
