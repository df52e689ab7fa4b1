/** Until a fold has compared them, only their words can tell which older lines the newest may have put out of date. */
import { termsOf } from '../../story/terms';
import { subjectKey } from '../../summarize/fact';
import type { Ledger, LedgerLine } from './line';

/** More than ever wait for a fold in play. While a long story is first read they all do, and are sent newest first. */
const MOST_COMPARED = 60;

/** For a line, the later ones that no fold has seen and that may have changed it. */
export type Updates = ReadonlyMap<LedgerLine, readonly LedgerLine[]>;

const known = new WeakMap<Ledger, Updates>();

export function possibleUpdates(ledger: Ledger): Updates {
  const found = known.get(ledger) ?? compare(ledger.lines.filter(({ mark }) => !mark));
  known.set(ledger, found);
  return found;
}

/** Two lines are on one matter if the terms that they share are, together, as rare as one line. */
function compare(lines: readonly LedgerLine[]): Updates {
  const found = new Map<LedgerLine, LedgerLine[]>();
  const unfolded = lines.filter(({ folded }) => !folded).slice(-MOST_COMPARED);
  if (unfolded.length === 0) return found;

  const holders = new Map<string, LedgerLine[]>();
  for (const line of lines) {
    for (const key of keysOf(line)) if (!holders.get(key)?.push(line)) holders.set(key, [line]);
  }
  const enough = Math.log(lines.length);
  for (const later of unfolded) {
    const shared = new Map<LedgerLine, number>();
    for (const key of keysOf(later)) {
      const others = holders.get(key) ?? [];
      const weight = key.startsWith(STATE) ? enough : Math.log(lines.length / others.length);
      for (const other of others) if (isBefore(other, later)) shared.set(other, (shared.get(other) ?? 0) + weight);
    }
    for (const [line, weight] of shared) {
      if (weight >= enough && !found.get(line)?.push(later)) found.set(line, [later]);
    }
  }
  return found;
}

/** The facts of one span all say how things stood at its end. */
const isBefore = (line: LedgerLine, later: LedgerLine) =>
  line.order < later.order && line.kind !== 'rule' && line.spans.at(-1)?.from !== later.spans.at(-1)?.from;

/** A thing is in one place, and the story has one date, so for these the subject alone is enough. */
const STATE = 'state of ';

function keysOf(line: LedgerLine): Set<string> {
  const hasOneState = line.kind === 'thing' || line.kind === 'time';
  return new Set([...termsOf(line.text), ...(hasOneState ? [`${STATE}${line.kind} ${subjectKey(line)}`] : [])]);
}
