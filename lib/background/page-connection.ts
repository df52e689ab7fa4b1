import * as v from 'valibot';
import type { Library } from '../library/library';
import { render } from '../memory/render';
import { newLock } from '../platform/lock';
import {
  type FromPage,
  fromPageSchema,
  type SiteInfo,
  type SummarisedMessage,
  type ToPage,
  type Trouble,
} from '../protocol/page';
import { SITES, type SiteId } from '../sites/list';
import type { Store } from '../store/store';
import type { OpenStory } from '../story-state/open-story';
import { noteDelivered, prepareMemory } from '../story-state/receipts';
import { Binding } from './binding';
import { type Consents, fieldConsent } from './consent';
import { PageCopy } from './page-copy';
import { SiteCalls } from './site-calls';

const MOST_RESENDS = 3;
/** A page that never says that it has finished must not stop all work for good. */
const LONGEST_GENERATION_MS = 5 * 60_000;
/** While summaries pour in, a site's field is not rewritten for each. */
const PUSH_EVERY_MS = 1000;
const READING_MS = 10_000;
const ADOPTING_MS = 30;

/** What the browser says of a page. Nothing here comes from the page itself. */
export interface Sender {
  site: SiteId;
  origin: string;
  tabId: number;
  store: Store;
  post(message: ToPage): void;
}

/** The worker's end of the wire to one page. */
export class PageConnection {
  readonly binding: Binding;
  readonly calls: SiteCalls;
  /** Runs work after all that the page has sent so far, since a message means what it did when it was sent. */
  readonly inOrder = newLock();
  copy = new PageCopy();
  info: SiteInfo = {};
  trouble?: Trouble;
  /** It has said what it shows, or that it cannot. */
  hasSpoken = false;
  #generating?: ReturnType<typeof setTimeout>;
  #state: 'whole' | 'changing' | 'lost' = 'changing';
  #resends = 0;
  #version?: number;
  /** The story that the page last asked about, and so has a memory of. */
  #asked?: OpenStory;
  /** How far into the page's passages that memory reaches. */
  #reach = 0;
  /** The reading that was last made ready for a send. A page that asks has had its chance to by then. */
  #warmed?: number;
  #readings = 0;
  /** The id of the story that could not be read. */
  #refused?: string;
  #pushed?: { text?: string; story: OpenStory; basis: string; summaries: number; at: number };
  #pushing?: ReturnType<typeof setTimeout>;
  #onSummaries?: (messages: SummarisedMessage[]) => void;

  constructor(
    readonly sender: Sender,
    private readonly library: Library,
    private readonly consents: Consents,
  ) {
    this.binding = new Binding(library, sender);
    this.calls = new SiteCalls(SITES[sender.site].name, sender.post, () => library.scheduler.calm());
  }

  get story(): OpenStory | undefined {
    return this.binding.story;
  }

  get generating(): boolean {
    return this.#generating !== undefined;
  }

  get needsConsent(): boolean {
    const { store, origin } = this.sender;
    return this.binding.heading?.delivery === 'field' && !this.consents.has(store, fieldConsent(origin));
  }

