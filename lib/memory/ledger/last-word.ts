// What the writer has said about the facts: their marks on lines, and their edits of the summaries above them.
import { splitSentences } from '../../story/sentences';
import { termsOf } from '../../story/terms';
import { FACT_KINDS, type Fact, parseFact, STORY_SUBJECT } from '../../summarize/fact';
import { shareIn } from '../../summarize/words';
import { passageFinder } from '../locate';
import type { FactMark } from '../marks';
import type { Planner } from '../planner';
import { overlap, type TreeNode } from '../tree';
import { type LedgerLine, sourcesOfLines, worded } from './line';

/** The share of a fact's terms that another text must have, to be about the same thing. */
const ALIKE = 0.6;

export interface LastWord {
  /** The writer's own lines: added, corrected and pinned. */
  lines: LedgerLine[];
  /** Facts that were never true. What they replaced comes back. */
  struck: Set<string>;
  /** Facts that the writer's words stand in for. What they replaced stays replaced. */
  corrected: Set<string>;
  pinned: Set<string>;
  overruled: LedgerLine[];
}

export function lastWord(planner: Planner, leaves: readonly TreeNode[], facts: readonly LedgerLine[]): LastWord {
  const { marks, passages } = planner.input;
  const overruled = overruledByEdits(planner, leaves, facts);
  const corrected = new Set(overruled.map(({ id }) => id));
  const word: LastWord = { lines: [], struck: new Set(), corrected, pinned: new Set(), overruled };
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
    for (const { id } of marked) (mark.struck ? word.struck : isOnlyPinned ? word.pinned : corrected).add(id);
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

function factOf({ text, kind }: FactMark): Fact {
  const fact = parseFact(text) ?? { subject: STORY_SUBJECT, statement: text };
  return { kind: FACT_KINDS.find((each) => each === kind), ...fact };
}

/**
 * The facts under an edit that tell of what the writer changed in it. The edit is always sent, so such a fact would
 * either repeat it or contradict it. The others stay.
 */
function overruledByEdits({ marked }: Planner, leaves: readonly TreeNode[], facts: readonly LedgerLine[]) {
  const overruled = marked.flatMap(({ mark, ...place }) => {
    if (!('text' in mark)) return [];
    const below = leaves.filter((leaf) => overlap(leaf, place));
    const before = below.flatMap(({ lines = [] }) => lines.map(({ text }) => text));
    const after = splitSentences(mark.text);
    const added = mark.own ?? after.filter((sentence) => !before.includes(sentence));
    const removed = below.length === 1 ? before.filter((sentence) => !after.includes(sentence)) : [];
    const changed = [...added, ...removed];
    return facts.filter(
      ({ text, spans }) =>
        spans.some((span) => overlap(span, place)) &&
        termsOf(text).length > 1 &&
        changed.some((sentence) => shareIn(text, sentence) >= ALIKE),
    );
  });
  return [...new Set(overruled)];
}
