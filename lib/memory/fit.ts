import { countTokens } from '../story/tokens';
import { joinLines } from '../summarize/task';
import { squeeze } from './merging';
import type { Planner } from './planner';
import { type Entry, type TreeNode, tokensOf } from './tree';
import { lineTokens, withLabel } from './wording';

/** The least that can hold a sentence. */
const LEAST_TOKENS = 16;
const LEAST_DRAFT_TOKENS = 40;

/**
 * Gives each node its text, within `tokens` in all. Models ignore length limits and a method's rule knows no budget,
 * so this is where the budget is kept: drafts give way first, then what a model wrote, and the writer's edits last.
 */
export function fitTimeline(planner: Planner, timeline: TreeNode[], tokens: number, stretchDrafts: boolean): Entry[] {
  const { nodes, outline } = planner;
  const frames = (row: readonly TreeNode[]) => row.reduce((sum, node) => sum + lineTokens(withLabel(node, '')), 0);
  const fits = (row: readonly TreeNode[]) => frames(row) + row.length * LEAST_TOKENS <= tokens;
  const join = (group: TreeNode[]) => nodes.joined(group, tokensOf(group));
  const squeezed = squeeze(timeline, 4, join, fits);
  const row = fits(squeezed) || squeezed.length < 2 ? squeezed : [join(squeezed)];

  const sizes = new Map(row.map((node) => [node, Math.min(node.tokens, LEAST_TOKENS)]));
  let left = Math.floor(tokens) - frames(row) - [...sizes.values()].reduce((sum, size) => sum + size, 0);
  function grant(kind: TreeNode['kind'], wish: (node: TreeNode) => number): void {
    const wishes = row.map((node) => (node.kind === kind ? Math.max(0, wish(node) - (sizes.get(node) ?? 0)) : 0));
    const share = Math.min(1, Math.max(0, left) / (wishes.reduce((sum, each) => sum + each, 0) || 1));
    row.forEach((node, index) => {
      const more = Math.floor((wishes[index] ?? 0) * share);
      sizes.set(node, (sizes.get(node) ?? 0) + more);
      left -= more;
    });
  }
  // A range that the writer condensed has a limit of its own.
  const stretches = ({ mark }: TreeNode) => stretchDrafts && !mark;
  grant('edited', (node) => node.tokens);
  grant('draft', (node) => Math.min(node.tokens, LEAST_DRAFT_TOKENS));
  grant('model', (node) => node.tokens);
  // Older entries cover more text and get more room, but less than in proportion: recent events matter most.
  const weight = (node: TreeNode) => Math.sqrt(outline.tokens(node));
  grant('draft', (node) => (stretches(node) && node.tokens > 0 ? tokens * weight(node) : node.tokens));

  // Sentences seldom fill a size exactly, so what one entry leaves goes to the next.
  let spare = left;
  return row.map((node) => {
    const size = (sizes.get(node) ?? 0) + spare;
    const room =
      stretches(node) || node.kind === 'edited' || (node.lines && !node.mark) ? size : Math.min(size, node.tokens);
    const lines = room > 0 ? nodes.shortened(node, room) : [];
    const text = joinLines(lines);
    spare = size - countTokens(text);
    return { ...node, lines, text, tokens: countTokens(text) };
  });
}