  receive(sent: unknown): Promise<void> {
    const parsed = v.safeParse(fromPageSchema, sent, { abortEarly: true });
    this.hasSpoken ||= parsed.success && ['story', 'no-story', 'trouble'].includes(parsed.output.type);
    return this.inOrder(() => (parsed.success ? this.#handle(parsed.output) : this.#refuse(sent)));
  }

  /** Says again what the page shows, after something else has changed its story. */
  sync(): void {
    if (this.#state === 'whole') this.binding.sync(this.copy);
  }

  /** For a boundary between the story's passages, how many of the page's come before it. */
  positionsIn({ state }: OpenStory): (position: number) => number {
    return this.copy.pagePosition(state, this.binding.hiddenRule);
  }

  /** Undefined if the page does not answer. */
  summarisedMessages(): Promise<SummarisedMessage[] | undefined> {
    return new Promise((resolve) => {
      this.#onSummaries = resolve;
      setTimeout(resolve, READING_MS);
      this.sender.post({ type: 'read-summaries' });
    });
  }

  close(): Promise<void> {
    this.calls.close();
    return this.inOrder(() => {
      clearTimeout(this.#pushing);
      this.#setGenerating(false);
      this.binding.release();
    });
  }

  /** Hands the page its story's memory, if that has changed. A page that asks is only given one to fall back on. */
  push({ always = false } = {}): void {
    if (this.binding.isOutdated) this.sync();
    const { story, heading } = this.binding;
    if (!story || !heading || heading.delivery === 'copy' || this.#state !== 'whole') return;
    const isOn = story.settings.enabled && !this.needsConsent;
    const last = always || this.#pushed?.story !== story ? undefined : this.#pushed;
    const { summaries } = story.revisions;
    const basis = [isOn, story.revisions.story, story.recaller.isWarm, story.recaller.revision].join();
    if (last?.basis === basis) {
      if (last.summaries === summaries) return;
      const wait = last.at + PUSH_EVERY_MS - Date.now();
      clearTimeout(this.#pushing);
      if (wait > 0) {
        this.#pushing = setTimeout(() => this.push(), wait);
        return;
      }
    }
    const asks = heading.delivery === 'ask';
    const needsNone = asks && (this.#asked === story || this.#warmed !== this.#readings);
    // The memory of a story that another tab has taken further is not this page's.
    if (isOn && (needsNone || !this.binding.isInStep(this.copy))) {
      this.#pushed = undefined;
      return;
    }

    const text = isOn ? render(story.compose()).text : undefined;
    this.#pushed = { text, story, basis, summaries, at: Date.now() };
    if (last && last.text === text) return;
    if (!isOn) this.#asked = undefined;
    const prepared = isOn ? prepareMemory(story, this.positionsIn(story), { isHeld: !asks }) : undefined;
    this.sender.post({ type: 'memory', story: heading.id, version: this.#version, prepared });
  }

  async #handle(message: FromPage): Promise<void> {
    switch (message.type) {
      case 'splice':
        return this.#splice(message);
      case 'story':
        return this.#show(message);
      case 'ask':
        return this.#answer(message);
      case 'warm':
        // Not awaited, or a send would queue behind the embedding model.
        if (message.typed) return void this.story?.recaller.typed(message.typed);
        this.sync();
        return this.#warm();
      case 'completed':
      case 'call-failed':
        return this.calls.answer(message);
      case 'summaries':
        return this.#onSummaries?.(message.messages);
      case 'no-story':
        this.info = {};
        this.trouble = undefined;
        this.binding.release();
        break;
      case 'info':
        this.info = message;
        break;
      case 'delivered':
        if (this.trouble?.kind === 'cannot-deliver') this.trouble = undefined;
        if (this.story) noteDelivered(this.story, message.serial, message.dropped);
        break;
      case 'trouble':
        this.trouble = message;
        break;
      case 'generating':
        this.#setGenerating(message.on);
    }
    this.library.changed(this.story);
  }

  /** A page script outlives an update of the extension, and may then speak of its story in words that have changed. */
  #refuse(sent: unknown): void {
    if (!v.is(v.object({ type: v.literal('story') }), sent)) return;
    this.hasSpoken = true;
    this.trouble = { kind: 'cannot-read', cause: 'reload-page' };
    this.library.changed(this.story);
  }

  #splice({ at, remove, insert }: Extract<FromPage, { type: 'splice' }>): void {
    if (this.#state === 'lost' && at + remove > 0) return;
    this.#state = 'changing';
    // The page needs a new memory to fall back on, or a send after we have slept would have to wait for us to wake.
    if (remove > 0 && at < this.#reach) this.#asked = undefined;
    if (!this.copy.splice(at, remove, insert)) this.#lose('out-of-step');
    else if (this.copy.isTooLarge) this.#lose('too-large');
  }

  #lose(cause: 'out-of-step' | 'too-large'): void {
    this.copy = new PageCopy();
    this.#state = 'lost';
    if (cause === 'out-of-step' && ++this.#resends <= MOST_RESENDS) this.sender.post({ type: 'resend' });
    else this.trouble = { kind: 'cannot-read', cause };
    this.library.changed(this.story);
  }

  async #show({ type, length, version, ...heading }: Extract<FromPage, { type: 'story' }>): Promise<void> {
    if (this.#state === 'lost') {
      // Another story may well be one that can be read.
      if (this.trouble && heading.id !== this.#refused) this.sender.post({ type: 'resend' });
      this.#refused = heading.id;
      return;
    }
    if (length !== this.copy.length) return this.#lose('out-of-step');
    this.#state = 'changing';
    await this.binding.show(heading, this.copy);
    // A fork's first memory is its parent's summaries, if they can be had in time.
    if (this.story?.holdsBack && this.story.state.summaries.size === 0) {
      await Promise.race([this.binding.adopted, new Promise((resolve) => setTimeout(resolve, ADOPTING_MS))]);
    }
    this.#state = 'whole';
    this.#version = version;
    this.#readings++;
    this.#resends = 0;
    if (this.trouble?.kind === 'cannot-read') this.trouble = undefined;
    this.push({ always: true });
    this.library.changed(this.story);
    this.#warm();
  }

  #answer({ ask, query }: Extract<FromPage, { type: 'ask' }>): void {
    const { story, heading } = this.binding;
    let prepared: ReturnType<typeof prepareMemory> | undefined;
    try {
      if (!story || this.#state !== 'whole') return;
      this.binding.sync(this.copy);
      if (!story.settings.enabled || this.needsConsent) return;
      prepared = prepareMemory(story, this.positionsIn(story), {
        send: { query },
        isHeld: heading?.delivery !== 'ask',
      });
      this.#asked = story;
      this.#reach = prepared.reach;
    } finally {
      this.sender.post({ type: 'memory', ask, story: heading?.id, prepared });
    }
    this.library.changed(story);
  }

  #warm(): void {
    const [{ story }, reading] = [this, this.#readings];
    setTimeout(async () => {
      await story?.warm();
      this.#warmed = Math.max(this.#warmed ?? 0, reading);
      this.push();
    });
  }

  #setGenerating(on: boolean): void {
    clearTimeout(this.#generating);
    const end = () => void this.receive({ type: 'generating', on: false });
    this.#generating = on ? setTimeout(end, LONGEST_GENERATION_MS) : undefined;
  }
}
