import { briefly } from '../../recall/facts';
import { countTokens } from '../../story/tokens';
import { type Fact, isStanding, STORY_SUBJECT, subjectKey } from '../../summarize/fact';
import type { Memo } from '../memo';
import type { Claim, Item } from '../memory';
import { sourcesOf } from '../sources';
import { tokensOf } from '../tree';
import type { PlannedLedger } from './ledger';
import { byOrder, type LedgerLine, sourcesOfLines } from './line';
import { possibleUpdates, type Updates } from './updates';

/** The share of the room that a digest gives up to the lines that it lacks. */
const LATER_SHARE = 0.25;

/** The facts that go into a memory. */
export interface SentFacts {
  /** How things stand: the writer's lines, then one item for each subject. */
  standing: Item[];
  /** What is newer than the digest or the last fold, in order. */
  later: Item[];
}

interface Told extends Fact {
  /** The ledger lines that it tells. */
  from: readonly LedgerLine[];
}

/** Chooses what to send of the ledger, within `room`. The site sends the passages from `windowStart` on. */
export function layOut(planned: PlannedLedger, room: number, windowStart: number, memo: Memo): SentFacts {
  const { ledger, groups } = planned;
  // The window moves with every turn, but seldom past a fact.
  const inWindow = ledger.lines.filter((line) => isNewInWindow(line, windowStart)).length;
  return memo.last('sent facts', [groups, room, inWindow, windowStart === 0], () => choose(planned, room, windowStart));
}

/** No fold has seen it, and the site still sends its passages, so it would add nothing. */
function isNewInWindow({ folded, passages }: LedgerLine, windowStart: number): boolean {
  return !folded && passages.every((passage) => passage >= windowStart);
}

function choose({ ledger, groups }: PlannedLedger, room: number, windowStart: number): SentFacts {
  const own = within(
    ledger.lines.filter(({ mark }) => mark),
    room,
  );
  const ownItems = own.map((line) => ({ ...itemFor(line), kind: line.spans.length > 0 ? 'model' : 'edited' }) as Item);
  if (windowStart === 0) return { standing: ownItems, later: [] };

  const left = room - tokensOf(own);
  const byId = new Map(ledger.lines.map((line) => [line.id, line]));
  const digested = groups.filter(({ phrases }) => phrases);
  const phrases = digested
    .flatMap((group) => group.phrases ?? [])
    .map((phrase): Told => ({ ...phrase, from: phrase.lines.flatMap((id) => byId.get(id) ?? []) }));
  const digestShare = tokensOf(digested.flatMap(({ lines }) => lines)) / Math.max(1, tokensOf(ledger.lines));
  const kept = Math.min(rowTokens(rowsOf(phrases)), left * digestShare * (1 - LATER_SHARE));

  const lacking = groups.flatMap((group) => group.lacking).filter((line) => !isNewInWindow(line, windowStart));
  const updates = possibleUpdates(ledger);
  const fitting = within(byWorth(lacking, updates), left - kept).sort(byOrder);
  const afterDigest = new Set(digested.flatMap((group) => group.lacking));
  // An unfolded line that is older than a folded one, as after an edit, must not pass for the latest news.
  const latestFolded = ledger.lines.findLast(({ folded, mark }) => folded && !mark)?.order ?? -1;
  const isLater = (line: LedgerLine) => (line.folded ? afterDigest.has(line) : line.order > latestFolded);
  // Nothing is sent unless whatever may have changed it follows.
  const following = new Set(fitting.filter(isLater).map(({ text }) => text));
  const mayBeSent = (line: LedgerLine) =>
    (updates.get(line) ?? []).every((update) => following.has(update.text) || isNewInWindow(update, windowStart));
  const lines = fitting.filter((line) => (isLater(line) && !line.folded) || mayBeSent(line));
  const [later, settled] = [lines.filter(isLater), lines.filter((line) => !isLater(line))];

  const rows = [
    ...trimmed(rowsOf(phrases.filter(({ from }) => from.every(mayBeSent))), left - tokensOf(lines)),
    ...rowsOf(settled.map((line) => ({ ...line, statement: withoutSubject(line), from: [line] }))),
  ];
  return { standing: [...ownItems, ...rows.map(rowItem)], later: later.map(itemFor) };
}

