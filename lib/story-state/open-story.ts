import type { Embed } from '../embeddings/vector';
import type { Memory } from '../memory/memory';
import type { Settings } from '../memory/settings';
import { type Author, lastTry, type Summary } from '../memory/summary';
import type { Job, Plan, PlanInput } from '../memory/tree';
import type { Lock } from '../platform/lock';
import type { Work } from '../scheduler/scheduler';
import type { DraftsRecord } from '../store/records';
import type { Store } from '../store/store';
import { findShared } from '../store/summaries';
import type { Outcome } from '../summarize/task';
import { cleanAhead } from './clean-ahead';
import { DraftCache } from './draft-cache';
import { reduce, type StoryEvent } from './events';
import { JobsLeft } from './jobs-left';
import { withOutcome } from './outcome';
import { Recaller } from './recaller';
import { Saver } from './saver';
import { Snapshot } from './snapshot';
import type { StoryState } from './state';
import { StoryVectors } from './story-vectors';

interface Options {
  store: Store;
  /** Held for each write to the store. */
  lock: Lock;
  /** The embedding model. Without it, recall goes by keywords alone. */
  embed?: Embed;
  /** Resolves once no site is generating. */
  calm(): Promise<void>;
  onChange(): void;
  /** What the store holds of it besides its state. Absent for a story that is not saved yet. */
  saved?: { drafts?: DraftsRecord['drafts'] };
}

/** The one owner of a story's state. It takes events; input, plan and memory are derived, and saving follows. */
export class OpenStory implements Work {
  readonly store: Store;
  readonly drafts: DraftCache;
  readonly recaller: Recaller;
  readonly #saver: Saver;
  readonly #onChange: () => void;
  #state: StoryState;
  #snapshot?: Snapshot;
  #jobsLeft?: JobsLeft;
  #revisions = { story: 0, summaries: 0 };
  #holds = 0;

  constructor(state: StoryState, { store, lock, embed, calm, onChange, saved }: Options) {
    this.#state = state;
    this.#onChange = onChange;
    this.store = store;
    this.drafts = new DraftCache(saved?.drafts);
    const mayEmbed = () => calm().then(() => this.settings.enabled && this.settings.recallByMeaning);
    const vectors = embed && new StoryVectors(store, state.id, embed, mayEmbed);
    this.recaller = new Recaller(() => this.#derived, vectors, onChange);
    this.#saver = new Saver({
      store,
      lock,
      state: () => this.#state,
      drafts: async () => this.drafts.keepFor(await this.#derived.planInSlices()),
      onStored: (added) => this.dispatch({ type: 'summaries-stored', added }),
      onDiskChange: onChange,
    });
    if (saved) this.#saver.holds(state);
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

  /** How often its summaries have changed, and how often anything else that memory is made from. */
  get revisions(): Readonly<{ story: number; summaries: number }> {
    return this.#revisions;
  }

  get input(): PlanInput {
    return this.#derived.input;
  }

  get settings(): Settings {
    return this.input.settings;
  }

  get style(): string {
    return this.input.style;
  }

  get plan(): Plan {
    const { plan } = this.#derived;
    if (this.drafts.hasNew) this.#saver.saveDraftsSoon();
    return plan;
  }

  get diskFull(): boolean {
    return this.#saver.diskFull;
  }

  compose(query?: string): Memory {
    return this.#derived.compose(this.recaller, query);
  }

  dispatch(event: StoryEvent): void {
    const state = reduce(this.#state, event, Date.now());
    if (state === this.#state) return;
    // A job may have been started from a plan that is newer than the jobs left, and must stay among them.
    if (this.#snapshot?.isPlanned) this.#jobsLeft = this.#plannedJobs();
    this.#state = state;
    if (event.type === 'reloaded') this.#saver.holds(event.story);
    if (event.type === 'receipts-changed') {
      this.#saver.saveSoon('receipts');
      return;
    }
    const part = event.type === 'summaries-stored' ? 'summaries' : 'story';
    if (part === 'story') this.#saver.saveSoon(part);
    this.#revisions = { ...this.#revisions, [part]: this.#revisions[part] + 1 };
    this.#snapshot = undefined;
    this.#jobsLeft = this.#jobsLeft?.after(event);
    this.#onChange();
  }

  /** For what the writer does. It resolves once that is saved. */
  commit(event: StoryEvent): Promise<void> {
    const { passages } = this.#state;
    this.dispatch(event);
    return this.save({ withText: this.#state.passages !== passages });
  }

  /** The plan that these events would lead to, made in slices. Sends then find its drafts already picked. */
  async planAfter(...events: StoryEvent[]): Promise<Plan | undefined> {
    const state = events.reduce((before, event) => reduce(before, event, Date.now()), this.#state);
    await cleanAhead(state.passages, state.marks);
    const snapshot = new Snapshot(state, this.drafts);
    return snapshot.input.settings.enabled ? snapshot.planInSlices() : undefined;
  }

  /** For a view, which can wait for the plan where a send cannot. */
  async planned(): Promise<this> {
    await this.#derived.planInSlices();
    return this;
  }

  /** Readies all that the next send needs. */
  async warm(): Promise<void> {
    if (this.#derived.readsTurn) await this.recaller.warm();
  }

  /** Rejects if the disk is full. */
  save(options?: { withText: boolean }): Promise<void> {
    return this.#saver.save(options);
  }

  /** As `save`, but a full disk is left for the status to tell. */
  flush(): Promise<void> {
    return this.#saver.flush();
  }

  /** Nothing more of it is saved. */
  close(): void {
    this.#saver.close();
    this.recaller.close();
  }

  /** Makes these summaries the story's own. They are stored first, and then join its state. */
  addSummaries(summaries: readonly Summary[]): Promise<void> {
    return this.#saver.addSummaries(summaries);
  }

  /** No job starts while `work` runs. */
  async holdingJobs(work: () => Promise<void>): Promise<void> {
    this.#holds++;
    try {
      await work();
    } finally {
      this.#holds--;
      this.#onChange();
    }
  }

  get holdsBack(): boolean {
    return this.#holds > 0 || this.diskFull;
  }

  jobs(): readonly Job[] {
    // A plan that something else has called for is newer, and costs nothing.
    if (!this.#jobsLeft || this.#snapshot?.isPlanned) this.#jobsLeft = this.#plannedJobs();
    return this.#jobsLeft.jobs;
  }

  cast() {
    return this.recaller.cast();
  }

  async reuse({ key }: Job): Promise<boolean> {
    const known = lastTry(this.#state.summaries.get(key));
    const news = (await findShared(this.store, this.origin, key)).find((shared) => lastTry(shared) > known);
    if (news) await this.addSummaries([news]);
    return news !== undefined;
  }

  record(job: Job, outcome: Outcome, by: Author): Promise<void> {
    const { summaries, marks } = this.#state;
    return this.addSummaries([withOutcome(job, outcome, by, { old: summaries.get(job.key), marks })]);
  }

  #plannedJobs(): JobsLeft {
    return new JobsLeft(this.settings.enabled ? this.plan.jobs : []);
  }

  get #derived(): Snapshot {
    this.#snapshot ??= new Snapshot(this.#state, this.drafts);
    return this.#snapshot;
  }
}
