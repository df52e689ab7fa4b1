import { lineTokens } from '../memory/wording';
import { referenceOf, stepsToAntecedent } from '../story/actors';
import { findTag } from '../story/speech';
import { areNeighbours, quote, type Statement } from '../story/statements';
import type { Line } from '../summarize/task';
import type { StatementRef } from './candidates';
import type { Entry } from './term-stream';

const SHORTEST = 6;
const MOST_ANTECEDENTS = 2;

/** The statements chosen so far, each with what it needs to make sense, and the tokens left for more. */
export class Excerpts {
  /** By passage: the numbers of its chosen statements. */
  readonly #chosen = new Map<number, Set<number>>();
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
  add(place: StatementRef, mayDangle: boolean): boolean {
    const statement = this.#at(place);
    if (!statement || this.#isKnown(statement)) return false;
    const places = this.#withAntecedents(place, MOST_ANTECEDENTS);
    const root = this.#at(places.at(-1) ?? place);
    if (!mayDangle && root && !root.speaker && referenceOf(root) === 'leans') return false;
    const added = places.filter(({ passage, index }) => !this.#chosen.get(passage)?.has(index));
    const cost = added.reduce((sum, other) => sum + this.#take(other), 0);
    if (cost > this.left) {
      for (const { passage, index } of added) this.#chosen.get(passage)?.delete(index);
      return false;
    }
    this.left -= cost;
    this.#told.add(statement.text);
    return added.length > 0;
  }

  lines(): Line[] {
    return [...this.#chosen]
      .sort(([a], [b]) => a - b)
      .flatMap(([passage, indexes]) =>
        [...indexes]
          .filter((index) => !this.#joins(passage, index - 1))
          .sort((a, b) => a - b)
          .map((first) => ({ text: this.#quote(passage, ...this.#runAround(passage, first)), passage })),
      );
  }

  /** Returns what it adds to the cost, which is less when it joins the statements beside it. */
  #take({ passage, index }: StatementRef): number {
    this.#chosen.set(passage, (this.#chosen.get(passage) ?? new Set<number>()).add(index));
    const [first, last] = this.#runAround(passage, index);
    const costOf = (from: number, to: number) => (from > to ? 0 : lineTokens(this.#quote(passage, from, to)));
    return costOf(first, last) - costOf(first, index - 1) - costOf(index + 1, last);
  }

  /** The first and last of the chosen statements that make one excerpt with this one. */
  #runAround(passage: number, index: number): [number, number] {
    let first = index;
    let last = index;
    while (this.#joins(passage, first - 1)) first--;
    while (this.#joins(passage, last)) last++;
    return [first, last];
  }

  /** Whether a statement and the next are both chosen, and can be quoted as one. */
  #joins(passage: number, index: number): boolean {
    const chosen = this.#chosen.get(passage);
    const entry = this.entries[passage];
    if (!entry || !chosen?.has(index) || !chosen.has(index + 1)) return false;
    const [own, next] = entry.statements.slice(index, index + 2);
    return own !== undefined && next !== undefined && areNeighbours(entry.passage, own, next);
  }

  #quote(passage: number, from: number, to: number): string {
    const entry = this.entries[passage];
    const first = entry?.statements[from];
    return entry && first ? quote(entry.passage, first, entry.statements[to]) : '';
  }

  #withAntecedents(place: StatementRef, depth: number): StatementRef[] {
    const statement = this.#at(place);
    if (!statement || (!statement.cue && referenceOf(statement) !== 'leans')) return [place];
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

  #back(place: StatementRef, steps: number): StatementRef {
    let { passage } = place;
    let index = place.index - steps;
    while (index < 0 && passage > 0) index += this.entries[--passage]?.statements.length ?? 0;
    return { passage, index };
  }

  #at({ passage, index }: StatementRef): Statement | undefined {
    return this.entries[passage]?.statements[index];
  }
}
