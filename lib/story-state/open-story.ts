import { modelName } from '../engines/model-id';
import type { Capacity } from '../memory/capacity';
import { compose, latestTurn } from '../memory/compose';
import { type Followed, follow } from '../memory/follow';
import { type Memory, NO_MEMORY } from '../memory/memory';
import { plan } from '../memory/plan';
import { resolveSettings, type Settings } from '../memory/settings';
import { lastTry, type Summary } from '../memory/summary';
import type { Job, Plan, PlanInput } from '../memory/tree';
import type { Work } from '../scheduler/scheduler';
import type { Preferences, ReceiptRecord } from '../store/records';
import type { Store } from '../store/store';
import { type StoryFields, samePassages } from '../store/stories';
import { findShared } from '../store/summaries';
import type { KeyedPassage } from '../story/passage';
import { styleOf } from '../summarize/prompts';
import type { Outcome } from '../summarize/task';
import { DraftCache } from './draft-cache';
import { Recaller } from './recaller';
import { Saver } from './saver';

/** All that a story is, apart from its summaries. */
export interface StoryState extends StoryFields, Followed {}

/** What an open story needs of the library. */
export interface Home {
  readonly globalSettings: Partial<Settings>;
  readonly overrule: Partial<Settings>;
  readonly preferences: Pick<Preferences, 'spans'>;
  changed(story: OpenStory): void;
  /** Runs `work` once every write before it has ended. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}

/** A story in memory, with all that makes its next plan and its next send cheap. */
export class OpenStory implements Work {
  readonly saver: Saver;
  readonly recaller = new Recaller(() => ({ passages: this.state.passages, edits: this.state.marks.cast }));
  /** The pages that show it. */
  readonly pages = new Set<object>();
  receipts: ReceiptRecord[] = [];
  /** When the writer last had it in front of them; 0 if it was only opened to finish its jobs. */
  attendedAt = 0;
  /** One of our own pages has asked about it since its site last showed it. */
  inDashboard = false;
  /** Jobs wait while other stories' summaries are being looked through. */
  gathering = 0;

  #state: StoryState;
  #summaries: ReadonlyMap<string, Summary>;
  #input?: PlanInput & { global: Partial<Settings> };
  #planned?: { input: PlanInput; plan: Plan };
  #composed?: { plan: Plan; query?: string; result: Memory };

  constructor(
    readonly store: Store,
    state: StoryState,
    summaries: readonly Summary[],
    readonly home: Home,
    readonly memo = new DraftCache(),
  ) {
    this.#state = state;
    this.#summaries = new Map(summaries.map((summary) => [summary.key, summary]));
    this.saver = new Saver(this);
  }

  get state(): StoryState {
    return this.#state;
  }

  get id(): string {
    return this.#state.id;
  }

  get origin(): string {
    return this.#state.origin;
  }

  get isShown(): boolean {
    return this.pages.size > 0 || this.inDashboard;
  }

  get settings(): Settings {
    return this.input.settings;
  }

  get style(): string {
    return this.input.style;
  }

