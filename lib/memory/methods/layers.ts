import { countBelow } from '../../story/sorted';
import { groupRow, mergeGroup } from '../merging';
import { splitAt } from '../outline';
import type { MethodRule, Planner, Span } from '../planner';
import { staysDraft, type TreeNode } from '../tree';
import { finishedTurns } from '../turns';
import { coverWithDrafts } from './cover';
import { mergeFactor } from './layer-counts';

/** Snippets of a few turns each behind the verbatim turns. A layer that overflows merges its oldest into the next. */
export const layers: MethodRule = {
  cut(outline, gap) {
    const { turnFactor } = outline.settings;
    const turns = splitAt(outline.turns, gap);
    const spans: Span[] = [];
    for (let at = 0; at < turns.length; at += turnFactor) {
      const run = turns.slice(at, at + turnFactor);
      const open = run.length < turnFactor && gap.to === outline.length;
      spans.push({ from: run[0]?.from ?? gap.from, to: run.at(-1)?.to ?? gap.to, open });
    }
    return spans;
  },
  boundaries: (outline) => outline.turns,
  share: () => 0.8,
  findsPlotPoints: true,
  repeatsPlotPoints: true,

  arrange(planner) {
    const { outline, settings, input } = planner;
    const order = { rule: `layers ${settings.turnFactor}`, tokens: settings.snippetTokens };
    const row = planner.row((within) => planner.spans(within, order.rule).map((span) => planner.leaf(span, order)));

    const { starts, end } = finishedTurns(input);
    const isWaiting = (node: TreeNode) =>
      node.to > input.trimmed &&
      (starts.length - countBelow(starts, node.from) <= settings.verbatimTurns ||
        node.to > end ||
        (node.to === outline.length && staysDraft(node)));
    const firstWaiting = row.findIndex(isWaiting);
    const due = firstWaiting < 0 ? row : row.slice(0, firstWaiting);

    let rising = due;
    let lower: TreeNode[] = [];
    for (let layer = 1; layer < settings.maxLayers; layer++) {
      const { above, left } = overflow(planner, rising, layer);
      rising = above;
      lower = left.concat(lower);
    }
    const { top, dropped } = fillTop(planner, rising);
    const cover = coverWithDrafts(planner, row.slice(due.length));
    return { timeline: [...top, ...lower, ...cover], replaces: due.at(-1)?.to, dropped };
  },
};

function overflow(planner: Planner, row: TreeNode[], layer: number) {
  const { settings } = planner;
  const order = { rule: `layers merge ${mergeFactor(settings)}`, tokens: settings.snippetTokens, layer: layer + 1 };
  const above: TreeNode[] = [];
  let taken = 0;
  for (const group of groupRow(planner, row, mergeFactor(settings), order.rule)) {
    const belongsHigher = (group[0]?.layer ?? 0) > layer && group[0]?.kind === 'edited';
    if (row.length - taken <= settings.snippetsPerLayer && !belongsHigher) break;
    above.push(mergeGroup(planner, group, order));
    taken += group.length;
  }
  return { above, left: row.slice(taken) };
}

/** The top layer has none above it, so its oldest merge in place, or are dropped if the writer chose that. */
function fillTop(planner: Planner, row: TreeNode[]): { top: TreeNode[]; dropped?: number } {
  const { settings } = planner;
  const excess = row.length - settings.snippetsPerLayer;
  if (settings.topLayer === 'drop') {
    const gone = new Set(row.filter(({ mark }) => !mark).slice(0, Math.max(0, excess)));
    return { top: row.filter((node) => !gone.has(node)), dropped: [...gone].at(-1)?.to };
  }

  const order = { rule: 'layers top', tokens: settings.snippetTokens, layer: settings.maxLayers };
  const top: TreeNode[] = [];
  let oldest: TreeNode[] = [];
  let left = excess;
  for (const node of row) {
    if (node.mark || left <= 0) {
      top.push(...oldest, node);
      oldest = [];
    } else if (oldest.push(node) === mergeFactor(settings)) {
      left -= oldest.length - 1;
      oldest = [planner.nodes.merged(oldest, order)];
    }
  }
  return { top: [...top, ...oldest] };
}
