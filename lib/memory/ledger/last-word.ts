import { FACT_KINDS, type Fact, parseFact, STORY_SUBJECT } from '../../summarize/fact';
import { shareIn } from '../../summarize/words';
import { passageFinder } from '../locate';
import type { FactMark } from '../marks';
import type { PlanInput } from '../tree';
import { ALIKE, type LedgerLine, sourcesOfLines, worded } from './line';

/** What the writer's marks say about the facts. */
interface LastWord {
  /** The writer's own lines: added, corrected and pinned. */
  lines: LedgerLine[];
  /** Facts that were never true. What they replaced comes back. */
  struck: Set<string>;
  /** Facts that the writer's words stand in for. What they replaced stays replaced. */
  corrected: Set<string>;
  pinned: Set<string>;
}

export function lastWord({ marks, passages }: PlanInput, facts: readonly LedgerLine[]): LastWord {
  const word: LastWord = { lines: [], struck: new Set(), corrected: new Set(), pinned: new Set() };
  if (marks.facts.length === 0) return word;

  const find = passageFinder(passages);
  const byId = new Map(facts.map((fact) => [fact.id, fact]));
  for (const mark of marks.facts) {
    const sources = mark.sources.flatMap((anchor) => find(anchor) ?? []);
    const named = mark.facts.flatMap((id) => byId.get(id) ?? []);
    // A span that is read again gives the same fact in other words.
    const isReworded = ({ text, passages: own }: LedgerLine) =>
      own.some((passage) => sources.includes(passage)) && shareIn(text, mark.original ?? '') >= ALIKE;
    const isWhole = named.length === mark.facts.length;
    const marked = isWhole ? named : [...new Set([...named, ...facts.filter(isReworded)])];

    const isOnlyPinned = mark.text === mark.original && !mark.struck;
    // A pin does not make a line the writer's own, so it goes with its text.
    if (isOnlyPinned && (!mark.pinned || sources.length < mark.sources.length || marked.length === 0)) continue;
    for (const { id } of marked) (mark.struck ? word.struck : isOnlyPinned ? word.pinned : word.corrected).add(id);
    if (mark.struck) continue;
    word.lines.push({
      ...worded(factOf(mark)),
      text: mark.text,
      id: mark.id,
      facts: marked.map(({ id }) => id),
      borrows: [],
      order: Math.max(...marked.map(({ order }) => order), marked.length > 0 ? 0 : facts.length),
      passages: sources,
      spans: isOnlyPinned ? sourcesOfLines(marked).spans : [],
      replaces: [],
      folded: true,
      mark: mark.id,
    });
  }
  return word;
}

export function factOf({ text, kind }: FactMark): Fact {
  const fact = parseFact(text) ?? { subject: STORY_SUBJECT, statement: text };
  return { kind: FACT_KINDS.find((each) => each === kind), ...fact };
}
