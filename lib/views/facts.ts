import { isFactBlocked } from '../memory/blocked/filter';
import { factOf } from '../memory/ledger/last-word';
import type { Ledger, LedgerLine } from '../memory/ledger/line';
import { passageFinder } from '../memory/locate';
import type { FactMark } from '../memory/marks';
import type { PlanInput } from '../memory/tree';
import { FACT_FILTERS, type FactFilter, type FactsView, type FactsWanted, type FactView } from '../protocol/facts-view';
import { type FactKind, subjectKey } from '../summarize/fact';
import { wordPatterns } from './search';

const FIRST_FACTS = 4;
const MOST_REPLACED = 20;
const SUBJECT_KINDS = ['person', 'place', 'thing'] as const;

type Row = Pick<LedgerLine, 'id' | 'subject' | 'statement' | 'text' | 'kind' | 'passages' | 'facts' | 'replaces'> & {
  order: number;
  word?: FactMark;
  line?: LedgerLine;
};

interface Subject {
  key: string;
  kind?: FactKind;
  rows: Row[];
}

/** The ledger by subject: only the facts that are on show, and counts of the rest. */
export function factsView(
  { input, plan }: { input: PlanInput; plan: { ledger: Ledger } },
  wanted: FactsWanted,
): FactsView {
  const subjects = bySubject(rowsOf(input, plan.ledger));
  const patterns = wordPatterns(wanted.query);
  const matching = subjects.map((subject) => ({
    ...subject,
    rows: subject.rows.filter(({ text }) => patterns.every((pattern) => pattern.test(text))),
  }));
  const under = (filter: FactFilter) =>
    matching
      .map((subject) => ({ ...subject, rows: subject.rows.filter((row) => isUnder(filter, row, subject)) }))
      .filter(({ rows }) => rows.length > 0);
  const countOf = (filter: FactFilter) => under(filter).reduce((sum, { rows }) => sum + rows.length, 0);
  const found = under(wanted.filter);
  const unfolded = new Map(Object.entries(wanted.unfolded));
  return {
    isEmpty: subjects.length === 0,
    counts: Object.fromEntries(FACT_FILTERS.map((filter) => [filter, countOf(filter)])) as FactsView['counts'],
    total: found.length,
    subjects: found.slice(0, wanted.subjects).map(({ key, kind, rows }) => ({
      key,
      kind,
      name: rows.at(-1)?.subject ?? '',
      total: rows.length,
      facts: rows.slice(0, unfolded.get(key) ?? FIRST_FACTS).map((row) => factView(input, row)),
    })),
  };
}

function isUnder(filter: FactFilter, { kind, word }: Row, subject: Subject): boolean {
  if (filter === 'yours') return word !== undefined;
  return filter === 'all' || filter === subject.kind || filter === kind;
}

/** Newest first. A struck fact keeps its place, so that the strike can be undone where it was made. */
function rowsOf({ marks, passages }: PlanInput, { lines, replaced }: Ledger): Row[] {
  const words = new Map(marks.facts.map((mark) => [mark.id, mark]));
  const orders = new Map(replaced.map(({ id, order }) => [id, order]));
  const find = passageFinder(passages);
  const struck = marks.facts
    .filter((mark) => mark.struck)
    .map((word) => ({
      ...word,
      ...factOf(word),
      kind: factOf(word).kind,
      passages: word.sources.flatMap((anchor) => find(anchor) ?? []),
      order: Math.max(-1, ...word.facts.flatMap((id) => orders.get(id) ?? [])),
      replaces: [],
      word,
    }));
  const standing = lines.map((line) => ({ ...line, line, word: words.get(line.mark ?? '') }));
  return [...standing, ...struck].sort((a, b) => a.order - b.order).reverse();
}

function bySubject(rows: readonly Row[]): Subject[] {
  const keys = new Map<string, string>();
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = keys.get(row.subject) ?? subjectKey(row);
    keys.set(row.subject, key);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups]
    .map(([key, own]) => ({ key, kind: commonestKind(own), rows: own }))
    .sort((a, b) => b.rows.length - a.rows.length || (a.key < b.key ? -1 : 1));
}

function commonestKind(rows: readonly Row[]): FactKind | undefined {
  const times = (wanted: FactKind) => rows.filter(({ kind }) => kind === wanted).length;
  const [commonest] = SUBJECT_KINDS.filter((kind) => times(kind) > 0).sort((a, b) => times(b) - times(a));
  return commonest ?? (times('promise') > 0 ? 'person' : undefined);
}

function factView(input: PlanInput, row: Row): FactView {
  const { id, subject, statement, text, kind, passages, facts, word } = row;
  return {
    key: facts.at(-1) ?? id,
    ...{ subject, statement, text, kind, passages, facts },
    mark: word?.id,
    isBlocked: row.line !== undefined && isFactBlocked(input, row.line),
    state: word && stateOf(word),
    original: word?.original === text ? undefined : word?.original,
    replaced: historyOf(row).map((line) => ({ text: line.text, passages: line.passages })),
  };
}

function stateOf({ struck, original, text }: FactMark): FactView['state'] {
  if (struck) return 'struck';
  if (original === undefined) return 'added';
  return original === text ? 'pinned' : 'corrected';
}

function historyOf({ replaces, text }: Row): LedgerLine[] {
  const lines = new Set(replaces);
  for (const line of lines) for (const earlier of line.replaces) lines.add(earlier);
  return [...lines]
    .filter((line) => line.text !== text)
    .sort((a, b) => b.order - a.order)
    .slice(0, MOST_REPLACED);
}
