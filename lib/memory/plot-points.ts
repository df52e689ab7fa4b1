import { joinLines } from '../summarize/task';
import { methodRule } from './methods';
import type { Planner } from './planner';
import { descendants, type PlanInput, type PlotPoint, type TreeNode } from './tree';
import { finishedTurns } from './turns';

/** The newest turning points, one for each slot, newest first. One whose passage is gone goes with it. */
export function listPlotPoints(
  { input, settings, outline, method }: Planner,
  timeline: readonly TreeNode[],
): PlotPoint[] {
  const { plotPoints, dismissedPoints } = input.marks;
  // What lies under an edit is what the writer corrected.
  const nodes = method.findsPlotPoints ? descendants(timeline, ({ kind }) => kind !== 'edited') : [];
  const found = nodes.flatMap(({ version, from, children }) => {
    const point = children.length === 0 ? version?.turningPoint : undefined;
    return point && !dismissedPoints.includes(point.text) ? [{ text: point.text, passage: from + point.passage }] : [];
  });
  const marked = plotPoints.map(({ id, text, passage }) => ({ id, text, passage: outline.hashes.indexOf(passage) }));
  return [...found, ...marked.filter(({ passage }) => passage >= 0)]
    .reverse()
    .sort((a, b) => b.passage - a.passage)
    .slice(0, settings.plotPointSlots.length);
}

/** Unless the method repeats it on purpose, the tokens for a point that the timeline tells are better spent on recall. */
export function isWorthSending(point: PlotPoint, { settings }: PlanInput, timeline: readonly TreeNode[]): boolean {
  if (methodRule(settings).repeatsPlotPoints) return true;
  return !timeline.some(({ lines = [] }) => joinLines(lines).includes(point.text));
}

/** For each slot, how many passages from the end its point goes: before the newest `slot` turns. */
export function slotDepths(input: PlanInput): number[] {
  const { starts, end } = finishedTurns(input);
  const placeOf = (slot: number) => (slot === 0 ? end : (starts.at(-slot) ?? 0));
  return input.settings.plotPointSlots.map((slot) => input.passages.length - placeOf(slot));
}
