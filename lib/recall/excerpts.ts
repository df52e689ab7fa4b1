import { withAntecedents } from '../story/actors';
import type { Passage } from '../story/passage';
import { quote, type Statement, speakerOf, statementsOf } from '../story/statements';
import { termsIn } from '../story/terms';
import type { Searchable, Vocabulary } from './keywords';

/** A few neighbouring sentences of one passage: what recall finds, and quotes whole. */
export interface Excerpt extends Searchable {
  readonly passage: Passage;
  readonly statements: readonly Statement[];
}

/** At most about seventy words. Shorter ones part a deed from its outcome, and longer ones are about several things. */
const CHARACTERS = 400;

/** A passage in excerpts of about equal length. Headings and break rows part them, and are in none. */
export function excerptsOf(passage: Passage, vocabulary: Vocabulary): Excerpt[] {
  const runs: Statement[][] = [[]];
  for (const statement of statementsOf(passage)) {
    if (statement.marker) runs.push([]);
    else runs.at(-1)?.push(statement);
  }
  return runs.flatMap(evenParts).map((statements) => ({
    passage,
    statements,
    vector: undefined,
    comparedWith: undefined,
    nearness: Number.NaN,
    text: quotesOf(passage, statements).join('\n'),
    terms: vocabulary.number(statements.flatMap(({ words }) => termsIn(words))),
  }));
}

function evenParts(run: readonly Statement[]): Statement[][] {
  const total = run.reduce((sum, { text }) => sum + text.length, 0);
  const parts = Array.from({ length: Math.ceil(total / CHARACTERS) }, (): Statement[] => []);
  let read = 0;
  for (const statement of run) {
    const middle = read + statement.text.length / 2;
    parts[Math.floor((middle * parts.length) / total)]?.push(statement);
    read += statement.text.length;
  }
  return parts.filter((part) => part.length > 0);
}

/** Consecutive statements of a passage as text. In a chat, each change of voice starts a new quotation. */
export function quotesOf(passage: Passage, statements: readonly Statement[]): string[] {
  const isChat = speakerOf(passage) !== '';
  const quotes: string[] = [];
  let first: Statement | undefined;
  for (const [at, statement] of statements.entries()) {
    first ??= statement;
    const next = statements[at + 1];
    if (next && !(isChat && next.speaker !== statement.speaker)) continue;
    quotes.push(quote(passage, first, statement));
    first = undefined;
  }
  return quotes;
}

/** The sentences of `previous` that say who the "he" or the speaker is with which an excerpt starts. */
export function leadIn({ passage, statements }: Excerpt, previous: Excerpt | undefined): Statement[] {
  // In a chat, the "she" that opens a message is its speaker.
  if (!previous || (previous.passage !== passage && speakerOf(passage))) return [];
  const earlier = previous.statements;
  const [, ...needed] = withAntecedents([...earlier, ...statements], earlier.length) ?? [];
  return needed.reverse().flatMap((at) => earlier[at] ?? []);
}
