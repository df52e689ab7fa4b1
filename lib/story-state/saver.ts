import { InputError } from '../errors';
import { planned } from '../library/planning-ahead';
import type { Followed } from '../memory/follow';
import type { Summary } from '../memory/summary';
import { tokensOf } from '../memory/tree';
import { isDiskFull } from '../store/store';
import { writeStory } from '../store/stories';
import { adopt } from '../store/summaries';
import type { OpenStory } from './open-story';

/** Long enough for the send that follows a change to go first. */
const SOON_MS = 100;
const DRAFTS_MS = 2000;
/** A shorter story's drafts are picked again in a few milliseconds. */
const LONG_STORY_TOKENS = 20_000;

type Text = Followed & { title: string };

/** Writes one open story to its store. What a full disk refuses stays in memory, and goes with the next write. */
export class Saver {
  diskFull = false;
  /** The text that the store holds. */
  #text: Text = { passages: [], trimmed: 0, title: '' };
  #savedState?: object;
  #savedReceipts?: object;
  #summaries: Summary[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #draftsTimer?: ReturnType<typeof setTimeout>;
  #closed = false;

  constructor(private readonly story: OpenStory) {}

  /** Says that the store holds this text. */
  holds({ passages, trimmed, cut, title }: Text): void {
    this.#text = { passages, trimmed, cut, title };
    this.#savedState = undefined;
  }

  saveSoon(): void {
    this.#timer ??= setTimeout(() => void this.flush(), SOON_MS);
  }

  /** Drafts can be picked again, so it is no matter if this fails. */
  saveDraftsSoon(): void {
    const save = async () => (await planned(this.story)).home.inTurn(() => this.#writeDrafts());
    this.#draftsTimer ??= setTimeout(() => void save().catch(() => {}), DRAFTS_MS);
  }

  /** Saves whatever is waiting. A full disk is left for the status to tell. */
  async flush(): Promise<void> {
    await this.save().catch((error) => {
      if (!this.diskFull) throw error;
    });
  }

  /** Makes these summaries the story's own. */
  keep(summaries: readonly Summary[]): Promise<void> {
    this.#summaries.push(...summaries);
    return this.flush();
  }

  /** While a story is switched off its text is not saved, unless the writer's own action brought it. */
  async save({ withText = false } = {}): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const wasFull = this.diskFull;
    try {
      await this.story.home.inTurn(() => this.#write(withText));
      this.diskFull = false;
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      this.diskFull = true;
      this.story.take(this.#summaries);
      throw new InputError('The disk is full, so this is in use but not saved. Free some space and it will be.');
    } finally {
      if (wasFull !== this.diskFull) this.story.home.changed(this.story);
    }
  }

  /** The story is forgotten: nothing more of it may be written. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    clearTimeout(this.#draftsTimer);
  }

  async #writeDrafts(): Promise<void> {
    if (this.#closed) return;
    const { id: story, store, memo, plan, state } = this.story;
    this.#draftsTimer = undefined;
    const drafts = memo.keepFor(plan);
    if (state.passages !== this.#text.passages) return;
    await (tokensOf(state.passages) < LONG_STORY_TOKENS
      ? store.drafts.delete(story)
      : store.drafts.put({ story, drafts }));
  }

  async #write(withText: boolean): Promise<void> {
    if (this.#closed) return;
    const { story } = this;
    const { store, state, receipts } = story;
    const text = withText || story.settings.enabled ? state : this.#text;
    const isStale = state !== this.#savedState || text.passages !== this.#text.passages;
    const summaries = [...this.#summaries];
    if (!isStale && summaries.length === 0 && receipts === this.#savedReceipts) return;

    const adopted = await store.atomically(async () => {
      if (isStale) {
        const { passages, ...facts } = { ...state, ...text, cut: text.cut };
        await writeStory(store, facts, passages, this.#text.passages);
      }
      if (receipts !== this.#savedReceipts && receipts.length > 0) {
        await store.activity.put({ ...(await store.activity.get(story.id)), story: story.id, receipts });
      }
      return adopt(store, story, summaries);
    });
    this.holds(text);
    this.#savedState = state;
    this.#savedReceipts = receipts;
    this.#summaries.splice(0, summaries.length);
    if (adopted.length > 0) story.take(adopted);
  }
}
