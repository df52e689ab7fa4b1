import { hash } from '../../story/hash';
import { subjectKey } from '../../summarize/fact';
import { evenGroups } from '../../summarize/parts';
import type { Summary } from '../summary';
import type { Job } from '../tree';
import type { LedgerLine } from './line';
import { Replay, type Standing } from './replay';

const FOLD_RULE = 'fold';

export const isFold = ({ rule }: Summary): boolean => rule === FOLD_RULE;

/** The new lines in one job. A model with a small context takes them in several calls. */
const BATCH_TOKENS = 3000;
/** A fold reads known lines too, so new ones wait until they are a share of all, or this many: about three spans. */
const WAIT = { share: 0.25, most: 24 };

export interface Folded {
  replay: Replay;
  lines: LedgerLine[];
  replaced: LedgerLine[];
  /** What the last round, if it is under way, has still to do. */
  unfinished: Job[];
  /** The jobs of the next round, and whether it is time for them. */
  next(): Job[];
  isDue: boolean;
}

/**
 * Folds go in rounds. All of one round read the ledger as it stood before it, so they can run side by side, and their
 * prompts do not depend on which finishes first. A round's number is one more than any stored: so after an undo the
 * older folds come first, and leave the newer nothing to do.
 */
export function foldFacts(
  facts: readonly LedgerLine[],
  fixed: ReadonlySet<string>,
  stored: readonly Summary[],
  counts: (fold: Summary) => boolean,
): Folded {
  const rounds = new Map<number, Summary[]>();
  for (const fold of stored.toSorted((a, b) => a.layer - b.layer || (a.key < b.key ? -1 : 1))) {
    rounds.set(fold.layer, [...(rounds.get(fold.layer) ?? []), fold]);
  }
  // Layer 1 is for what is read from passages.
  const last = [...rounds.keys()].at(-1) ?? 1;
  const replay = new Replay(facts, fixed, [...rounds.values()].flat().filter(counts));
  let unfinished: Job[] = [];
  for (const [round, folds] of rounds) {
    if (round === last) {
      const wanted = foldJobs(replay.standing, round);
      const left = wanted.filter((job) => !folds.some(({ key }) => key === job.key));
      if (left.length < wanted.length) unfinished = left;
    }
    replay.applyRound(folds.filter(counts));
  }

  const { standing, waiting } = replay;
  let next: Job[] | undefined;
  return {
    replay,
    ...replay.finish(),
    unfinished,
    next: () => (next ??= foldJobs(standing, last + 1)),
    isDue: replay.isOutOfOrder || (waiting > 0 && waiting >= Math.min(WAIT.most, WAIT.share * facts.length)),
  };
}

/** The lines of one subject go together, so that one call sees how it ended. */
function foldJobs({ lines, fresh, lost }: Standing, round: number): Job[] {
  if (fresh.length === 0 || lines.length < 2) return [];
  const places = new Map(lines.map((line, at) => [line, at]));
  const known = hash(lines.map(({ id }) => id).join());
  const bySubject = fresh
    .map((line) => ({ line, subject: subjectKey(line) }))
    .sort((a, b) => Number(a.subject > b.subject) - Number(a.subject < b.subject))
    .map(({ line }) => line);
  return evenGroups(bySubject, BATCH_TOKENS, ({ tokens }) => tokens).map((batch) => {
    const parts = [...batch.map(({ id }) => id), ...lost];
    return {
      key: hash(FOLD_RULE, `${round}`, known, parts.join()),
      layer: round,
      rule: FOLD_RULE,
      from: 0,
      to: 0,
      parts,
      task: { kind: 'fold', lines, fresh: batch.map((line) => places.get(line) ?? 0) },
    };
  });
}
