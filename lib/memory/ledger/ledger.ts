/**
 * span --> facts --(fold)--> ledger --> digest. All of it is worked out again from what is stored, as the timeline is,
 * and whatever is missing is a job.
 */
import type { Memo } from '../memo';
import type { Planner } from '../planner';
import { lastTry, type Summary } from '../summary';
import { type Job, type PlanInput, type TreeNode, tokensOf } from '../tree';
import { type DigestGroup, groupForDigests, isDigest } from './digests';
import { foldFacts, isFold } from './folds';
import { lastWord } from './last-word';
import { byOrder, type Ledger, type LedgerLine } from './line';
import { linesOfSpans, readSpans } from './read-spans';
import { underEdits } from './under-edits';

export interface PlannedLedger {
  ledger: Ledger;
  /** The lines that are not the writer's, by the digest that stands for them. */
  groups: DigestGroup[];
  /** The ids of the story's span facts. */
  facts: ReadonlySet<string>;
  /** The keys of the stored facts, folds and digests that it is made from. */
  keys: string[];
  jobs: Job[];
}

interface Wanted {
  /** The room for the ledger. If it fits, no digest is written. */
  room: number;
  digestTokens: number;
  /** More facts are on their way. A fold that began now would depend on which had come first. */
  isReading: boolean;
}

export function planLedger(planner: Planner, spans: readonly TreeNode[], wanted: Wanted, memo: Memo): PlannedLedger {
  const { input, settings, marked } = planner;
  const read = readSpans(planner, settings.facts ? spans : []);
  const all = [...input.summaries.values()];
  const [folds, digests] = [all.filter(isFold), all.filter(isDigest)];
  const { style, marks } = input;
  const counts = (summary: Summary) => stillCounts(summary, input);

  const places = read.spans.flatMap(({ facts, from, to }) => [facts, from, to]);
  const edits = marked.flatMap(({ mark, from, to }) => [mark, from, to]);
  const anchors = marks.facts.length > 0 && input.passages;
  const reasons = [style, marks.rebuild, marks.facts, anchors, ...places, ...edits, ...folds];
  const state = memo.last('ledger', reasons, () => {
    const ofSpans = linesOfSpans(read.spans);
    const { overruled, stated } = underEdits(planner, ofSpans);
    const facts = [...ofSpans, ...stated];
    const word = lastWord(input, facts);
    for (const { id } of overruled) word.corrected.add(id);
    const unstruck = facts.filter(({ id }) => !word.struck.has(id));
    const folded = foldFacts(unstruck, new Set([...word.corrected, ...word.pinned]), folds, counts);
    const { replay, lines, replaced } = folded;
    for (const line of word.lines) line.replaces = line.facts.flatMap((id) => replay.holderOf(id)?.replaces ?? []);
    const ledger: Ledger = {
      lines: [...lines, ...word.lines].sort(byOrder),
      replaced: [...replaced, ...facts.filter(({ id }) => word.struck.has(id) || word.corrected.has(id))],
      overruled,
    };
    const ids = (list: readonly LedgerLine[]) => new Set(list.map(({ id }) => id));
    const sound = ids(unstruck.filter(({ id }) => !word.corrected.has(id)));
    return { folded, ledger, sound, facts: ids(facts), factTokens: tokensOf(facts) };
  });

  const { folded, ledger, sound, facts, factTokens } = state;
  const { lines } = folded;
  const fits = tokensOf(ledger.lines) <= wanted.room;
  const groups = memo.last('digests', [state, fits, wanted.digestTokens, ...digests], (): DigestGroup[] => {
    if (fits) return [{ lines, lacking: lines }];
    const salt = `${marks.rebuild?.since} ${style}`;
    return groupForDigests(lines, digests.filter(counts), { factTokens, tokens: wanted.digestTokens, sound, salt });
  });

  function jobs(): Job[] {
    if (wanted.isReading) return [];
    if (folded.unfinished.length > 0) return folded.unfinished;
    const due = groups.flatMap(({ job }) => (job && lastTry(input.summaries.get(job.key)) < 0 ? job : []));
    // A digest of unfolded lines would keep what is out of date.
    const first = folded.isDue || due.length > 0 ? folded.next() : [];
    return first.length > 0 ? first : due;
  }

  const records = [...read.spans, ...folded.replay.used, ...groups.flatMap(({ digest }) => digest ?? [])];
  return { ledger, groups, facts, keys: records.flatMap(({ key }) => key ?? []), jobs: [...read.jobs, ...jobs()] };
}

/** A failure holds only for the model that failed, and a rebuild takes in folds and digests as it does summaries. */
function stillCounts({ versions, failure }: Summary, { style, marks: { rebuild } }: PlanInput): boolean {
  const last = versions.at(-1) ?? failure;
  if (!last || !style) return last !== undefined;
  const isRebuilt = rebuild && rebuild.since > last.at && (rebuild.all || last.style !== style || last === failure);
  return !isRebuilt && (last !== failure || last.style === style);
}
