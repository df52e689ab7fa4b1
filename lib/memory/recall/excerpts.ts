import { footingOf, stepsToAntecedent } from '../../story/actors';
import { findTag } from '../../story/speech';
import { areNeighbours, quote, type Statement } from '../../story/statements';
import type { Line } from '../../summarize/task';
import { lineTokens } from '../wording';
import type { Place } from './candidates';
import type { Entry } from './term-stream';

const SHORTEST = 6;
const MOST_ANTECEDENTS = 2;

/** The statements chosen so far, each with what it needs to make sense, and the tokens left for more. */
export class Excerpts {
  /** By passage: the numbers of its chosen statements, in order, and the lines that they make. */
  readonly #chosen = new Map<number, { indexes: number[]; lines: Line[] }>();
  readonly #told = new Set<string>();

  constructor(
    private readonly entries: readonly Entry[],
    private left: number,
    private readonly known: string,
  ) {}

  get full(): boolean {
    return this.left < SHORTEST;
  }

  /** A quick test, which `add` repeats exactly. */
  mayFit({ text }: Statement): boolean {
    return text.length / 4 <= this.left && !this.#told.has(text);
  }

  /** Adds a statement with those that it leans on, if they fit and it says something new. */
  add(place: Place, mayDangle: boolean): boolean {
    const statement = this.#at(place);
    if (!statement || this.#isKnown(statement)) return false;
    const places = this.#withAntecedents(place, MOST_ANTECEDENTS);
    const root = this.#at(places.at(-1) ?? place);
    if (!mayDangle && root && !root.speaker && footingOf(root) === 'leans') return false;
    const changes = [...new Set(places.map(({ passage }) => passage))].map((passage) => {
      const old = this.#chosen.get(passage);
      const added = places.filter((other) => other.passage === passage).map(({ index }) => index);
      const indexes = [...new Set([...(old?.indexes ?? []), ...added])].sort((a, b) => a - b);
      const lines = this.#linesOf(passage, indexes);
      return { passage, indexes, lines, cost: costOf(lines) - costOf(old?.lines ?? []) };
    });
    const cost = changes.reduce((sum, change) => sum + change.cost, 0);
    if (cost > this.left) return false;
    this.left -= cost;
    for (const change of changes) this.#chosen.set(change.passage, change);
    this.#told.add(statement.text);
    return true;
  }

  lines(): Line[] {
    return [...this.#chosen].sort(([a], [b]) => a - b).flatMap(([, { lines }]) => lines);
  }

  #withAntecedents(place: Place, depth: number): Place[] {
    const statement = this.#at(place);
    if (!statement || (!statement.cue && footingOf(statement) !== 'leans')) return [place];
    const steps =
      statement.cue ||
      stepsToAntecedent(statement, (back) => {
        const earlier = this.#at(this.#back(place, back));
        // In a chat, the "she" of an action is the speaker unless this same message says otherwise.
        const isOwn = statement.opened === '*' || statement.text.startsWith('*');
        return earlier?.marker || (isOwn && back > place.index) ? undefined : earlier;
      });
    const antecedent = this.#back(place, steps ?? 0);
    if (!steps || depth === 0 || (!statement.cue && this.#isKnown(this.#at(antecedent)))) return [place];
    return [place, ...this.#withAntecedents(antecedent, depth - 1)];
  }

  /** A draft may have changed its first letter and its last mark, or dropped its speech tag. */
  #isKnown({ text }: Pick<Statement, 'text'> = { text: '' }): boolean {
    return this.known.includes(text.slice(1, (findTag(text)?.start ?? text.length) - 2));
  }

  #back(place: Place, steps: number): Place {
    let { passage } = place;
    let index = place.index - steps;
    while (index < 0 && passage > 0) index += this.entries[--passage]?.statements.length ?? 0;
    return { passage, index };
  }

  #at({ passage, index }: Place): Statement | undefined {
    return this.entries[passage]?.statements[index];
  }

  #linesOf(passage: number, indexes: readonly number[]): Line[] {
    const entry = this.entries[passage];
    const runs: { first: Statement; last: Statement }[] = [];
    for (const index of indexes) {
      const statement = entry?.statements[index];
      const run = runs.at(-1);
      if (!entry || !statement) continue;
      if (run && areNeighbours(entry.passage, run.last, statement)) run.last = statement;
      else runs.push({ first: statement, last: statement });
    }
    return entry ? runs.map(({ first, last }) => ({ text: quote(entry.passage, first, last), passage })) : [];
  }
}

function costOf(lines: readonly Line[]): number {
  return lines.reduce((sum, { text }) => sum + lineTokens(text), 0);
}
