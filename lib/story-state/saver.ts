import { InputError } from '../errors';
import { type Followed, textOf } from '../memory/followed';
import type { Summary } from '../memory/summary';
import { tokensOf } from '../memory/tree';
import type { Lock } from '../platform/lock';
import type { DraftsRecord } from '../store/records';
import { isDiskFull, type Store } from '../store/store';
import { writeStory } from '../store/stories';
import { adopt } from '../store/summaries';
import { settingsOf } from './input';
import type { StoryState } from './state';

/** Long enough for the send that follows a change to go first. */
const SOON_MS = 100;
const DRAFTS_MS = 2000;
/** A shorter story's drafts are picked again in a few milliseconds. */
const LONG_STORY_TOKENS = 20_000;

type Text = Followed & { title: string };
type Part = 'story' | 'receipts';

interface Source {
  store: Store;
  /** Held for each write. */
  lock: Lock;
  state(): StoryState;
  drafts(): Promise<DraftsRecord['drafts']>;
  /** These summaries are now the story's own, as the store has them. */
  onStored(summaries: readonly Summary[]): void;
  onDiskChange(): void;
}

/** Writes one story to its store. What a full disk refuses stays in memory, and goes with the next write. */
export class Saver {
  diskFull = false;
  /** The text that the store holds. */
  #text: Text = { passages: [], trimmed: 0, title: '' };
  readonly #unsaved = new Set<Part>();
  #summaries: Summary[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #draftsTimer?: ReturnType<typeof setTimeout>;
  #closed = false;

  constructor(private readonly source: Source) {}

  /** Says that the store holds this text. */
  holds(text: Text): void {
    this.#text = { ...textOf(text), title: text.title };
  }

  saveSoon(part: Part): void {
    this.#unsaved.add(part);
    this.#timer ??= setTimeout(() => void this.flush(), SOON_MS);
  }

  /** Drafts can be picked again, so it is no matter if this fails. */
  saveDraftsSoon(): void {
    this.#draftsTimer ??= setTimeout(() => void this.#writeDrafts().catch(() => {}), DRAFTS_MS);
  }

  /** Saves whatever is waiting. A full disk is left for the status to tell. */
  async flush(): Promise<void> {
    await this.save().catch((error) => {
      if (!this.diskFull) throw error;
    });
  }

  addSummaries(summaries: readonly Summary[]): Promise<void> {
    this.#summaries.push(...summaries);
    return this.flush();
  }

  /** While a story is switched off its text is not saved, unless the writer's own action brought it. */
  async save({ withText = false } = {}): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const wasFull = this.diskFull;
    try {
      await this.source.lock(() => this.#write(withText));
      this.diskFull = false;
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      this.diskFull = true;
      this.source.onStored(this.#summaries);
      throw new InputError('disk.unsaved');
    } finally {
      if (wasFull !== this.diskFull) this.source.onDiskChange();
    }
  }

  /** The story is closed or forgotten: nothing more of it may be written. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    clearTimeout(this.#draftsTimer);
  }

  async #writeDrafts(): Promise<void> {
    const { store, lock, state } = this.source;
    const drafts = await this.source.drafts();
    this.#draftsTimer = undefined;
    await lock(async () => {
      const { id: story, passages } = state();
      if (this.#closed || !settingsOf(state()).enabled) return;
      await (tokensOf(passages) < LONG_STORY_TOKENS ? store.drafts.delete(story) : store.drafts.put({ story, drafts }));
    });
  }

  async #write(withText: boolean): Promise<void> {
    const { store } = this.source;
    const { summaries: _, receipts, defaults, ...story } = this.source.state();
    const summaries = [...this.#summaries];
    const parts = new Set([...this.#unsaved, ...(withText ? ['story' as const] : [])]);
    if (this.#closed || parts.size + summaries.length === 0) return;
    const text = withText || settingsOf({ ...story, defaults }).enabled ? story : this.#text;

    this.#unsaved.clear();
    try {
      const adopted = await store.atomically(async () => {
        if (parts.has('story')) {
          const { passages, ...fields } = { ...story, ...textOf(text), title: text.title };
          await writeStory(store, fields, passages, this.#text.passages);
        }
        if (parts.has('receipts')) {
          const activity = await store.activity.get(story.id);
          await store.activity.put({ ...activity, story: story.id, receipts: [...receipts] });
        }
        return adopt(store, story, summaries);
      });
      if (parts.has('story')) this.holds(text);
      this.#summaries.splice(0, summaries.length);
      if (adopted.length > 0) this.source.onStored(adopted);
    } catch (error) {
      for (const part of parts) this.#unsaved.add(part);
      throw error;
    }
  }
}
