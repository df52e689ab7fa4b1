import type { Embed } from '../embeddings/vector';
import type { Engine } from '../engines/engine';
import { InputError } from '../errors';
import { NO_MARKS } from '../memory/marks';
import type { Settings } from '../memory/settings';
import { newLock } from '../platform/lock';
import type { ModelSession, ModelSource } from '../scheduler/model-session';
import { Scheduler } from '../scheduler/scheduler';
import type { Preferences } from '../store/records';
import type { Store } from '../store/store';
import { deleteStory, loadStory } from '../store/stories';
import { cleanAhead } from '../story-state/clean-ahead';
import { OpenStory } from '../story-state/open-story';
import type { Defaults, StoredStory } from '../story-state/state';
import { portionFor } from '../summarize/portion';
import { Watchers } from './watchers';

/** How many stories stay in memory, and go on being summarised, with nobody watching them. */
const KEPT_OPEN = 3;

export const isSiteModel = (id: string) => id.startsWith('site:');

export interface LibraryOptions {
  openModel(id: string): Promise<Engine>;
  /** A site's own model, if a page of this story's reaches it and the writer has agreed to it. */
  siteModel?(story: OpenStory, id: string): ModelSource | undefined;
  /** The embedding model, for recall by meaning. */
  embed?: Embed;
  /** False skips the reading test. */
  tests?: boolean;
  /** Settings that outrank the writer's and are never saved, as the command line's model does. */
  overrule?: Partial<Settings>;
}

/** The open stories and the scheduler that works on them. The worker has one, and so has the command line. */
export class Library {
  readonly scheduler: Scheduler;
  /** Where the stories of private windows are, while there are any. */
  privateStore?: Store;
  readonly watchers = new Watchers(() => this.changed());
  /** Held to write to a store, and to open or close a story. */
  readonly lock = newLock();
  /** One change of settings may take longer to prepare than the next, and must not land on top of it. */
  readonly settingsLock = newLock();
  /** The one that was opened or asked for last comes last. */
  readonly #open = new Map<string, OpenStory>();
  readonly #listeners = new Set<(story?: OpenStory) => void>();

  static async start(store: Store, options: LibraryOptions): Promise<Library> {
    const library = new Library(store, await store.readPreferences(), options);
    await library.scheduler.load();
    return library;
  }

  private constructor(
    readonly store: Store,
    public preferences: Preferences,
    private readonly options: LibraryOptions,
  ) {
    this.scheduler = new Scheduler({
      store,
      queue: () =>
        this.stories.flatMap((work) => {
          const model = this.modelSource(work.settings.model, work);
          return model ? { work, model, attended: this.watchers.has(work) } : [];
        }),
      changed: () => this.#tell(),
      trustChanged: () => this.#shareTrust(),
      tests: options.tests ?? true,
    });
    this.scheduler.pause(preferences.paused);
  }

