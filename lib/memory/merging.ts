import type { Order } from './nodes';
import type { Planner } from './planner';
import { fillGaps, reuseThenCut } from './reuse';
import { type Stretch, type TreeNode, tokensOf } from './tree';

/**
 * Sorts a row of summaries into groups of `size`, oldest first, keeping the groups that are already stored.
 * An edit or a range is a group of one, so no merge rewrites it. The newest nodes wait until their group is full.
 */
export function groupRow(planner: Planner, row: readonly TreeNode[], size: number, rule: string): TreeNode[][] {
  function cut({ from, to }: Stretch): Stretch[] {
    const groups: Stretch[] = [];
    for (let at = from; at + size <= to; at += size) groups.push({ from: at, to: at + size });
    const last = groups.at(-1);
    const rest = { from: last?.to ?? from, to };
    if (to === row.length || rest.from === to) return groups;
    if (last && to - rest.from === 1) last.to = to;
    else groups.push(rest);
    return groups;
  }

  const keys = row.map(({ key }) => key);
  const alone = row.flatMap((node, index) => (node.mark ? [{ from: index, to: index + 1 }] : []));
  const stored = planner.stored.get(rule);
  return fillGaps({ from: 0, to: row.length }, alone, (gap) => reuseThenCut(keys, gap, stored, cut)).map(
    ({ from, to }) => row.slice(from, to),
  );
}

export function mergeGroup(planner: Planner, group: TreeNode[], order: Order & { layer?: number }): TreeNode {
  const [only] = group;
  return only && group.length === 1 ? only : planner.nodes.merged(group, order);
}

export interface Merging extends Order {
  size: number;
  /** The tokens that the result must fit in. */
  limit: number;
  /** Once over the limit, every full group of the bottom row is merged, not only as many as it takes. */
  inBatches?: boolean;
  /** Every summary is taken to be `tokens` long, so which are merged does not depend on which were written first. */
  byCount?: boolean;
}

/** Merges the lowest layer first and its oldest group first, which keeps the tree shallow and the newest detailed. */
export function mergeToFit(planner: Planner, bottom: TreeNode[], merging: Merging): TreeNode[] {
  const byCount = (nodes: readonly TreeNode[]) =>
    nodes.reduce((sum, { mark, tokens }) => sum + (mark || tokens === 0 ? tokens : merging.tokens), 0);
  const weigh = merging.byCount ? byCount : scales(bottom);
  let excess = weigh(bottom) - merging.limit;
  let row = bottom;
  let newer: TreeNode[] = [];
  while (excess > 0) {
    const above: TreeNode[] = [];
    let taken = 0;
    for (const group of groupRow(planner, row, merging.size, merging.rule)) {
      if (excess <= 0 && !(merging.inBatches && row === bottom)) break;
      const parent = mergeGroup(planner, group, merging);
      excess += weigh([parent]) - weigh(group);
      above.push(parent);
      taken += group.length;
    }
    if (above.length === taken) break;
    newer = row.slice(taken).concat(newer);
    row = above;
  }

  // Under a rule of their own, so that a group merged early does not stand in the way of the full one.
  const early = { rule: `${merging.rule} early`, tokens: merging.tokens };
  const merge = (group: TreeNode[]) => planner.nodes.merged(group, early);
  return squeeze([...row, ...newer], merging.size, merge, (nodes) => weigh(nodes) <= merging.limit);
}

/** Sizes up nodes. One that is not written yet is taken to come out like the others, or waiting would cause merges. */
function scales(row: readonly TreeNode[]): (nodes: readonly TreeNode[]) => number {
  const written = row.filter(({ version }) => version);
  const usual = written.length > 0 ? tokensOf(written) / written.length : Number.POSITIVE_INFINITY;
  return (nodes) =>
    nodes.reduce((sum, node) => sum + (node.job && !node.lines ? Math.min(node.tokens, usual) : node.tokens), 0);
}

/** With no full group left, merges the neighbours that cover the least text. The writer's own stay as they are. */
export function squeeze(
  nodes: TreeNode[],
  size: number,
  merge: (group: TreeNode[]) => TreeNode,
  fits: (nodes: readonly TreeNode[]) => boolean,
): TreeNode[] {
  const row = [...nodes];
  while (!fits(row)) {
    let best: { at: number; count: number; extent: number } | undefined;
    row.forEach((node, at) => {
      const next = row[at + 1];
      if (!next || node.mark || next.mark) return;
      const extent = next.to - node.from;
      if (!best || extent < best.extent) best = { at, count: 2, extent };
    });
    if (!best) break;
    const layer = row[best.at + 1]?.layer;
    const joins = (node?: TreeNode) => node && !node.mark && node.layer === layer;
    while (best.count < size && joins(row[best.at + best.count])) best.count++;
    while (best.count < size && joins(row[best.at]) && joins(row[best.at - 1]))
      [best.at, best.count] = [best.at - 1, best.count + 1];
    row.splice(best.at, best.count, merge(row.slice(best.at, best.at + best.count)));
  }
  return row;
}
