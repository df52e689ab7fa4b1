import { editedNode } from '../marked';
import type { MethodRule, Planner } from '../planner';
import { storedFrom } from '../reuse';
import type { Version } from '../summary';
import type { Job, Stretch, TreeNode } from '../tree';
import { cutBySize } from './cut-by-size';

const RULE = 'rolling';

/** One summary, rewritten with each span that leaves the window. Every step is kept, so a deletion only steps back. */
export const rolling: MethodRule = {
  cut(outline, gap, window) {
    const tokens = outline.settings.rollingBuffer;
    return cutBySize(outline, gap, { tokens, most: tokens, windowStart: window?.start });
  },
  share: () => 0.8,
  followsWindow: true,
  isChain: true,
  isPaused: ({ rollingPaused }) => rollingPaused,

  arrange(planner) {
    const { nodes, outline, settings, window } = planner;
    let edited: TreeNode | undefined;
    const earlier: TreeNode[] = [];
    for (const { place, edit } of rewrites(planner)) {
      const under = storedSteps(planner, edited, place.to);
      earlier.push(...under);
      const below = under.at(-1) ?? edited;
      edited = editedNode(place, edit, below ? [below] : []);
    }

    const steps = storedSteps(planner, edited, outline.length);
    const last = steps.at(-1) ?? edited;
    const unwritten = rolling.cut(outline, { from: last?.to ?? 0, to: outline.length }, window);
    const spans = steps.map(({ to }, index) => ({ from: (steps[index - 1] ?? edited)?.to ?? 0, to })).concat(unwritten);
    const summary = steps.findLast(({ lines }, index) => lines && (spans[index]?.from ?? 0) < window.start) ?? edited;

    const uncovered = spans.filter(({ from }) => from >= (summary?.to ?? 0) && from < window.start);
    const drafts = uncovered.map((span) => nodes.draft(span, settings.rollingTokens));
    const cover = drafts.length > 1 ? [{ ...nodes.joined(drafts, settings.rollingTokens), layer: 1 }] : drafts;

    // Each step reads the one before, so only the first that is missing can be a job yet.
    const horizon = window.startAfter(settings.rollingBuffer);
    const due = unwritten.filter(({ from, open }) => !open && from < horizon);
    const ahead = nextStep(planner, last, due) ?? last;
    return {
      timeline: summary ? [summary, ...cover] : cover,
      ahead: ahead ? [ahead] : [],
      spans: earlier.concat(steps),
      queued: Math.max(0, due.length - 1),
    };
  },
};

function roll({ nodes, settings }: Planner, previous: TreeNode | undefined, span: Stretch): TreeNode {
  const order = { rule: RULE, tokens: settings.rollingTokens };
  return previous ? nodes.rolled(previous, span, order) : nodes.span(span, order);
}

/** The step for the first of these spans. Its job leads on to the next, so that catching up needs no plan for each. */
function nextStep(planner: Planner, previous: TreeNode | undefined, spans: readonly Stretch[], at = 0) {
  const span = spans[at];
  const step = span && roll(planner, previous, span);
  const job = step?.job;
  if (!job) return step;
  const following = (version: Version): Job | undefined =>
    nextStep(planner, { ...step, version, lines: version.lines }, spans, at + 1)?.job?.();
  return { ...step, job: () => ({ ...job(), following }) };
}

/** The steps after `start` that need no call. A stored span is of use only if it was written on the same summary. */
function storedSteps(planner: Planner, start: TreeNode | undefined, to: number): TreeNode[] {
  const { outline, stored, window } = planner;
  const steps: TreeNode[] = [];
  for (let previous = start; ; previous = steps.at(-1)) {
    const rest = { from: previous?.to ?? 0, to };
    const found = storedFrom(outline.hashes, rest, stored.get(RULE)).sort((a, b) => a.written - b.written);
    let step = found.map((span) => roll(planner, previous, span)).find(({ lines, failure }) => lines ?? failure);
    if (!step && !previous) {
      // The first step is a plain span: another method may have written it, or it may hold nothing to summarise.
      const fresh = rolling.cut(outline, rest, window).slice(0, 1);
      step = fresh.map((span) => roll(planner, previous, span)).find(({ job, lines }) => lines ?? !job);
    }
    if (!step) return steps;
    steps.push(step);
  }
}

/** The writer's edits of the story so far, shortest first. The summary goes on from the last of them. */
function rewrites({ marked, outline, settings, window }: Planner) {
  const edits = marked.flatMap(({ mark, ...place }) => {
    const isFromStart =
      place.from <= place.lost[0] && outline.tokens({ from: 0, to: place.from }) < settings.rollingBuffer;
    return 'text' in mark && isFromStart && window.start > 0 ? { place: { ...place, from: 0 }, edit: mark } : [];
  });
  return edits.sort((a, b) => a.place.to - b.place.to || a.edit.at - b.edit.at);
}
