import { USUAL_SPAN } from '../../summarize/portion';
import type { Planner } from '../planner';
import type { TreeNode } from '../tree';
import { cutBySize } from './cut-by-size';

/**
 * A buffer assumes that the site sends its text word for word. Where the site sends less, drafts cover the rest:
 * one for each node that has begun to leave the window, reaching into the window by at most a span.
 */
export function coverWithDrafts(planner: Planner, buffered: readonly TreeNode[]): TreeNode[] {
  const { outline, nodes, window } = planner;
  return buffered
    .filter(({ from }) => from < window.start)
    .map((node) => {
      if (node.lines) return { ...node, job: undefined };
      const spans = cutBySize(outline, node, { ...USUAL_SPAN, windowStart: window.start });
      const drafts = spans.filter(({ from }) => from < window.start).map((span) => nodes.draft(span, node.tokens));
      const draft = (drafts.length === 1 && drafts[0]) || nodes.joined(drafts, node.tokens);
      return { ...draft, layer: 1, chapters: node.chapters };
    });
}