/**
 * The writer's rules come first, then the unfolded lines that may have changed an older one. The other unfolded lines
 * take turns with the folded, of which those that tell of a change or bind the future lead. Each kind goes newest first.
 */
function byWorth(lines: readonly LedgerLine[], updates: Updates): LedgerLine[] {
  const newest = [...new Map(lines.toSorted(byOrder).map((line) => [line.text, line])).values()]
    .sort(byOrder)
    .reverse();
  const worth = (line: LedgerLine) => Number(line.replaces.length > 0 || isStanding(line) || line.kind === 'time');
  const rules = newest.filter((line) => line.folded && isRule(line));
  const folded = newest.filter((line) => line.folded && !isRule(line)).sort((a, b) => worth(b) - worth(a));
  const updating = new Set([...updates.values()].flat());
  const changes = newest.filter((line) => updating.has(line));
  const unfolded = newest.filter((line) => !line.folded && !updating.has(line));
  return [...rules, ...changes, ...newest.flatMap((_, at) => [unfolded[at] ?? [], folded[at] ?? []].flat())];
}

/** It bears on every turn, whatever its age, and no word of a turn will recall it. */
const isRule = ({ kind }: Fact) => kind === 'rule';

function within(lines: readonly LedgerLine[], room: number): LedgerLine[] {
  let left = room;
  return lines.filter(({ tokens }) => {
    left -= tokens;
    return left >= 0;
  });
}

/** A row names its subject once, unless it opens a longer one, as in "Odo and Ilse" or "Odo Bell". */
function withoutSubject({ subject, statement }: Fact): string {
  const rest = statement.slice(subject.length + 1);
  return statement.startsWith(`${subject} `) && !/^(?:and |\p{Lu})/u.test(rest) ? rest : statement;
}

function rowsOf(told: readonly Told[]): Told[][] {
  const rows = new Map<string, Told[]>([[subjectKey({ subject: STORY_SUBJECT }), []]]);
  for (const each of told) {
    const key = subjectKey(each);
    if (!rows.get(key)?.push(each)) rows.set(key, [each]);
  }
  return [...rows.values()].filter((row) => row.length > 0);
}

const rowText = (row: readonly Told[]) => `${row[0]?.subject}: ${row.map(({ statement }) => statement).join('; ')}\n`;
const rowTokens = (rows: readonly Told[][]) => rows.reduce((sum, row) => sum + countTokens(rowText(row)), 0);

/** A digest puts what matters first in each row, so rows lose their ends, each in proportion to its length. */
function trimmed(rows: Told[][], room: number): Told[][] {
  const ends = rows.flatMap((row, number) =>
    row.map((_, at) => ({
      row,
      depth:
        (at + number / rows.length) / (row.length + 2) - Number(row.slice(at).some(({ from }) => from.some(isRule))),
    })),
  );
  let excess = rowTokens(rows) - room;
  for (const { row } of ends.sort((a, b) => b.depth - a.depth)) {
    if (excess <= 0) break;
    excess -= rowTokens([row]);
    row.pop();
    if (row.length > 0) excess += rowTokens([row]);
  }
  return rows.filter((row) => row.length > 0);
}

export function claimFor(text: string, lines: readonly LedgerLine[]): Claim {
  const { spans } = sourcesOfLines(lines);
  return { text, kind: spans.length > 0 ? 'summary' : 'edited', sources: sourcesOf(spans) };
}

function itemFor(line: LedgerLine): Item {
  return { claims: [claimFor(line.mark ? line.text : briefly(line), [line])], kind: 'model' };
}

function rowItem(row: readonly Told[]): Item {
  const claims = row.map(({ statement, from }) => claimFor(statement, from));
  return { label: `${row[0]?.subject}: `, claims, separator: '; ', kind: 'model' };
}
