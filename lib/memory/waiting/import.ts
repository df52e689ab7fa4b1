// Another app's lore, or its summaries of messages, as waiting notes.
import { InputError } from '../../errors';
import type { LoreEntry } from '../../story/files/lore/entries';
import { hash } from '../../story/hash';
import type { KeyedPassage } from '../../story/passage';
import { placesByHash } from '../locate';
import { putMarks, removeMarks } from '../mark-changes';
import type { Marks, Note } from '../marks';
import type { PlanInput } from '../tree';
import { telling } from './telling-words';

const MOST_NOTES = 20_000;

/** Whom `{{user}}` and `{{char}}` stand for. One that is empty is taken from the story. */
type Names = Partial<Record<'user' | 'char', string>>;

interface SummaryOfMessage {
  /** The hash of its message, and that message's place in the chat. */
  passage: string;
  message: number;
  text: string;
  remembered: boolean;
  excluded: boolean;
}

/** `name` is what the writer knows it by, and undoes it by. */
export type NotesImport = { name: string; names?: Names } & (
  | { entries: readonly LoreEntry[] }
  | { summaries: readonly SummaryOfMessage[] }
);

export interface ImportTally {
  added: number;
  /** Those that were imported before, whatever the writer has done with them since. */
  known: number;
  /** Summaries of messages that this story does not have. */
  unplaced: number;
  /** Of those added, the ones that will not be sent as they are. */
  off: number;
}

type Draft = Omit<Note, 'changedAt'>;

export function importNotes(
  file: NotesImport,
  { marks, passages }: PlanInput,
  now: number,
): { marks: Marks; tally: ImportTally } {
  const count = ('entries' in file ? file.entries : file.summaries).length;
  if (count > MOST_NOTES) throw new InputError('notes.tooMany', { most: MOST_NOTES });
  const named = namer(file.names ?? {}, passages);
  const drafts =
    'entries' in file ? file.entries.map((entry) => fromLore(entry, named)) : fromSummaries(file.summaries, passages);
  // Of two entries that are the same, the one that is switched on counts.
  const incoming = new Map(drafts.toSorted((a, b) => +!!b.off - +!!a.off).map((draft) => [draft.id, draft]));

  const known = new Set([...marks.notes, ...marks.history.map(({ mark }) => mark)].map(({ id }) => id));
  const added = [...new Set(drafts.map(({ id }) => id))].flatMap((id) =>
    known.has(id) ? [] : (incoming.get(id) ?? []),
  );
  // A newer copy of a book must not leave the old wording of an entry in force, nor one that it has disabled.
  const earlier = marks.notes.filter(({ imported }) => imported === file.name);
  const subjects = new Set(added.flatMap(subjectsOf));
  const outdated = earlier.filter(
    (note) => !incoming.has(note.id) && subjectsOf(note).some((one) => subjects.has(one)),
  );
  const disabled = earlier
    .filter(({ id, off }) => !off && incoming.get(id)?.off)
    .map((note) => ({ ...note, off: true }));

  const put = [...added, ...disabled].map(
    (note) => ({ kind: 'notes', mark: { ...note, imported: file.name, changedAt: now } }) as const,
  );
  const left = removeMarks(
    marks,
    outdated.map(({ id }) => id),
    now,
  );
  const off = added.filter((note) => note.off).length;
  const tally = { added: added.length, known: drafts.length - added.length, unplaced: count - drafts.length, off };
  return { marks: putMarks(left, put, now), tally };
}

/** Notes that the writer has reworded are their own, and stay. The file still has the rest, so no history is kept. */
export function undoImport(marks: Marks, name: string, now: number): Marks {
  const ids = marks.notes.flatMap(({ id, imported }) => (imported === name ? id : []));
  const left = removeMarks(marks, ids, now);
  return { ...left, history: left.history.filter(({ kind, mark }) => kind !== 'notes' || mark.imported !== name) };
}

function subjectsOf({ text, title, triggers = [], sources: [anchor] = [] }: Draft): string[] {
  if (anchor) return [`${anchor.passage} ${anchor.near?.index}`];
  return [text, title || triggers.join()].filter(Boolean);
}

function fromLore({ title, text, keys, alwaysOn, enabled }: LoreEntry, named: (text: string) => string): Draft {
  const triggers = keys.flatMap((key) => wordsOfKey(named(key)));
  return {
    id: hash('lore', text, ...keys),
    text: named(text),
    triggers,
    ...(title && { title }),
    ...(alwaysOn && { always: true }),
    ...((!enabled || (!alwaysOn && triggers.length === 0)) && { off: true }),
  };
}

/** A file's regular expression is never run. One that only lists words gives those. */
function wordsOfKey(key: string): string[] {
  const [, pattern] = /^\/(.+)\/[a-z]*$/.exec(key) ?? [];
  if (pattern === undefined) return [key];
  const list = pattern.replace(/\\b|s\?/g, '').replace(/^\((?:\?:)?([^()]*)\)$/, '$1');
  return /^[\p{L}\p{N}'’ |-]+$/u.test(list) ? list.split('|').filter(Boolean) : [];
}

function namer(given: Names, passages: readonly KeyedPassage[]): (text: string) => string {
  const names = {
    user: given.user || usualSpeaker(passages, 'writer'),
    char: given.char || usualSpeaker(passages, 'model'),
  };
  return (text) =>
    text.replace(/\{\{(user|char)\}\}|<(user|bot|char)>/gi, (macro, braced?: string, angled?: string) => {
      const name = names[(braced ?? angled)?.toLowerCase() === 'user' ? 'user' : 'char'];
      if (!name) throw new InputError('notes.needsName', { macro });
      return name;
    });
}

function usualSpeaker(passages: readonly KeyedPassage[], side: KeyedPassage['by']): string | undefined {
  const counts = new Map<string, number>();
  for (const { by, speaker } of passages.slice(-200)) {
    if (by === side && speaker) counts.set(speaker, (counts.get(speaker) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function fromSummaries(summaries: readonly SummaryOfMessage[], passages: readonly KeyedPassage[]): Draft[] {
  const places = placesByHash(passages);
  const triggersOf = telling(
    summaries.map(({ text }) => text),
    new Set(passages.flatMap(({ speaker }) => speaker ?? [])),
  );
  // Among messages of the same text, it is the one that stands where its neighbours would lead one to look.
  let shift = 0;
  return summaries.flatMap(({ passage, message, text, remembered, excluded }) => {
    const twins = places.get(passage);
    if (!twins) return [];
    const distance = (place: number) => Math.abs(place - message - shift);
    const index = twins.reduce((best, place) => (distance(place) < distance(best) ? place : best));
    shift = index - message;
    const near = { index, before: passages[index - 1]?.hash ?? '', after: passages[index + 1]?.hash ?? '' };
    const triggers = triggersOf(text);
    return {
      id: hash('summary', passage, text),
      text,
      triggers,
      sources: [twins.length > 1 ? { passage, near } : { passage }],
      ...(remembered && { always: true }),
      ...((excluded || (!remembered && triggers.length === 0)) && { off: true }),
    };
  });
}
