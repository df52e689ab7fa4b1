import type { Fact, SpanFact } from './fact';

/** One sentence of a summary, with the passage that best supports it, counted from the start of what it covers. */
export interface Line {
  text: string;
  passage: number;
}

/** One change that a fold makes to the ledger. It names span facts by id, and stands or falls with them alone. */
export interface Change {
  /** Those in the lines that it takes away. The last is the latest. */
  facts: string[];
  /** Those in the line that replaced them; for a join, in any other line that it took words from. */
  by: string[];
  /** What replaced them is the earlier line, which says the same. */
  isRepeat?: boolean;
  /** The line that a join puts in their place. */
  line?: Fact;
}

/** One clipped phrase of a digest, with the ids of the ledger lines that best support it. */
export interface Phrase extends Pick<Fact, 'subject' | 'statement'> {
  lines: string[];
}

/** What the model wrote and the checks let through. Each kind of job fills its own part. */
export interface Written {
  lines: Line[];
  /** One of `lines`. */
  turningPoint?: Line;
  /** Absent if they were not asked for. */
  facts?: SpanFact[];
  changes?: Change[];
  phrases?: Phrase[];
}

export type Outcome = Written | { rejected: string };

export function joinLines(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join(' ');
}
