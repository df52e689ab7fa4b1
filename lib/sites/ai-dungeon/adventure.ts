import type { PreparedMemory } from '../../protocol/page';
import { countTokens } from '../../story/tokens';
import type { Held, Host, Reading } from '../adapter';
import { hasWaitingNotes, withoutAlreadySent } from '../already-sent';
import { withoutBlock } from '../field/block';
import { BlockKeeper } from '../field/block-keeper';
import { revise } from '../page/revise';
import { type Action, type Actions, actionsIn, fetchActions } from './actions';
import type { Api } from './api';
import type { Context } from './capacity';
import { PLOT_ESSENTIALS, type Plot, PlotField, STORY_SUMMARY } from './plot-field';
import type { Frame } from './socket';
import { Unheard } from './unheard';

/** The site's summariser runs every few actions. One that has fallen further behind than this is switched off. */
const SUMMARISER_LAG = 100;

/** The longest that a turn waits: to hear of an edit, for the new memory, and for the server to save a block. */
const HEARING_MS = 500;
const ASKING_MS = 500;
const SAVING_MS = 3000;

const within = <T>(ms: number, work: Promise<T>) =>
  Promise.race([work, new Promise<undefined>((resolve) => setTimeout(resolve, ms))]);

type Parts = [
  { memory?: string; authorsNote?: string },
  { state?: { storySummary?: string; instructions?: unknown } },
  { state?: { lastSummarizedActionId?: string } },
];

type Cards = { storyCards?: { value?: string; deletedAt?: string }[] };

/** The open adventure: its actions, and our block in one of its two plot fields. */
export class Adventure {
  readonly unheard = new Unheard(() => this.load());
  private readonly fields;
  /** The worker's last memory. */
  private held: Held | undefined;
  private actions: Actions | undefined;
  /** Frames that came while the actions were being fetched. */
  private meanwhile: Action[] | undefined;
  private loads = 0;
  private closed = false;
  private id: string | undefined;
  private title = '';
  private target = PLOT_ESSENTIALS;
  private otherTokens = 0;
  /** The text of its story cards, which the site sends by itself. They are read only once a note could repeat one. */
  private cards: string[] | undefined;
  private summarised: { id: string; moved: boolean } | undefined;

  constructor(
    readonly shortId: string,
    private readonly host: Host,
    private readonly api: Api,
    private readonly context: Context,
  ) {
    this.fields = [STORY_SUMMARY, PLOT_ESSENTIALS].map((kind) => {
      const field = new PlotField(kind, api, shortId);
      return { kind, field, keeper: new BlockKeeper(host, field) };
    });
  }

  get unread(): boolean {
    return !this.actions && !this.meanwhile;
  }

  async load(): Promise<void> {
    const load = ++this.loads;
    const wanted = () => load === this.loads && !this.closed;
    const meanwhile: Action[] = [];
    this.meanwhile = meanwhile;
    try {
      const [[heading], actions] = await Promise.all([
        this.api.adventure<[{ id: string; title?: string; actionCount?: number }]>(
          this.shortId,
          'id title actionCount',
        ),
        fetchActions(this.api, this.shortId, wanted),
      ]);
      if (!heading || (actions.size === 0 && heading.actionCount)) throw new Error('The adventure cannot be read.');
      if (!wanted()) return;
      this.id = String(heading.id);
      this.title = heading.title ?? '';
      await this.readPlot(actions);
      if (!wanted()) return;
      actions.merge(meanwhile.filter((action) => this.owns(action)));
      this.actions = actions;
      this.show();
    } catch {
      if (!wanted()) return;
      this.actions = undefined;
      this.host.trouble('cannot-read', 'adventure-changed');
    } finally {
      if (wanted()) this.meanwhile = undefined;
    }
  }

  hear({ actionUpdates, contextUpdate }: Frame): void {
    if (contextUpdate && this.actions) {
      const sections = contextUpdate.contextSections?.map(({ text }) => text ?? '') ?? [];
      const storyTokens = this.actions.passages().reduce((sum, { text }) => sum + text.length / 4, 0);
      if (this.context.measure(sections, storyTokens)) this.show();
    }
    if (!actionUpdates || !this.owns(actionUpdates)) return;
    const changed = actionsIn(actionUpdates.actions)?.filter((action) => this.owns(action));
    if (!changed) return void this.load();
    this.meanwhile?.push(...changed);
    this.actions?.merge(changed);
    this.show();
    this.unheard.heard();
  }

