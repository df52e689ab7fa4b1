import type { Passage } from '../story/passage';

/** One sentence of a summary, with the passage that best supports it, counted from the start of what it covers. */
export interface Line {
  text: string;
  passage: number;
}

/** One summary to write, in about `tokens` tokens. */
export type Task =
  | { kind: 'span'; passages: readonly Passage[]; tokens: number }
  /** `prompt` is the writer's own, for a range condensed by hand. */
  | { kind: 'merge'; summaries: readonly (readonly Line[])[]; tokens: number; prompt?: string }
  /** `passages[0]` is passage number `offset` of what the new summary covers; `previous` covers all before it. */
  | { kind: 'roll'; previous: readonly Line[]; passages: readonly Passage[]; offset: number; tokens: number };

/** What the model wrote and the checks let through, or why nothing was kept. */
export type Outcome = { lines: Line[]; turningPoint?: Line } | { rejected: string };

export function joinLines(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join(' ');
}
