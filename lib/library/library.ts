import type { Engine } from '../engines/engine';
import { InputError } from '../errors';
import { NO_MARKS } from '../memory/marks';
import type { Settings } from '../memory/settings';
import type { ModelSession, ModelSource } from '../scheduler/model-session';
import { Scheduler } from '../scheduler/scheduler';
import type { Preferences } from '../store/records';
import type { Store } from '../store/store';
import { deleteStory, loadStory } from '../store/stories';
import { DraftCache } from '../story-state/draft-cache';
import { type Home, OpenStory, type StoryState } from '../story-state/open-story';
import { portionFor } from '../summarize/portion';

/** How many stories stay in memory, and go on being summarised, with no page showing them. */
const KEPT_OPEN = 3;

export const isSiteModel = (id: string) => id.startsWith('site:');

export interface LibraryOptions {
  openModel(id: string): Promise<Engine>;
  /** A site's own model, if a page of this story's reaches it and the writer has agreed to it. */
  siteModel?(story: OpenStory, id: string): ModelSource | undefined;
  /** False skips the reading test. */
  tests?: boolean;
  /** Settings that outrank the writer's and are never saved, as the command line's model does. */
  overrule?: Partial<Settings>;
}

/** The open stories and the scheduler that works on them. The worker has one, and so has the command line. */
export class Library implements Home {
  readonly scheduler: Scheduler;
  /** Where the stories of private windows are, while there are any. */
  privateStore?: Store;
  readonly #open = new Map<string, OpenStory>();
  readonly #listeners = new Set<(story?: OpenStory) => void>();
  #turn: Promise<unknown> = Promise.resolve();

  static async start(store: Store, options: LibraryOptions): Promise<Library> {
    return new Library(store, await store.readPreferences(), options);
  }

  private constructor(
    readonly store: Store,
    public preferences: Preferences,
    private readonly options: LibraryOptions,
  ) {
    this.scheduler = new Scheduler({
      queue: () =>
        this.stories.flatMap((work) => {
          const model = this.modelSource(work.settings.model, work);
          return model ? { work, model, attended: work.isShown } : [];
        }),
      changed: () => this.#tell(),
      tests: options.tests ?? true,
    });
    this.scheduler.pause(preferences.paused);
  }

  /** The one that the writer last attended to comes first. */
  get stories(): OpenStory[] {
    return [...this.#open.values()].sort(
      (a, b) => Number(b.isShown) - Number(a.isShown) || b.attendedAt - a.attendedAt,
    );
  }

  get globalSettings(): Partial<Settings> {
    return this.preferences.settings;
  }

  get overrule(): Partial<Settings> {
    return this.options.overrule ?? {};
  }

  /** `listener` is told which story changed, or nothing if it may be any. */
  onChange(listener: (story?: OpenStory) => void): void {
    this.#listeners.add(listener);
  }

  changed(story?: OpenStory): void {
    this.scheduler.wake();
    this.#tell(story);
  }

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async changePreferences(change: (now: Preferences) => Partial<Preferences>): Promise<void> {
    const next = await this.store.changePreferences(change);
    // Every plan is made again when the settings are another object.
    const planned = ({ settings, spans }: Preferences) => JSON.stringify([settings, spans]);
    const isSame = planned(next) === planned(this.preferences);
    this.preferences = isSame ? { ...next, settings: this.preferences.settings } : next;
    if (next.paused !== this.scheduler.paused) this.scheduler.pause(next.paused);
    this.changed();
  }

  modelSource(id: string, story?: OpenStory): ModelSource | undefined {
    if (isSiteModel(id)) return story && this.options.siteModel?.(story, id);
    return id ? { id, store: this.store, open: () => this.#openModel(id) } : undefined;
  }

  session(id: string, story?: OpenStory): ModelSession | undefined {
    const source = this.modelSource(id, story);
    return source && this.scheduler.session(source);
  }

  async find(id: string): Promise<OpenStory | undefined> {
    return this.#open.get(id) ?? this.inTurn(() => this.load(id));
  }

  /** A story that the writer is looking at. */
  async get(id: string): Promise<OpenStory> {
    const story = await this.find(id);
    if (!story) throw new InputError('That story is no longer in the library.');
    story.attendedAt = Date.now();
    story.inDashboard = true;
    return story;
  }

  /** Only to be called in turn. */
  async load(id: string): Promise<OpenStory | undefined> {
    if (this.#open.has(id)) return this.#open.get(id);
    for (const store of [this.store, this.privateStore]) {
      const stored = store && (await loadStory(store, id));
      if (!stored) continue;
      const story = this.#add(
        new OpenStory(store, stored.state, stored.summaries, this, new DraftCache(stored.drafts)),
      );
      story.receipts = stored.receipts;
      story.saver.holds(stored.state);
      return story;
    }
    return undefined;
  }

  create(store: Store, state: Pick<StoryState, 'origin' | 'source'> & Partial<StoryState>): OpenStory {
    const blank = { title: '', passages: [], trimmed: 0, settings: {}, marks: NO_MARKS, updatedAt: Date.now() };
    return this.#add(new OpenStory(store, { id: crypto.randomUUID(), ...blank, ...state }, [], this));
  }

  async forget(id: string): Promise<void> {
    const story = this.#open.get(id);
    if (story) this.drop(story);
    await this.inTurn(() => {
      // It may have been on its way into memory, from where it would be saved again.
      const late = this.#open.get(id);
      if (late) this.drop(late);
      return deleteStory((story ?? late)?.store ?? this.store, id);
    });
    this.changed();
  }

  /** Takes a story out of memory, without saving it. */
  drop(story: OpenStory): void {
    story.saver.close();
    this.#open.delete(story.id);
  }

  async flush(): Promise<void> {
    await Promise.all(this.stories.map((story) => story.saver.flush()));
  }

  async #openModel(id: string): Promise<Engine> {
    const engine = await this.options.openModel(id);
    const suited = portionFor(engine).span;
    if (JSON.stringify(suited) !== JSON.stringify(this.preferences.spans[id]))
      await this.changePreferences(({ spans }) => ({ spans: { ...spans, [id]: suited } }));
    return engine;
  }

  #add(story: OpenStory): OpenStory {
    const idle = [...this.#open.values()].filter(({ pages }) => pages.size === 0);
    for (const old of idle.sort((a, b) => b.attendedAt - a.attendedAt).slice(KEPT_OPEN)) void this.#close(old);
    this.#open.set(story.id, story);
    this.scheduler.wake();
    return story;
  }

  async #close(story: OpenStory): Promise<void> {
    const { state, attendedAt } = story;
    await story.saver.flush();
    const isUntouched = story.state === state && story.attendedAt === attendedAt && story.pages.size === 0;
    if (isUntouched && !story.saver.diskFull && this.#open.get(story.id) === story) this.drop(story);
  }

  #tell(story?: OpenStory): void {
    for (const listener of this.#listeners) listener(story);
  }
}
