import { joinLines } from '../summarize/task';
import type { Ledger } from './ledger/line';
import { methodRule } from './methods';
import type { Planner } from './planner';
import { descendants, type PlanInput, type PlotPoint, type TreeNode } from './tree';
import { finishedTurns } from './turns';

/**
 * The turning points, newest first: all of the writer's, and the newest that were found in the slots that are left. One
 * whose passage is gone goes with it.
 */
export function listPlotPoints(
  { input, settings, locate, method }: Planner,
  timeline: readonly TreeNode[],
): PlotPoint[] {
  const { plotPoints, dismissedPoints } = input.marks;
  const marked = plotPoints.flatMap(({ id, text, passage, near }) => {
    const place = locate([passage], near);
    return place ? [{ id, text, passage: place.from }] : [];
  });
  const unwanted = new Set([...dismissedPoints, ...marked].map(({ text }) => text));
  // What lies under an edit is what the writer corrected.
  const nodes = method.findsPlotPoints ? descendants(timeline, ({ kind }) => kind !== 'edited') : [];
  const found = nodes.flatMap(({ version, from, children }) => {
    const point = children.length === 0 ? version?.turningPoint : undefined;
    return point && !unwanted.has(point.text) ? [{ text: point.text, passage: from + point.passage }] : [];
  });
  const free = Math.max(0, settings.plotPointSlots.length - marked.length);
  return newestFirst([...newestFirst(found).slice(0, free), ...marked]);
}

const newestFirst = (points: PlotPoint[]) => points.toReversed().sort((a, b) => b.passage - a.passage);

/**
 * Unless the method repeats it on purpose, the tokens for a point that the timeline tells are better spent on recall.
 * So are those for a found point once there are facts, which also say whether it still holds.
 */
export function isWorthSending(
  point: PlotPoint,
  { settings }: PlanInput,
  { timeline, ledger }: { timeline: readonly TreeNode[]; ledger: Ledger },
): boolean {
  if (methodRule(settings).repeatsPlotPoints) return true;
  if (!point.id && ledger.lines.some(({ mark }) => !mark)) return false;
  return !timeline.some(({ lines = [] }) => joinLines(lines).includes(point.text));
}

/** For each slot, how many passages from the end its point goes: before the newest `slot` turns. */
export function slotDepths(input: PlanInput): number[] {
  const { starts, end } = finishedTurns(input);
  const placeOf = (slot: number) => (slot === 0 ? end : (starts.at(-slot) ?? 0));
  return input.settings.plotPointSlots.map((slot) => input.passages.length - placeOf(slot));
}
