/**
 * Keyword search usually cuts a story into chunks and returns the best of them whole, so most of its tokens go to
 * whatever happened to share a chunk with the answer. Recall scores single statements instead, by how near they stand
 * to the query's terms, and spends its tokens on the likeliest.
 */
import type { KeyedPassage } from '../story/passage';
import type { Line } from '../summarize/task';
import { findCandidates } from './candidates';
import { choose } from './choose';
import { Excerpts } from './excerpts';
import { readQuery } from './query';
import { TermStream } from './term-stream';

export interface RecallQuery {
  /** The writer's next turn, or the latest story text. */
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
  readonly #stream = new TermStream();

  /** Reads only the passages that it has not seen. */
  update(passages: readonly KeyedPassage[]): void {
    this.#stream.update(passages);
  }

  /** Excerpts in story order, which fit in `tokens` with a line to each. None if nothing bears on the query. */
  search({ query, before, tokens, known, summaries, aliases }: RecallQuery): Line[] {
    const read = readQuery(query, aliases);
    if (read.keys.length === 0 || tokens <= 0) return [];
    const found = this.#stream.find(read.keys, before, summaries);
    const excerpts = new Excerpts(found.entries, tokens, known);
    choose(findCandidates(read, found, tokens), read, excerpts);
    return excerpts.lines();
  }
}
