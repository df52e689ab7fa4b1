import { descendants, type Plan, type TreeNode } from './tree';

/**
 * The work below the given nodes, for the newest entry first: it covers the least, so it is finished soonest,
 * and it bears most on the next turn. A merge waits until nothing below it is left to write.
 */
export function collectJobs(now: readonly TreeNode[], ahead: readonly TreeNode[]): Pick<Plan, 'jobs' | 'progress'> {
  const roots = [...now.toReversed(), ...ahead.toReversed()];
  const nodes = descendants(roots, ({ kind }) => kind !== 'edited');
  const unsettled = new Set<TreeNode>();
  const blocked = new Set<TreeNode>();
  for (const node of nodes.toReversed()) {
    if (node.kind !== 'edited' && node.children.some((child) => unsettled.has(child))) blocked.add(node);
    if (node.job || node.previous !== undefined || blocked.has(node)) unsettled.add(node);
  }

  const counted = [
    ...new Map(
      nodes.filter((node) => node.job || node.version || node.failure).map((node) => [node.key, node]),
    ).values(),
  ];
  return {
    jobs: counted.flatMap((node) => (node.job && !blocked.has(node) ? [node.job()] : [])),
    progress: { done: counted.filter(({ job }) => !job).length, total: counted.length },
  };
}
