import type { Note } from '../memory/marks';

export interface NotesWanted {
  query: string;
  count: number;
}

export interface WaitingNoteView extends Note {
  /** For a summary of a message: where that is, or that it is no longer in the story. */
  passage?: number | 'gone';
  /** It is longer than the room that is kept for waiting notes. */
  isLong: boolean;
}

export interface WaitingNotesView {
  /** How many there are, how many of them match, and the first of those. */
  total: number;
  found: number;
  notes: WaitingNoteView[];
  imports: { name: string; notes: number }[];
}
