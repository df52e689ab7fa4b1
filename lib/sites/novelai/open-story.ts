import type { PreparedMemory } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import { countTokens } from '../../story/tokens';
import type { Held, Host, Reading } from '../adapter';
import { withoutBlock } from '../field/block';
import { BlockKeeper } from '../field/block-keeper';
import { FreshMemory } from '../field/fresh-memory';
import { Pace } from '../field/pace';
import { ParagraphReader } from '../field/paragraph-reader';
import { boxField } from '../field/text-box';
import { watchTurns } from '../field/watch-turns';
import { nextTask } from '../page/next-task';
import { Patience } from '../watch-page';
import { LENT_MODEL } from './companion/exchange';
import { capacityIn } from './context';
import { Link } from './link';
import type { OlderModelStories } from './older-models';
import { type EditorDocument, editorDocument, loadedIn, memoryBox, openStory, storyTitle } from './page';
import { editsBetween, type Loaded, Paragraphs } from './paragraphs';
import { Unscanned } from './unscanned';

/** How long the editor takes to load more paragraphs, and a story to open. */
const SETTLE_MS = 900;
const LOADING_MS = 8000;
const REDRAW_MS = 1500;

/** The share of the prompt left for lore that we cannot see, and with the companion, for error in counting. */
const UNSEEN_SHARE = 0.35;
const ERROR_SHARE = 0.15;

/** The story that the editor showed before this one. Its address changes before its text does. */
export interface Former {
  id: string;
  doc: EditorDocument;
  title: string;
}

/** One story, read through the companion while that answers, and from the editor otherwise. */
export class OpenStory {
  readonly link: Link;
  private readonly keeper: BlockKeeper;
  private readonly paragraphs = new Paragraphs();
  private patience = new Patience(LOADING_MS);
  private doc: EditorDocument | undefined;
  /** The editor has changed in a part of the story that we cannot place, but the companion can. */
  private astray = false;
  private readonly pace = new Pace();
  private readonly closing = new AbortController();
  private loaded: Loaded | undefined;
  private readonly unscanned = new Unscanned();
  private readonly fresh = new FreshMemory(
    () => this.passagesNow(),
    (prepared) => this.put(prepared),
  );
  private title = '';
  private changedAt = performance.now();
  /** The editor's paragraphs, once they are known to be this story's: as last read, and as last passed on. */
  private latest: string[] | undefined;
  private texts: string[] | undefined;
  private ownTokens = 0;
  private readonly reader = new ParagraphReader();
  /** All that the editor holds, when it shows a whole text and none of that is the story as we know it. */
  private replacement: string[] | undefined;
  private parsed: { texts: string[]; passages?: Passage[] } | undefined;
  private shown: { texts: string[]; isTold: boolean; heading: string; reading: Reading } | undefined;

  constructor(
    readonly id: string,
    private readonly host: Host,
    private readonly contextTokens: () => number,
    private readonly older: OlderModelStories,
    private former: Former | undefined,
  ) {
    this.link = new Link(id, host, () => this.hearCompanion());
    this.keeper = new BlockKeeper(
      host,
      boxField(() => this.box()),
    );
    watchTurns(AbortSignal.any([host.signal, this.closing.signal]), () => this.box(), {
      // A paragraph can also be loaded or edited, and unloaded again, between two looks.
      changed: () => editorDocument() !== this.doc && this.read(),
      pressed: () => this.keeper.beforeTurn(this.box()?.value),
    });
  }

  look(): void {
    const readable = this.read();
    if (this.former) return;
    const { latest } = this;
    const moved = latest && latest !== this.texts && (this.pace.lets(latest) || this.fresh.isBehind);
    if (moved) this.texts = latest;
    this.unscanned.isAskedFor ||= moved || this.astray;
    this.link.look(moved || this.astray);
    this.astray = false;
    if (readable) this.patience = new Patience(REDRAW_MS);
    else if (this.link.state === 'absent' && this.patience.runsOut()) {
      this.texts = this.latest = undefined;
      this.shown = undefined;
      this.host.trouble('cannot-read', this.doc ? 'no-paragraph-ids' : 'no-editor');
    }
    const memory = this.box()?.value;
    if (memory !== undefined) this.ownTokens = countTokens(withoutBlock(memory));
    this.show();
    this.keeper.check(memory);
  }

  /** A turn is going out to a model that runs no hooks, or to one that does. */
  sawTurn(isOlderModel: boolean): void {
    if (isOlderModel && this.shown?.reading.delivery === 'push') this.host.missedTurn();
    this.older.set(this.id, isOlderModel);
  }

  receive(held: Held | undefined): Promise<void> {
    this.fresh.take(held);
    return this.keeper.resume();
  }

