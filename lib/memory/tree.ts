import type { KeyedPassage } from '../story/passage';
import type { SpanSize } from '../summarize/portion';
import type { Task } from '../summarize/summarize';
import type { Line } from '../summarize/task';
import type { Capacity } from './capacity';
import type { SentFacts } from './ledger/lay-out';
import type { Ledger } from './ledger/line';
import type { Marks } from './marks';
import type { Settings } from './settings';
import type { Summaries, Summary, Version } from './summary';

export interface PlanInput {
  /** The whole story, beginning with what was trimmed from the site. */
  passages: readonly KeyedPassage[];
  /** How many passages at the start the site no longer has. */
  trimmed: number;
  settings: Settings;
  marks: Marks;
  summaries: Summaries;
  /** Absent for a file. */
  capacity?: Capacity;
  /** The fingerprint that a summary written now would get; empty with no model. */
  style: string;
  /** The size of span that suits the model on this device, if it has been timed. */
  span?: SpanSize;
}

/** The passages from `from` up to, but not including, `to`. */
export interface Stretch {
  from: number;
  to: number;
}

/** One summary in the tree. */
export interface TreeNode extends Stretch {
  key: string;
  layer: number;
  kind: 'draft' | 'model' | 'edited';
  /** What the model or the writer wrote. A draft has none until it is picked: see `Plan.linesOf`. */
  lines?: readonly Line[];
  /** Its size in tokens, or the size that it will be written to. */
  tokens: number;
  children: TreeNode[];
  /** The first and last chapter that it covers, under Chapters. */
  chapters?: [number, number];
  version?: Version;
  /** Written with another model, prompt or narration than today's. */
  outdated?: boolean;
  /** Why the checks rejected what the model wrote. */
  failure?: string;
  /** Its source has changed: since the writer's edit, or since `previous` was written for this chapter. */
  changed?: boolean;
  previous?: string;
  /** The id of the edit or the range that it comes from. */
  mark?: string;
  /** It is in the timeline because the writer uncondensed the summary above it. */
  opened?: boolean;
  /** The work that would write it, if any is wanted. */
  job?: () => Job;
}

/** A node of the timeline, with the text that is handed over for it. */
export interface Entry extends TreeNode {
  lines: readonly Line[];
  text: string;
}

export interface Job extends Stretch {
  key: string;
  layer: number;
  rule: string;
  parts: string[];
  task: Task;
  /** It redoes work that the writer did not ask to have redone, so on a paid model it waits for their agreement. */
  asksFirst?: boolean;
  /** In a chain, the job that can run once this one has been written so. */
  following?(written: Version): Job | undefined;
}

export interface PlotPoint {
  /** The id of the writer's mark; absent when a model found it. */
  id?: string;
  text: string;
  passage: number;
}

export interface Plan {
  timeline: Entry[];
  /** The same object for as long as the facts stay as they are. */
  ledger: Ledger;
  /** What is sent of the ledger. */
  facts(): SentFacts;
  /** The key of every stored summary, fold and digest that the memory is made from. */
  keys(): Set<string>;
  /** Another story's record that this plan uses, less whatever it tells of text that this story lacks. */
  ownPartOf(summary: Summary): Summary;
  /** The jobs that can run now, the most useful first. Plan again after each: it may unlock a merge. */
  jobs: Job[];
  /** Summaries that a model has written or failed at, and all that it will have. */
  progress: { done: number; total: number };
  /** The timeline covers the passages from `dropped` up to `covered`. `dropped` is 0 unless a top layer is capped. */
  dropped: number;
  covered: number;
  /** The site sends the passages from here on word for word. */
  windowStart: number;
  /** Recall keeps to the passages before this one, since the site most often sends those after it. */
  recallEnd: number;
  /** How many of the site's own passages, from its first, it is asked to leave out. */
  omit: number;
  /** The tokens that the whole memory may take. */
  budget: number;
  /** Newest first, at most one for each slot. */
  plotPoints: PlotPoint[];
  /** The writer's edits that are sent beside the timeline, because the method has no place for them in it. */
  corrections: Entry[];
  /** The sentences of any node in the tree, picking its draft if need be. */
  linesOf(node: TreeNode): readonly Line[];
}

/** Nothing is written for it, and no model has tried or is asked to, as for a span that is still growing. */
export function staysDraft({ lines, job, failure }: TreeNode): boolean {
  return !lines && !job && !failure;
}

export function overlap(a: Stretch, b: Stretch): boolean {
  return a.from < b.to && b.from < a.to;
}

export function contains(outer: Stretch, inner: Stretch): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** The nodes and all below them, parents first and in story order. A chain can be thousands deep, so no recursion. */
export function descendants(nodes: readonly TreeNode[], enters: (node: TreeNode) => boolean = () => true): TreeNode[] {
  const found: TreeNode[] = [];
  const waiting = nodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    found.push(node);
    if (enters(node)) waiting.push(...node.children.toReversed());
  }
  return found;
}

export function tokensOf(items: readonly { tokens: number }[]): number {
  return items.reduce((sum, item) => sum + item.tokens, 0);
}
