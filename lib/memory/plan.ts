/**
 * A build system for summaries. Tying a summary to a position or an event needs special code for each of undo,
 * swipe, branch, rebuild and recovery. Here a summary is keyed by what it summarises, so all of those are the same
 * thing: plan again, find what is stored, and list what is missing.
 */

import { fitTimeline } from './fit';
import { collectJobs } from './jobs';
import { layOut } from './ledger/lay-out';
import { planLedger } from './ledger/ledger';
import type { LedgerLine } from './ledger/line';
import { withoutOutdated } from './ledger/outdated';
import { ownPartOf } from './ledger/sharing';
import { unplacedEdits } from './marked';
import { Memo } from './memo';
import { methodRule } from './methods';
import { noteTexts } from './notes';
import { Planner } from './planner';
import { isWorthSending, listPlotPoints } from './plot-points';
import { itemText } from './render';
import { factsSection, laterFactsSection } from './sections/facts';
import { lastScene, lastSceneSection } from './sections/last-scene';
import { notesSection } from './sections/notes';
import { plotPointsSection } from './sections/plot-points';
import { timelineSection } from './sections/timeline';
import { roomForWaitingNotes } from './sections/waiting-notes';
import { DIGEST_SHARE, type Shares } from './shares';
import { contains, descendants, overlap, type Plan, type PlanInput, type TreeNode, tokensOf } from './tree';
import { headingTokens, sectionTokens, withLabel } from './wording';

export { Memo };

export function plan(input: PlanInput, memo = new Memo()): Plan {
  const { settings, marks, capacity, trimmed } = input;
  const method = methodRule(settings);
  const planner = new Planner(input, method, memo);
  const { budget, start } = planner.window;

  const notes = noteTexts(marks);
  const { shares } = planner;
  const timelineTokens = (share: number, beside: number) =>
    Math.max(budget * Math.min(0.5, share), Math.min(budget * share, budget - beside)) - headingTokens(timelineSection);
  const arranged = method.arrange(planner, timelineTokens(shares.timeline, sectionTokens(notesSection, notes)));
  const nodes = uncondense(planner, arranged.timeline);
  const summarising = collectJobs(nodes, uncondense(planner, arranged.ahead ?? []));

  const factsHeadings = headingTokens(factsSection) + headingTokens(laterFactsSection);
  const wanted = {
    room: budget * (1 - shares.timeline - shares.recall) - factsHeadings,
    digestTokens: budget * DIGEST_SHARE,
    // A job that asks first may never be agreed to.
    isReading: summarising.jobs.some(({ layer, asksFirst }) => layer === 1 && !asksFirst),
  };
  const planned = planLedger(planner, arranged.spans ?? planner.leaves, wanted, memo);
  const { ledger } = planned;

  const plotPoints = listPlotPoints(planner, nodes);
  const corrections = unplacedEdits(planner.marked, nodes, method.isChain);
  const points = plotPoints.filter((point) => isWorthSending(point, input, { timeline: nodes, ledger }));
  const beside =
    roomForWaitingNotes(marks, budget) +
    sectionTokens(lastSceneSection, lastScene(input, budget).map(itemText)) +
    sectionTokens(notesSection, [...notes, ...corrections.map(({ text }) => text)]) +
    sectionTokens(
      plotPointsSection,
      points.map(({ text }) => text),
    );
  const forRecall = Math.max(0, budget - beside) * shares.recall;
  const factsTokens = (lines: readonly LedgerLine[]) => (lines.length > 0 ? tokensOf(lines) + factsHeadings : 0);
  const forOwnFacts = factsTokens(ledger.lines.filter(({ mark }) => mark));
  const usual = timelineTokens(shares.timeline, beside + forOwnFacts);
  const most = timelineTokens(1, beside + forOwnFacts);
  const spare = timelineTokens(1, beside) - factsTokens(ledger.lines) - forRecall;
  const tokens = Math.max(usual, Math.min(most, detailTokens(nodes, shares, { usual, spare })));
  const fitted = fitTimeline(planner, nodes, tokens, method.stretchesDrafts ?? false);
  const timeline = method.yieldsRoom ? fitted.map((entry) => withoutOutdated(entry, ledger)) : fitted;

  const replaced = capacity?.omits && !settings.keepCovered ? (arranged.replaces ?? 0) : 0;
  const windowStart = Math.max(start, replaced);
  const told = timeline.flatMap((entry) => (entry.text ? withLabel(entry, entry.text) : []));
  const free = budget - sectionTokens(timelineSection, told) - beside - factsHeadings;
  const { done, total } = summarising.progress;
  return {
    timeline,
    ledger,
    facts: () =>
      layOut(planned, Math.floor(Math.max(free - forRecall, free / 2, Math.min(free, forOwnFacts))), windowStart, memo),
    keys: () => new Set([...descendants(timeline).map(({ key }) => key), ...planned.keys]),
    ownPartOf: (summary) => ownPartOf(summary, planned.facts),
    jobs: method.isPaused?.(settings) ? [] : [...summarising.jobs, ...planned.jobs],
    progress: { done, total: total + (arranged.queued ?? 0) + planned.jobs.length },
    dropped: arranged.dropped ?? 0,
    covered: nodes.at(-1)?.to ?? 0,
    windowStart,
    recallEnd: Math.max(planner.window.usualStart, replaced),
    omit: Math.max(0, replaced - trimmed),
    budget,
    plotPoints,
    corrections,
    linesOf: (node) => planner.nodes.linesOf(node),
  };
}

/**
 * The room in which the timeline may go beyond its `usual` share. What the writer edited or asked to see in detail
 * comes before facts and recall. The other summaries have only what those can `spare`.
 */
function detailTokens(nodes: readonly TreeNode[], shares: Shares, room: { usual: number; spare: number }): number {
  const sizeOf = (some: readonly TreeNode[]) => tokensOf(some) + some.length;
  const curated = nodes.filter(({ opened, mark }) => opened || mark);
  if (!shares.leansOnFacts) return curated.length > 0 ? sizeOf(nodes) : 0;
  const written = sizeOf(nodes.filter(({ lines, opened }) => lines ?? opened));
  return Math.min(written, Math.max(room.spare, room.usual + sizeOf(curated)));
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
