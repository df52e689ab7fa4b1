import { editedNode } from '../marked';
import type { Edit } from '../marks';
import type { MethodRule, Planner, Span } from '../planner';
import type { TreeNode } from '../tree';
import { cutBySize } from './cut-by-size';

const RULE = 'rolling';

/** One summary, rewritten with each span that leaves the window. Every step is kept, so a deletion only steps back. */
export const rolling: MethodRule = {
  cut: (outline, gap, windowStart) =>
    cutBySize(outline, gap, { tokens: outline.settings.rollingBuffer, atMost: true, windowStart }),
  share: () => 0.8,

  arrange(planner) {
    const { nodes, outline, settings, window } = planner;
    const order = { rule: RULE, tokens: settings.rollingTokens };
    const roll = (previous: TreeNode | undefined, span: Span) =>
      previous ? nodes.rolled(previous, span, order) : nodes.span(span, order);

    let summary: TreeNode | undefined;
    const spansUpTo = (to: number) => planner.spans({ from: summary?.to ?? 0, to }, RULE);
    for (const { place, edit } of rewrites(planner)) {
      const written = spansUpTo(place.to).reduce(roll, summary);
      summary = editedNode(place, edit, written ? [written] : []);
    }

    // Each step needs the one before, so only the first that is missing is work to do.
    const spans = spansUpTo(outline.length);
    const horizon = window.startAfter(settings.rollingBuffer);
    let step = summary;
    let next: TreeNode | undefined;
    for (const span of spans) {
      if (span.open || span.from >= horizon) break;
      step = roll(step, span);
      next ??= step.job && step;
      if (!step.lines && step.job) break;
      if (step.lines && span.from < window.start) summary = step;
    }

    const uncovered = spans.filter(({ from }) => from >= (summary?.to ?? 0) && from < window.start);
    const drafts = uncovered.map((span) => nodes.draft(span, order.tokens));
    const cover = drafts.length > 1 ? [{ ...nodes.joined(drafts, order.tokens), layer: 1 }] : drafts;
    const waiting = spans.filter((span) => next && !span.open && span.from >= next.to && span.from < horizon).length;
    return {
      timeline: summary ? [summary, ...cover] : cover,
      ahead: next ? [next] : [],
      queued: waiting,
      paused: settings.rollingPaused,
    };
  },
};

/** The writer's edits of the story so far, shortest first. The summary goes on from the last of them. */
function rewrites({ marked, outline, settings, window }: Planner) {
  const fromStart = marked.filter(
    ({ from, lost }) => from <= lost[0] && outline.tokens({ from: 0, to: from }) < settings.rollingBuffer,
  );
  const edits = fromStart.flatMap(({ mark, ...place }): { place: typeof place; edit: Edit }[] =>
    'text' in mark && window.start > 0 ? [{ place: { ...place, from: 0 }, edit: mark }] : [],
  );
  return edits.sort((a, b) => a.place.to - b.place.to || a.edit.at - b.edit.at);
}