  /** The one that the writer last attended to comes first. */
  get stories(): OpenStory[] {
    const open = [...this.#open.values()].reverse();
    return [...new Set([...this.watchers.stories.filter((story) => open.includes(story)), ...open])];
  }

  get globalSettings(): Partial<Settings> {
    return this.preferences.settings;
  }

  defaultsIn(store: Store): Defaults {
    const { settings, spans } = this.preferences;
    return { settings, spans, overrule: this.options.overrule ?? {}, trust: this.scheduler.trustIn(store) };
  }

  /** `listener` is told which story changed, or nothing if it may be any. */
  onChange(listener: (story?: OpenStory) => void): void {
    this.#listeners.add(listener);
  }

  changed(story?: OpenStory): void {
    this.scheduler.wake();
    this.#tell(story);
  }

  async changePreferences(change: (now: Preferences) => Partial<Preferences>): Promise<void> {
    const next = await this.store.changePreferences(change);
    const shared = ({ settings, spans }: Preferences) => JSON.stringify([settings, spans]);
    const isSame = shared(next) === shared(this.preferences);
    this.preferences = next;
    if (!isSame) for (const story of this.stories) story.dispatch(this.#defaultsChanged(story));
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
    const story = this.#open.get(id) ?? (await this.lock(() => this.load(id)));
    if (story && this.#open.delete(id)) this.#open.set(id, story);
    return story;
  }

  async get(id: string): Promise<OpenStory> {
    const story = await this.find(id);
    if (!story) throw new InputError('story.gone');
    return story;
  }

  /** Only to be called under the lock. */
  async load(id: string): Promise<OpenStory | undefined> {
    if (this.#open.has(id)) return this.#open.get(id);
    for (const store of [this.store, this.privateStore]) {
      const stored = store && (await loadStory(store, id));
      if (!stored) continue;
      await cleanAhead(stored.state.passages, stored.state.marks);
      return this.#add(store, stored.state, stored);
    }
    return undefined;
  }

  create(store: Store, story: Pick<StoredStory, 'origin' | 'source'> & Partial<StoredStory>): OpenStory {
    const blank = { title: '', passages: [], trimmed: 0, settings: {}, marks: NO_MARKS, updatedAt: Date.now() };
    return this.#add(store, { id: crypto.randomUUID(), ...blank, ...story });
  }

  async forget(id: string): Promise<void> {
    const story = this.#open.get(id);
    if (story) this.drop(story);
    await this.lock(() => {
      // It may have been on its way into memory, from where it would be saved again.
      const late = this.#open.get(id);
      if (late) this.drop(late);
      return deleteStory((story ?? late)?.store ?? this.store, id);
    });
    this.changed();
  }

  /** Takes a story out of memory, without saving it. */
  drop(story: OpenStory): void {
    story.close();
    this.#open.delete(story.id);
  }

  async flush(): Promise<void> {
    await Promise.all(this.stories.map((story) => story.flush()));
  }

  #defaultsChanged({ store }: OpenStory) {
    return { type: 'defaults-changed', defaults: this.defaultsIn(store) } as const;
  }

  /** Withdrawing Use It Anyway may turn a whole novel back into drafts, which are picked first. */
  async #shareTrust(): Promise<void> {
    for (const story of this.stories) await story.planAfter(this.#defaultsChanged(story));
    for (const story of this.stories) story.dispatch(this.#defaultsChanged(story));
  }

  async #openModel(id: string): Promise<Engine> {
    const engine = await this.options.openModel(id);
    const suited = portionFor(engine).span;
    if (JSON.stringify(suited) !== JSON.stringify(this.preferences.spans[id]))
      await this.changePreferences(({ spans }) => ({ spans: { ...spans, [id]: suited } }));
    return engine;
  }

  #add(store: Store, stored: StoredStory, saved?: Awaited<ReturnType<typeof loadStory>>): OpenStory {
    const summaries = new Map(saved?.summaries.map((summary) => [summary.key, summary]));
    const story: OpenStory = new OpenStory(
      { ...stored, summaries, receipts: saved?.receipts ?? [], defaults: this.defaultsIn(store) },
      {
        store,
        lock: this.lock,
        embed: this.options.embed,
        calm: () => this.scheduler.calm(),
        onChange: () => this.changed(story),
        saved,
      },
    );
    for (const old of this.#spare) void this.#close(old);
    this.#open.set(story.id, story);
    this.scheduler.wake();
    return story;
  }

  get #spare(): OpenStory[] {
    return this.stories.filter((story) => !this.watchers.has(story)).slice(KEPT_OPEN);
  }

  async #close(story: OpenStory): Promise<void> {
    const { state } = story;
    await story.flush();
    if (story.state === state && !story.diskFull && this.#spare.includes(story)) this.drop(story);
  }

  #tell(story?: OpenStory): void {
    for (const listener of this.#listeners) listener(story);
  }
}
