import type { LedgerLine } from '../memory/ledger/line';
import { STORY_SUBJECT, subjectKey } from '../summarize/fact';
import type { Line } from '../summarize/task';
import type { Tallies } from './mentions';
import type { Person } from './names';

export interface Subject extends Person {
  /** Their latest fact. */
  latest?: Line;
}

interface Known {
  /** Those whom the text alone suggests. They lend their aliases. */
  guessed: readonly Person[];
  tallies: Tallies;
  /** Whether one of them belongs in the cast though no fact names them. */
  stays(person: Person): boolean;
}

const keyOf = (subject: string) => subjectKey({ subject });

/** The people whom the ledger is about, or tells of, the most mentioned first. A model knows a Queen from a Two, as capitals do not. */
export function peopleOfLedger(lines: readonly LedgerLine[], { guessed, tallies, stays }: Known): Subject[] {
  const byName = new Map(guessed.flatMap((person) => person.names.map((name) => [keyOf(name), person])));
  const about = new Map<Person | string, LedgerLine[]>();
  for (const line of lines) {
    if (line.subject === STORY_SUBJECT) continue;
    const who = byName.get(subjectKey(line)) ?? subjectKey(line);
    const facts = about.get(who);
    if (facts) facts.push(line);
    else about.set(who, [line]);
  }

  const subjects = [...about].flatMap(([who, facts]): Subject[] => {
    const count = (...kinds: string[]) => facts.filter(({ kind = '' }) => kinds.includes(kind)).length;
    const isGuessed = typeof who !== 'string';
    // Models often leave the kind out, and then the text decides.
    if (count('person') + (isGuessed ? 0.5 : 0) <= count('place', 'thing')) return [];
    const name = facts[0]?.subject.replace(/^[Tt]he (?=\p{Lu})/u, '') ?? '';
    const person = isGuessed ? who : { names: [name], mentions: tallies.get(name)?.mentions ?? facts.length };
    const last = facts.findLast(({ passages }) => passages.length > 0);
    return [{ ...person, latest: last && { text: last.text, passage: Math.max(...last.passages) } }];
  });
  const told = lines.map(({ statement }) => statement).join('\n');
  const isToldOf = (person: Person) => person.names.some((name) => told.includes(` ${name}`));
  const others = guessed
    .filter((person) => !subjects.some(({ names }) => names === person.names))
    .filter((person) => isToldOf(person) || stays(person));
  return [...subjects, ...others].sort((a, b) => b.mentions - a.mentions);
}
