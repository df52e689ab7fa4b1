import { lineTokens } from '../memory/wording';
import type { Passage } from '../story/passage';
import { quote } from '../story/statements';
import type { Line } from '../summarize/task';
import { type Excerpt, leadIn, quotesOf } from './excerpts';

/** Unbroken text from one place in the story. */
export interface Scene {
  /** How old it is. */
  label: string;
  lines: Line[];
}

/** The excerpts that may be recalled, in story order, with the number of each one's passage. */
export interface Past {
  excerpts: readonly Excerpt[];
  passages: readonly number[];
  /** Whether a passage holds a heading or a break row. */
  hasBreak(passage: number): boolean;
  /** How many passages the whole story has. */
  length: number;
}

/** Whether an excerpt runs on from the one before it. */
function runsOn({ passages, hasBreak }: Past, at: number): boolean {
  const [previous, own] = [passages[at - 1], passages[at]];
  return previous !== undefined && own !== undefined && own - previous <= 1 && !hasBreak(own);
}

/** The scenes that some excerpts make, oldest first. */
export function scenesOf(past: Past, chosen: readonly number[]): Scene[] {
  const runs: number[][] = [];
  for (const at of chosen.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.at(-1) === at - 1 && runsOn(past, at)) run.push(at);
    else runs.push([at]);
  }
  return runs.map((run) => sceneOf(past, run));
}

export function sceneTokens({ label, lines }: Scene): number {
  return lineTokens(label + lines.map(({ text }) => text).join('\n'));
}

function sceneOf(past: Past, run: readonly number[]): Scene {
  const { excerpts, passages } = past;
  const [first = 0] = run;
  const opening = excerpts[first] as Excerpt;
  const previous = runsOn(past, first) ? excerpts[first - 1] : undefined;
  const lines = previous
    ? leadIn(opening, previous).map((statement) => ({
        text: quote(previous.passage, statement),
        passage: passages[first - 1] ?? 0,
      }))
    : [];
  for (const passage of new Set(run.map((at) => passages[at] ?? 0))) {
    const own = run.flatMap((at) => (passages[at] === passage ? (excerpts[at] ?? []) : []));
    const statements = own.flatMap((excerpt) => excerpt.statements);
    if (own[0]) lines.push(...quotesOf(own[0].passage, statements).map((text) => ({ text, passage })));
  }
  return { label: ageLabel(past.length - (passages[first] ?? 0), opening.passage), lines };
}

/** Round figures cost fewer tokens, and do not change with every turn. */
function ageLabel(age: number, { speaker, by }: Passage): string {
  const unit = speaker || by ? 'message' : 'paragraph';
  const step = age < 20 ? 1 : 10 ** Math.max(1, `${age}`.length - 2);
  return `[${Math.round(age / step) * step} ${unit}${age === 1 ? '' : 's'} ago] `;
}
