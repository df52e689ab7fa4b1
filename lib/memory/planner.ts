import { locator } from './locate';
import { editedNode, type Marked, outermost, placeMarks } from './marked';
import type { Memo } from './memo';
import { reusable } from './methods/shaping';
import { Nodes, type Order } from './nodes';
import { Outline } from './outline';
import { fillGaps, indexSummaries, reuseThenCut, type SummaryIndex } from './reuse';
import type { Settings } from './settings';
import { type Shares, sharesOf } from './shares';
import type { PlanInput, Stretch, TreeNode } from './tree';
import { measureWindow, type Window } from './window';

/** A span as a method cuts it. An open one is still growing, so it stays a draft for now. */
export interface Span extends Stretch {
  open?: boolean;
}

/** A method: the rule for cutting spans and for merging their summaries. */
export interface MethodRule {
  /** Cuts text that no stored summary covers. */
  cut(outline: Outline, gap: Stretch, window?: Window): Span[];
  /** Where its spans must begin, if anywhere. */
  boundaries?(outline: Outline): readonly number[];
  /** The part of the budget that the timeline may take while recall is on. */
  share(settings: Settings): number;
  /** It leaves the room to us: the budget follows the prompt, and the timeline gives way to facts and recall. */
  yieldsRoom?: boolean;
  /** Drafts grow to fill the timeline's share, having no size of their own. */
  stretchesDrafts?: boolean;
  /** It covers only what has left the window, so it sends nothing while the whole story fits. */
  followsWindow?: boolean;
  /** Each summary is written from the one before and takes its place, rather than condensing those below it. */
  isChain?: boolean;
  /** The turning points that a model finds become plot points. */
  findsPlotPoints?: boolean;
  /** A plot point is sent near the latest turns even when the timeline tells it too. */
  repeatsPlotPoints?: boolean;
  /** The writer has stopped its summarising. */
  isPaused?(settings: Settings): boolean;
  arrange(planner: Planner, tokens: number): Arrangement;
}

export interface Arrangement {
  timeline: TreeNode[];
  /** What the timeline will soon need, to be written ahead of time. */
  ahead?: TreeNode[];
  /** The spans whose facts count, if it does not make them with `Planner.row`. */
  spans?: TreeNode[];
  /** The site may leave out the passages before this one. */
  replaces?: number;
  dropped?: number;
  /** Summaries that have no node yet, because each needs the text of the one before. */
  queued?: number;
}

/** All that a method works with while it arranges one plan. */
export class Planner {
  readonly settings: Settings;
  readonly outline: Outline;
  readonly window: Window;
  readonly nodes: Nodes;
  readonly stored: SummaryIndex;
  readonly locate: ReturnType<typeof locator>;
  readonly marked: Marked[];
  readonly shares: Shares;
  readonly #leaves: TreeNode[] = [];

  constructor(
    readonly input: PlanInput,
    readonly method: MethodRule,
    memo: Memo,
  ) {
    this.settings = input.settings;
    this.outline = new Outline(input.passages, input.settings);
    this.window = measureWindow(input, method);
    this.shares = sharesOf(input, method, this.window.budget);
    this.nodes = new Nodes(input, this.outline, memo);
    this.stored = indexSummaries(reusable(input));
    this.locate = locator(input.passages);
    const boundaries = () => [...(method.boundaries?.(this.outline) ?? []), this.outline.length];
    this.marked = placeMarks(input.marks, this.locate, boundaries);
  }

  /** The spans of a stretch: those stored under `rule` where they still stand, and the method's own cuts between. */
  spans(within: Stretch, rule: string): Span[] {
    const cut = (gap: Stretch) => this.method.cut(this.outline, gap, this.window);
    return reuseThenCut(this.outline.hashes, within, this.stored.get(rule), cut);
  }

  /** The bottom row of the tree. The writer's edits and ranges stand in it whole, over the spans that they cover. */
  row(leaves: (within: Stretch) => TreeNode[], within = this.whole, marks = this.marked): TreeNode[] {
    const fixed = outermost(marks, within).map((marked) => {
      const { mark } = marked;
      const others = marks.slice(marks.indexOf(marked) + 1);
      const children = this.row(leaves, marked, others);
      const { chapters } = this.nodes.joined(children, 0);
      if ('text' in mark) {
        return {
          ...editedNode(marked, mark, children.length > 1 ? children : (children[0]?.children ?? [])),
          chapters,
        };
      }
      const merged = this.nodes.merged(children, { rule: 'range', tokens: mark.tokens, prompt: mark.prompt });
      return { ...merged, tokens: Math.min(merged.tokens, mark.tokens), mark: mark.id };
    });
    return fillGaps(within, fixed, (gap) => {
      const found = leaves(gap);
      for (const leaf of found) this.#leaves.push(leaf);
      return found;
    });
  }

  /** Every span of the bottom row in story order, those under the writer's edits and in the window too. */
  get leaves(): TreeNode[] {
    return this.#leaves.toSorted((a, b) => a.from - b.from);
  }

  leaf(span: Span, order: Order): TreeNode {
    return span.open ? this.nodes.draft(span, order.tokens) : this.nodes.span(span, order);
  }

  get whole(): Stretch {
    return { from: 0, to: this.outline.length };
  }
}