  get input(): PlanInput {
    const global = this.home.globalSettings;
    if (this.#input?.global !== global) {
      const { passages, trimmed, marks, capacity } = this.#state;
      const settings = resolveSettings(global, this.#state.settings, this.home.overrule);
      const style = styleOf(modelName(settings.model), settings);
      const span = this.home.preferences.spans[settings.model];
      this.#input = { passages, trimmed, marks, capacity, settings, style, span, summaries: this.#summaries, global };
    }
    return this.#input;
  }

  get plan(): Plan {
    const { input } = this;
    if (this.#planned?.input !== input) {
      this.#planned = { input, plan: plan(input, this.memo) };
      if (this.memo.hasNew) this.saver.saveDraftsSoon();
    }
    return this.#planned.plan;
  }

  /** The plan that it would have, were these things otherwise. */
  planWith(otherwise: Partial<PlanInput>): Plan {
    return plan({ ...this.input, ...otherwise }, this.memo);
  }

  compose(query?: string): Memory {
    const { input, plan, settings } = this;
    if (!settings.enabled) return NO_MEMORY;
    if (this.#composed?.plan === plan && this.#composed.query === query) return this.#composed.result;
    const recalls = settings.recall && plan.windowStart > 0;
    const result = compose(input, plan, recalls ? this.recaller.for(query ?? latestTurn(input.passages)) : undefined);
    if (!recalls || this.recaller.isWarm) this.#composed = { plan, query, result };
    return result;
  }

  /** Readies all that the next send needs. */
  async warm(): Promise<void> {
    if (this.settings.enabled && this.plan.windowStart > 0 && this.settings.recall) await this.recaller.warm();
  }

  /** Whether the story stands as a page shows it. Another tab may have taken it further. */
  reads(seen: readonly KeyedPassage[], partial = false): boolean {
    const { passages, trimmed } = this.#state;
    return samePassages(passages.slice(partial ? Math.max(trimmed, passages.length - seen.length) : trimmed), seen);
  }

  /** Follows what a site or a file shows now. */
  see(seen: readonly KeyedPassage[], shown: { title: string; capacity?: Capacity; partial?: boolean }): void {
    const { title, capacity, partial } = shown;
    const known = this.#state;
    const isSameText = this.reads(seen, partial);
    if (isSameText && title === known.title && JSON.stringify(capacity) === JSON.stringify(known.capacity)) return;
    const text = isSameText
      ? {}
      : { cut: undefined, ...follow(known, seen, this.settings, { partial }), updatedAt: Date.now() };
    this.#become({ ...known, ...text, title, capacity });
    this.saver.saveSoon();
  }

  /** A change that the writer made. It resolves once it is saved. */
  change(changes: Partial<StoryState>): Promise<void> {
    this.#become({ ...this.#state, ...changes, updatedAt: Date.now() });
    return this.saver.save({ withText: changes.passages !== undefined });
  }

  /** Takes on what the store now holds, with no need to save it. */
  reload(state: StoryState, summaries: readonly Summary[]): void {
    this.#become(state);
    this.take(summaries);
  }

  take(summaries: readonly Summary[], without: readonly string[] = []): void {
    const all = new Map(this.#summaries);
    for (const summary of summaries) all.set(summary.key, summary);
    for (const key of without) all.delete(key);
    this.#summaries = all;
    this.#become(this.#state);
  }

  jobs(): readonly Job[] {
    return this.settings.enabled ? this.plan.jobs : [];
  }

  get holdsBack(): boolean {
    return this.gathering > 0 || this.saver.diskFull;
  }

  cast() {
    return this.recaller.cast();
  }

  async reuse({ key }: Job): Promise<boolean> {
    const known = lastTry(this.#summaries.get(key));
    const news = (await findShared(this.store, this.origin, key)).find((shared) => lastTry(shared) > known);
    if (news) await this.saver.keep([news]);
    return news !== undefined;
  }

  record({ key, layer, rule, parts }: Job, outcome: Outcome, by: { model: string; style: string }): Promise<void> {
    const old = this.#summaries.get(key);
    const { redo, rebuild } = this.#state.marks;
    // Were the clock behind the request for this job, the plan would ask for it for ever.
    const at = Math.max(Date.now(), lastTry(old) + 1, redo[key] ?? 0, rebuild?.since ?? 0);
    const summary = { key, layer, rule, parts, versions: old?.versions ?? [] };
    return this.saver.keep([
      'rejected' in outcome
        ? { ...summary, failure: { at, reason: outcome.rejected, style: by.style } }
        : { ...summary, versions: [...summary.versions, { at, ...outcome, ...by }] },
    ]);
  }

  #become(state: StoryState): void {
    this.#state = state;
    this.#input = undefined;
    this.home.changed(this);
  }
}
