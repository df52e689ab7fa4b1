/**
 * A build system for summaries. Tying a summary to a position or an event needs special code for each of undo,
 * swipe, branch, rebuild and recovery. Here a summary is keyed by what it summarises, so all of those are the same
 * thing: plan again, find what is stored, and list what is missing.
 */
import { fitTimeline } from './fit';
import { collectJobs } from './jobs';
import { unplacedEdits } from './marked';
import { Memo } from './memo';
import { methodRule } from './methods';
import { noteTexts } from './notes';
import { Planner } from './planner';
import { isWorthSending, listPlotPoints } from './plot-points';
import { notesSection } from './sections/notes';
import { plotPointsSection } from './sections/plot-points';
import { timelineSection } from './sections/timeline';
import { contains, descendants, overlap, type Plan, type PlanInput, type TreeNode } from './tree';
import { headingTokens, sectionTokens } from './wording';

export { Memo };

export function plan(input: PlanInput, memo = new Memo()): Plan {
  const { settings, marks, capacity, trimmed } = input;
  const method = methodRule(settings);
  const planner = new Planner(input, method, memo);
  const { budget, start } = planner.window;

  const notes = noteTexts(marks);
  const timelineTokens = (share: number, beside: number) =>
    Math.max(budget / 2, Math.min(budget * share, budget - beside)) - headingTokens(timelineSection);
  const share = settings.recall ? method.share(settings) : 1;
  const arranged = method.arrange(planner, timelineTokens(share, sectionTokens(notesSection, notes)));
  const nodes = uncondense(planner, arranged.timeline);

  const plotPoints = listPlotPoints(planner, nodes);
  const corrections = unplacedEdits(planner.marked, nodes, method.isChain);
  const points = plotPoints.filter((point) => isWorthSending(point, input, nodes)).map(({ text }) => text);
  const beside =
    sectionTokens(notesSection, [...notes, ...corrections.map(({ text }) => text)]) +
    sectionTokens(plotPointsSection, points);
  // What the writer asked to see in detail comes before recall.
  const isCurated = nodes.some(({ opened, mark }) => opened || mark);
  const written = nodes.reduce((sum, node) => sum + node.tokens + 1, 0);
  const tokens = Math.max(timelineTokens(share, beside), isCurated ? Math.min(written, timelineTokens(1, beside)) : 0);

  const { jobs, progress } = collectJobs(nodes, uncondense(planner, arranged.ahead ?? []));
  const replaced = capacity?.omits && !settings.keepCovered ? (arranged.replaces ?? 0) : 0;
  return {
    timeline: fitTimeline(planner, nodes, tokens, method.stretchesDrafts ?? false),
    jobs: method.isPaused?.(settings) ? [] : jobs,
    progress: { ...progress, total: progress.total + (arranged.queued ?? 0) },
    dropped: arranged.dropped ?? 0,
    covered: nodes.at(-1)?.to ?? 0,
    windowStart: Math.max(start, replaced),
    recallEnd: Math.max(planner.window.usualStart, replaced),
    omit: Math.max(0, replaced - trimmed),
    budget,
    plotPoints,
    corrections,
    linesOf: (node) => planner.nodes.linesOf(node),
  };
}

/** Opens merged summaries only after the method has arranged them, so that opening one never causes other merges. */
function uncondense({ input, locate, method }: Planner, timeline: TreeNode[]): TreeNode[] {
  const opened = input.marks.opened.flatMap(({ passages, near, layer }) => {
    const place = locate(passages, near);
    return place ? [{ ...place, layer }] : [];
  });
  if (opened.length === 0 || method.isChain) return timeline;

  const isOpen = (node: TreeNode) =>
    node.kind !== 'edited' &&
    node.children.length > 0 &&
    opened.some(
      (mark) => contains(node, mark) || (overlap(node, mark) && !contains(mark, node) && node.layer >= mark.layer),
    );
  return descendants(timeline, isOpen)
    .filter((node) => !isOpen(node))
    .map((node) => (opened.some((mark) => overlap(node, mark)) ? { ...node, opened: true } : node));
}