  close(): Former | undefined {
    this.closing.abort();
    this.parsed = undefined;
    this.link.close();
    this.keeper.close();
    return this.former ?? (this.doc && { id: this.id, doc: this.doc, title: this.title });
  }

  private put(prepared: PreparedMemory | undefined): void {
    const pushed = this.shown?.reading.delivery === 'push';
    // With its panel closed the companion goes on with what it has, unless memory has been switched off.
    if (pushed || this.link.state === 'joined') this.link.hand(pushed ? prepared : undefined);
    this.keeper.setAtOnce(pushed ? undefined : prepared, this.box()?.value);
  }

  private passagesNow(): Passage[] | undefined {
    const { state, paragraphs } = this.link;
    const isTold = state !== 'absent' && this.shown?.isTold;
    const texts = this.replacement ?? (isTold ? this.unscanned.appliedTo(paragraphs) : this.latest);
    return texts && this.reader.glance(texts);
  }

  private hearCompanion(): void {
    const { state, paragraphs, willScan, reply } = this.link;
    if (state === 'joined' && reply?.generating) this.sawTurn(false);
    if (!willScan) this.unscanned.answered();
    if (state === 'joined' && paragraphs !== this.parsed?.texts) this.fresh.check();
    this.show();
  }

  private box(): HTMLTextAreaElement | undefined {
    return this.shown && openStory() === this.id ? memoryBox() : undefined;
  }

  /** Takes in the paragraphs that are loaded. False if the editor is not as we know it. */
  private read(): boolean {
    if (openStory() !== this.id || this.host.signal.aborted) return true;
    const doc = editorDocument();
    const changed = doc !== this.doc;
    if (changed) this.changedAt = performance.now();
    this.doc = doc;
    const settled = performance.now() - this.changedAt > SETTLE_MS;
    if (doc !== this.former?.doc || (settled && storyTitle() !== this.former?.title)) this.former = undefined;
    if (this.former) return true;

    const loaded = doc && loadedIn(doc);
    if (!loaded?.paragraphs.some(({ id, text }) => id !== undefined || !text)) return false;
    const { latest, replacement } = this;
    const edits = this.loaded ? editsBetween(this.loaded, loaded) : [];
    if (this.link.state !== 'absent') this.unscanned.add(edits);
    this.loaded = loaded;
    this.replacement = undefined;
    if (this.paragraphs.follow(loaded, settled)) {
      const { texts } = this.paragraphs;
      if (texts.length !== latest?.length || texts.some((text, at) => text !== latest[at])) this.latest = texts;
    } else {
      this.astray ||= changed;
      if (loaded.startInSight && loaded.endInSight) this.replacement = loaded.paragraphs.map(({ text }) => text);
    }
    if (changed || this.latest !== latest || (replacement && !this.replacement)) this.fresh.check();
    return true;
  }

  private async parse(texts: string[]): Promise<void> {
    const parsed: typeof this.parsed = { texts };
    this.parsed = parsed;
    await nextTask();
    parsed.passages = await this.reader.read(texts, () => this.parsed === parsed);
    if (this.parsed === parsed) this.show();
  }

  private show(): void {
    const { state, reply, paragraphs } = this.link;
    const joined = state === 'joined' ? reply : undefined;
    const texts = joined ? paragraphs : this.texts;
    if (state === 'joining' || !texts || openStory() !== this.id) return;
    if (texts !== this.parsed?.texts) void this.parse(texts);
    const passages = this.parsed?.passages;
    if (!passages) return;
    this.title = storyTitle();
    const isMistaken = joined?.delivers && this.older.has(this.id);
    const promptTokens = (!isMistaken && joined?.promptTokens) || this.contextTokens();
    const heading: Omit<Reading, 'passages'> = {
      id: this.id,
      title: this.title,
      partial: !joined && !this.paragraphs.whole,
      ...(joined?.delivers && !isMistaken
        ? { delivery: 'push', capacity: capacityIn(joined.promptTokens, joined.otherTokens, ERROR_SHARE) }
        : {
            delivery: 'field',
            field: 'Memory',
            capacity: capacityIn(promptTokens, this.ownTokens, UNSEEN_SHARE),
          }),
    };
    const said = JSON.stringify(heading);
    if (texts === this.shown?.texts && said === this.shown.heading) return;
    this.shown = { texts, isTold: Boolean(joined), heading: said, reading: { ...heading, passages } };
    this.fresh.shown(this.shown.reading);
    this.host.show(this.shown.reading);
    const profile = { id: 'companion', name: 'NovelAI', provider: 'NovelAI', model: LENT_MODEL };
    this.host.tell({ profiles: joined && [{ ...profile, contextTokens: joined.lentTokens }] });
  }
}