  /** The writer's own fields, or the site's summariser, may have changed with the last turn. */
  async refresh(): Promise<void> {
    if (this.actions) await this.readPlot(this.actions).catch(() => undefined);
    if (this.cards) await this.readCards();
    this.show();
  }

  async receive(held: Held | undefined): Promise<void> {
    this.held = held;
    if (this.needsCards(held?.prepared)) await this.readCards();
    if (this.held !== held) return;
    // One that was made before a change must not take the place of what a turn is putting there.
    if (!held || this.unheard.isEmpty) await this.put(held?.prepared);
  }

  resume(): void {
    for (const { keeper } of this.fields) void keeper.resume();
  }

  /**
   * Resolves when the server holds the memory for the story as it reads now. As a rule it already does.
   * False if the memory had to be taken out instead.
   */
  async beforeTurn(): Promise<boolean> {
    const { unheard } = this;
    if (!unheard.isEmpty) await within(HEARING_MS, unheard.settled);
    // After a change that we know nothing of, any of the memory may be untrue.
    const reading = unheard.isEmpty ? this.reading() : undefined;
    const asked = reading && (await within(ASKING_MS, this.host.ask(reading)));
    if (!asked && !this.held) return true;
    const prepared = asked ?? (reading && this.held && revise(this.held, reading.passages));
    if (this.needsCards(prepared)) await within(ASKING_MS, this.readCards());
    await within(SAVING_MS, this.put(prepared, true));
    return prepared !== undefined;
  }

  /** The page's editor never hears of our writes, so what it saves holds an old block, or none. */
  async mend(input: Plot): Promise<Plot> {
    let mended = input;
    for (const { kind, field, keeper } of this.fields) {
      const value = kind.get(input);
      if (input.shortId !== this.shortId || typeof value !== 'string') continue;
      const merged = keeper.merge(value);
      mended = kind.put(mended, merged);
      await field.pageSaves(merged);
    }
    return mended;
  }

  close(): void {
    this.closed = true;
    for (const { keeper } of this.fields) keeper.close();
  }

  private async put(prepared: PreparedMemory | undefined, isForTurn = false): Promise<void> {
    const unsaid = prepared && withoutAlreadySent(prepared, () => this.cards ?? []);
    const writes = this.fields.map(({ kind, keeper }) => {
      const own = kind === this.target ? unsaid : undefined;
      return isForTurn ? keeper.setForTurn(own) : keeper.set(own);
    });
    await Promise.all(writes);
  }

  private needsCards(prepared: PreparedMemory | undefined): boolean {
    return !this.cards && prepared !== undefined && hasWaitingNotes(prepared.memory);
  }

  private async readCards(): Promise<void> {
    const [found] = await this.api.adventure<[Cards]>(this.shortId, 'storyCards { value deletedAt }').catch(() => []);
    const texts = found?.storyCards?.flatMap(({ value, deletedAt }) => (!deletedAt && value) || []);
    this.cards = texts ?? this.cards ?? [];
  }

  private owns({ adventureId }: { adventureId?: string }): boolean {
    return !adventureId || !this.id || String(adventureId) === this.id;
  }

  private async readPlot(actions: Actions): Promise<void> {
    const [plot, parts, summariser] = await this.api.adventure<Parts>(
      this.shortId,
      'memory authorsNote',
      'state { storySummary instructions }',
      'state { lastSummarizedActionId }',
    );
    const summary = withoutBlock(parts?.state?.storySummary ?? '');
    const others = [withoutBlock(plot?.memory ?? ''), plot?.authorsNote, summary, parts?.state?.instructions];
    this.otherTokens = Math.ceil(countTokens(JSON.stringify(others)) / 100) * 100;

    // No known field says whether Auto Summarization is on, so it is known by its tracks.
    const id = summariser?.state?.lastSummarizedActionId ?? '';
    const moved = this.summarised !== undefined && (this.summarised.moved || this.summarised.id !== id);
    this.summarised = { id, moved };
    const upTo = id ? actions.passages(Number(id)).length : 0;
    const on = id !== '' && (moved || actions.passages().length - upTo < SUMMARISER_LAG);
    this.target = parts && summariser && !on ? STORY_SUMMARY : PLOT_ESSENTIALS;
  }

  private reading(): Reading | undefined {
    if (!this.actions || this.closed) return undefined;
    return {
      id: this.shortId,
      title: this.title,
      passages: this.actions.passages(),
      capacity: this.context.capacity(this.otherTokens),
      delivery: 'field',
      field: this.target.name,
    };
  }

  private show(): void {
    const reading = this.reading();
    if (reading) this.host.show(reading);
  }
}
