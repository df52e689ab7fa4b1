import type { Marks, Note } from '../marks';
import { Memo } from '../memo';
import { isWaiting } from '../notes';
import type { Recall } from '../sections/rule';
import type { PlanInput } from '../tree';
import { latestTurn } from '../turns';
import { mentionsIn, type Phrase, phraseOf } from './triggers';

/** How many of the newest passages can bring a note up, and how much of the end of each is read. */
const LAST_PASSAGES = 4;
const MOST_READ = 8000;

interface Armed {
  note: Note;
  /** Its place among the notes. */
  order: number;
  /** For each trigger, the phrases that must all come up: "Odo & ferry" has two. */
  triggers: Phrase[][];
}

interface Index {
  notes: Note[];
  /** By the last word of each trigger, so that a turn looks only at the notes which it might bring up. */
  byWord: Map<string, Armed[]>;
}

const indexes = new WeakMap<readonly Note[], Index>();
const phrases = new Memo();
const phraseFor = (text: string) => phrases.get(text, () => phraseOf(text));

function indexOf({ notes: all }: Marks): Index {
  const known = indexes.get(all);
  if (known) return known;
  const notes = all.filter((note) => isWaiting(note) && !note.off);
  const byWord: Index['byWord'] = new Map();
  notes.forEach((note, order) => {
    const entry = { note, order, triggers: (note.triggers ?? []).map((one) => one.split(' & ').map(phraseFor)) };
    for (const { last } of entry.triggers.flatMap(([first]) => first?.forms ?? [])) {
      if (!byWord.get(last)?.push(entry)) byWord.set(last, [entry]);
    }
  });
  indexes.set(all, { notes, byWord });
  return { notes, byWord };
}

/** The waiting notes that are switched on. */
export const armed = (marks: Marks): readonly Note[] => indexOf(marks).notes;

/** The notes whose subject has come up, the most pressing first: the turn's, those for every turn, then the newest passages'. */
export function dueNotes({ marks, passages }: PlanInput, recall?: Recall): Note[] {
  const { notes, byWord } = indexOf(marks);
  const { query } = recall ?? latestTurn(passages);
  const recent = passages.slice(-LAST_PASSAGES).map(({ text }) => text);
  const people = namesOfPeople(marks, recall?.aliases ?? []);

  function broughtUpBy(text: string): Note[] {
    const { words, has } = mentionsIn(text);
    const named = people.filter((names) => names.some(has)).flat();
    const keys = new Set(named.map(({ key }) => key));
    const comesUp = (phrase: Phrase) => keys.has(phrase.key) || has(phrase);
    const cues = [...words, ...named.flatMap(({ forms }) => forms.map(({ last }) => last))];
    const found = [...new Set(cues.flatMap((word) => byWord.get(word) ?? []))].flatMap(({ note, order, triggers }) => {
      const hits = triggers.filter((all) => all.every(comesUp)).length;
      return hits > 0 ? { note, order, hits, isOwn: Number(!note.imported) } : [];
    });
    // What the writer typed here comes before what a file brought, and later notes before earlier ones.
    return found.sort((a, b) => b.isOwn - a.isOwn || b.hits - a.hits || b.order - a.order).map(({ note }) => note);
  }

  const endOf = (text: string) => (text.length > MOST_READ ? text.slice(-MOST_READ).replace(/^\S{1,40}/, '') : text);
  const always = notes.filter((note) => note.always).reverse();
  const others = recent.filter((text) => text !== query).reverse();
  return [...new Set([broughtUpBy(endOf(query)), always, ...others.map((text) => broughtUpBy(endOf(text)))].flat())];
}

/** The cast list lags behind the writer's corrections to it, so those are read too. */
function namesOfPeople({ cast }: Marks, found: readonly (readonly string[])[]): Phrase[][] {
  const corrected = cast
    .filter(({ removed }) => !removed)
    .map(({ found, name = found, aliases = [], moreAliases = [] }) => [found, name, ...aliases, ...moreAliases]);
  return [...found, ...corrected].filter((names) => names.length > 1).map((names) => names.map(phraseFor));
}
