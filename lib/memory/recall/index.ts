import { type KeyedPassage, withSpeaker } from '../../story/passage';
import { termsOf } from '../../story/terms';
import { countTokens } from '../../story/tokens';
import type { Line } from '../../summarize/task';

export interface RecallQuery {
  query: string;
  /** Only passages before this one are recalled. */
  before: number;
  tokens: number;
  /** Text that the memory already holds, which is not repeated. */
  known: string;
  /** Extra search keys, each for the passage that it names, counted from the start of the story. */
  summaries: readonly Line[];
  /** Groups of names that stand for one character. */
  aliases: readonly (readonly string[])[];
}

export class RecallIndex {
  #passages: readonly KeyedPassage[] = [];

  update(passages: readonly KeyedPassage[]): void {
    this.#passages = passages;
  }

  search({ query, before, tokens }: RecallQuery): Line[] {
    const wanted = new Set(termsOf(query));
    const hits = this.#passages
      .slice(0, before)
      .map((source, passage) => ({
        line: { text: withSpeaker(source), passage },
        score: new Set(termsOf(source.text).filter((term) => wanted.has(term))).size,
      }))
      .filter((hit) => hit.score > 0)
      .sort((a, b) => b.score - a.score);
    const lines: Line[] = [];
    let left = tokens;
    for (const { line } of hits) {
      const cost = countTokens(line.text) + 1;
      if (cost > left) continue;
      lines.push(line);
      left -= cost;
    }
    return lines.sort((a, b) => a.passage - b.passage);
  }
}
