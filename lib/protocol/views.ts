import type { EngineFault } from '../engines/engine';
import type { SentLine } from '../memory/blocked/action';
import type { BudgetLimit } from '../memory/budget';
import type { MarkKind, Marks } from '../memory/marks';
import type { ReceiptItem } from '../memory/receipt';
import type { SectionName } from '../memory/sections';
import type { Settings } from '../memory/settings';
import type { PlotPoint, TreeNode } from '../memory/tree';
import type { LeftOut } from '../story/cleaning';
import type { Passage } from '../story/passage';
import type { ReadingResult } from '../summarize/reading-test';
import type { Line } from '../summarize/task';
import type { Notice, Status } from './status';

// Passages are counted from 0 over the whole story, trimmed ones included, and `to` is excluded.

export interface TabView {
  /** Absent where no adapter is running. */
  site?: SiteView;
  story?: StoryView;
  /** Why the adapter has no story, if it is because the page cannot be read. */
  unreadable?: string;
  /** The story has outgrown its prompt, and the writer has not said whether it is to have a model. */
  asksForModel?: boolean;
}

export interface SiteView {
  id: string;
  name: string;
  origin: string;
  /** The adapter has been tried on the real app, not only on a stand-in. */
  confirmed: boolean;
  /** The site's own field that memory is written to, if any, and whether the writer has agreed. */
  field?: { name: string; allowed: boolean; inPrivate: boolean };
}

export interface StoryView {
  id: string;
  title: string;
  /** A site's origin, `file` or `sample`. */
  origin: string;
  /** The settings in force. */
  settings: Settings;
  status: Status;
  notices: Notice[];
  coverage: Coverage;
  progress: Progress;
  /** The memory as it would be sent now. */
  tokens: { budget: number; limitedBy?: BudgetLimit; used: number; sections: { name: SectionName; tokens: number }[] };
}

/** In passages. `verbatim`, `model`, `edited`, `draft` and `dropped` add up to `passages`. */
export interface Coverage {
  passages: number;
  verbatim: number;
  model: number;
  edited: number;
  draft: number;
  dropped: number;
  trimmed: number;
  turns: number;
  storyTokens: number;
}

export interface Progress {
  done: number;
  total: number;
  paused: boolean;
  running: number;
  /** Absent until a job has been timed. */
  secondsLeft?: number;
  /** When this run of work began, and about how many tokens the model has read in it. */
  since?: number;
  tokensRead: number;
}

export interface SettingsView {
  /** What differs from the built-in defaults for every story. */
  global: Partial<Settings>;
  /** What differs from those for this one. */
  story: Partial<Settings>;
  resolved: Settings;
}

export interface Receipt {
  text: string;
  /** `lines` are an item's facts or sentences. `blocked` are those of them that were sent, and have since been called untrue. */
  items: (ReceiptItem & { lines: SentLine[]; blocked: string[] })[];
  tokens: number;
  budget: number;
  at: number;
  /** For what was sent: whether the adapter saw it go out. */
  delivered?: boolean;
}

/** A run of passages on the story map. The runs are in order and cover the whole story. */
export interface MapRun {
  from: number;
  to: number;
  state: 'verbatim' | 'model' | 'edited' | 'draft' | 'changed' | 'failed' | 'dropped';
  /** 0 for word for word. */
  layer: number;
  /** The site no longer has this text. */
  trimmed: boolean;
  /** The timeline node that covers it. */
  key?: string;
}

export interface NodeView extends Omit<TreeNode, 'lines' | 'children' | 'version' | 'job'> {
  text: string;
  /** Its sentences, each with the passage of the story that best supports it. */
  lines: Line[];
  /** With none, opening it shows source text: ask for `passages`. */
  children: number;
  model?: string;
  /** A model is yet to write it, or to write it again. */
  pending: boolean;
  /** All that models have written for it, oldest first. */
  versions: { at: number; model: string; text: string; current: boolean }[];
}

export interface TimelineView {
  nodes: NodeView[];
  /** The writer's edits that are sent beside the timeline. */
  corrections: NodeView[];
  plotPoints: PlotPoint[];
  /** The writer's own whose passage has changed. They are kept, but not sent. */
  strandedPoints: Marks['plotPoints'];
  notes: Marks['notes'];
  map: MapRun[];
  /** The stretches that the writer uncondensed. */
  opened: { from: number; to: number }[];
}

/** Its text is what memory reads. */
export interface PassageView extends Passage {
  index: number;
  /** `mark` is the id of the writer's mark, on a part that they brought back. */
  leftOut: (LeftOut & { mark?: string })[];
}

export interface LeftOutView {
  /** Each with the number of passages that it takes something out of. */
  patterns: { id: string; text: string; passages: number }[];
  /** How many passages have something left out, and the first of them. */
  total: number;
  passages: PassageView[];
}

/** Of each kind. */
export const MOST_HITS = 50;

export interface SearchHit {
  in: 'fact' | 'summary' | 'passage';
  from: number;
  to: number;
  /** The matches with a little around them; `matches` are their places in `excerpt`. */
  excerpt: string;
  matches: [start: number, end: number][];
  /** The keys of the nodes to open to reach it, from the timeline down. Empty for text in the window. */
  path: string[];
}

export interface RebuildPreview {
  reuse: number;
  redo: number;
  /** The writer's edits, which are never redone. */
  edits: number;
  /** About how much the model will read. */
  tokens: number;
}

/** A mark that was removed or replaced. The action `recover-mark` takes its id. */
export interface FormerView {
  id: string;
  kind: Exclude<MarkKind, 'opened'>;
  text: string;
  lostAt: number;
  replaced: boolean;
}

export interface BackupView {
  id: number;
  at: number;
  reason: 'rebuild' | 'reset' | 'restore';
  summaries: number;
  edits: number;
}

export interface LibraryItem {
  id: string;
  title: string;
  origin: string;
  passages: number;
  /** About what it takes on disk, with its summaries. */
  bytes: number;
  updatedAt: number;
  /** It is open in a tab now. */
  open: boolean;
}

export type ReadingView =
  | { state: 'untested' }
  | { state: 'testing'; model: string; asked: number; total: number }
  | { state: 'fault'; fault: EngineFault; detail: string; gaveUp: boolean }
  | { state: 'tested'; model: string; result: ReadingResult; usedAnyway: boolean };

/** A model that the open site could lend us, and what agreeing to it would cost. */
export interface SiteModelView {
  /** The value for the `model` setting. */
  model: string;
  name: string;
  provider: string;
  testTokens: number;
  backlogTokens: number;
  hundredTurnTokens: number;
  /** It is whatever model the chat is using. */
  current: boolean;
  chosen: boolean;
  agreed: boolean;
}

export type ImportResult = { kind: 'story'; story: string } | { kind: 'backup'; stories: number; summaries: number };

export type { ExportFormat } from '../exports';

export interface ExportedFile {
  name: string;
  type: string;
  text: string;
}
