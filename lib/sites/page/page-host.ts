import type { FromPage, PreparedMemory, SiteInfo, ToPage, Trouble } from '../../protocol/page';
import type { Adapter, Held, Hooks, Host, Reading } from '../adapter';
import { Asks } from './asks';
import { Calls } from './calls';
import { type FromBridge, toBridge } from './channel';
import { MissedTurns } from './missed-turns';
import { Outbox } from './outbox';
import { watchTyping } from './typing';

const WARM_EVERY_MS = 5000;

/** Runs one adapter. It remembers all that the worker should know, since the worker forgets whenever it sleeps. */
export class PageHost implements Host {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private readonly outbox = new Outbox(toBridge.post, () => this.lose());
  private readonly calls = new Calls((message) => this.send(message));
  private readonly asks = new Asks(
    ({ reading, message }) => {
      this.show(reading);
      this.send(message);
    },
    () => this.trouble('cannot-deliver', 'too-late'),
  );
  private readonly turns = new MissedTurns(() => this.missedTurn());
  private readonly hooks: Promise<Hooks>;
  private wantKept: ((values: Record<string, unknown>) => void)[] = [];
  private awake = false;
  /** The worker has answered since it woke, so it has read the story. */
  private answered = false;
  private warmedAt = Number.NEGATIVE_INFINITY;

  private shown = false;
  private reading: Reading | undefined;
  private info: SiteInfo | undefined;
  private fault: Trouble | undefined;
  private sending = false;
  /** Memory that is put back in a field does not make up for a missed turn, so that stays shown until the next. */
  private missed: { since?: PreparedMemory } | undefined;

  constructor(adapter: Adapter) {
    this.hooks = (async () => adapter(this))().catch(() => {
      this.trouble('cannot-read', 'did-not-start');
      return {};
    });
    for (const type of ['input', 'pointerdown', 'focus']) {
      window.addEventListener(type, () => this.warm(), { capture: true, passive: true, signal: this.signal });
    }
    watchTyping((typed) => this.reading && this.send({ type: 'warm', typed }), this.signal);
  }

  /** The adapter first takes its memory off the site. */
  async stop(): Promise<void> {
    this.lose();
    await Promise.race([this.receive(undefined), new Promise((resolve) => setTimeout(resolve, 5000))]);
    this.controller.abort();
  }

  show(reading: Reading | undefined): void {
    if (!reading || reading.id !== this.reading?.id) this.info = undefined;
    if (!reading) this.missed = undefined;
    if (this.fault?.kind === 'cannot-read' || !reading) this.fault = undefined;
    this.shown = true;
    this.reading = reading && withinLimits(reading);
    if (this.awake) this.sendStory();
    else this.wake();
    this.turns.follow(this.reading);
  }

  ask(reading: Reading, query?: string): Promise<PreparedMemory | undefined> {
    this.calls.giveWay();
    const answer = this.asks.ask(withinLimits(reading), query, !this.answered);
    void answer.then((prepared) => prepared || this.turns.accountFor());
    return answer;
  }

  foresee(reading: Reading): void {
    this.calls.giveWay();
    this.asks.foresee(withinLimits(reading));
  }

  delivered(prepared: PreparedMemory): void {
    if (this.missed && this.reading?.delivery === 'field') {
      this.missed.since = prepared;
      return;
    }
    const { serial, dropped } = prepared;
    this.missed = undefined;
    this.turns.accountFor();
    if (this.fault?.kind === 'cannot-deliver') this.fault = undefined;
    this.send({ type: 'delivered', serial, dropped });
  }

  trouble(kind: Trouble['kind'], cause: string): void {
    // A page that cannot be read cannot be given a memory either, and the writer is told the cause.
    if (kind === 'cannot-read' || this.fault?.kind !== 'cannot-read') this.fault = { kind, cause };
    this.missed = undefined;
    this.turns.accountFor();
    this.send({ type: 'trouble', ...this.fault });
  }

  missedTurn(): void {
    this.trouble('cannot-deliver', 'missed-turn');
    this.missed = {};
  }

  generating(on: boolean): void {
    if (on === this.sending) return;
    if (on) {
      const restored = this.missed?.since;
      this.missed = undefined;
      if (restored) this.delivered(restored);
    }
    this.sending = on;
    this.send({ type: 'generating', on });
    if (on) this.calls.giveWay();
  }

  tell(info: SiteInfo): void {
    if (JSON.stringify(info) === JSON.stringify(this.info)) return;
    this.info = info;
    this.send({ type: 'info', ...info });
  }

  kept(): Promise<Record<string, unknown>> {
    return new Promise((resolve) => {
      this.wantKept.push(resolve);
      toBridge.post({ type: 'kept' });
    });
  }

  keep(key: string, value: unknown): void {
    toBridge.post({ type: 'keep', key, value });
  }

  hear(message: FromBridge): void {
    switch (message.type) {
      case 'open':
      case 'resend':
        this.sleep();
        this.wake();
        this.asks.repeat();
        if (this.wantKept.length > 0) toBridge.post({ type: 'kept' });
        break;
      case 'asleep':
        this.sleep();
        this.asks.repeat();
        break;
      case 'kept':
        for (const resolve of this.wantKept.splice(0)) resolve(message.values);
        break;
      case 'memory':
        this.onMemory(message);
        break;
      case 'call':
        void this.hooks.then((hooks) =>
          this.sending ? this.calls.giveWay([message.call]) : this.calls.run(message, hooks),
        );
        break;
      case 'read-summaries':
        void this.hooks.then((hooks) => this.send({ type: 'summaries', messages: hooks.summarisedMessages?.() ?? [] }));
        break;
      case 'abort':
        this.calls.abort(message.call);
        break;
      case 'command':
        void this.hooks.then((hooks) => hooks.command?.(message.name, message.words));
        break;
    }
  }

  private onMemory({ ask, story, version, prepared }: Extract<ToPage, { type: 'memory' }>): void {
    if (ask !== undefined) {
      this.answered = true;
      this.asks.answer(ask, prepared);
    } else if (story === this.reading?.id) {
      const reading = this.outbox.readingAt(version);
      // The worker has been told more since, and will answer that too.
      if (prepared && !reading) return;
      const held = prepared && reading && { prepared, reading };
      this.answered ||= Boolean(held);
      this.asks.hold(held);
      void this.receive(held);
    }
  }

  private async receive(held: Held | undefined): Promise<void> {
    try {
      await (await this.hooks).receive?.(held);
    } catch {
      this.trouble('cannot-deliver', 'did-not-write');
    }
  }

  private send(message: FromPage): void {
    if (this.signal.aborted) return;
    this.wake();
    this.outbox.add(message);
  }

  private sendStory(): void {
    if (!this.shown || this.signal.aborted) return;
    this.outbox.add(this.reading ? { type: 'reading', reading: this.reading } : { type: 'no-story' });
  }

  private wake(): void {
    if (this.awake) return;
    this.awake = true;
    this.sendStory();
    if (this.info) this.outbox.add({ type: 'info', ...this.info });
    if (this.fault) this.outbox.add({ type: 'trouble', ...this.fault });
    if (this.sending) this.outbox.add({ type: 'generating', on: true });
  }

  private sleep(): void {
    this.awake = false;
    this.answered = false;
    this.warmedAt = Number.NEGATIVE_INFINITY;
    this.outbox.reset();
    this.calls.abortAll();
  }

  /** The extension was switched off or is being updated. The next bridge will say `open`. */
  private lose(): void {
    this.sleep();
    this.asks.abandon();
  }

  /** Whoever types or clicks is about to send, so the worker has until then to wake and read the story. */
  private warm(): void {
    if (!this.reading || performance.now() - this.warmedAt < WARM_EVERY_MS) return;
    this.warmedAt = performance.now();
    this.send({ type: 'warm' });
  }
}

/** A snapshot that the adapter cannot change, in the form that the wire accepts. */
function withinLimits({ passages, title, capacity, ...heading }: Reading): Reading {
  const whole = (tokens: number) => Math.max(0, Math.floor(tokens) || 0);
  return {
    ...heading,
    title: title.slice(0, 1000),
    passages: passages.slice(),
    capacity: {
      ...capacity,
      promptTokens: whole(capacity.promptTokens),
      storyTokens: whole(capacity.storyTokens),
      usualTokens: capacity.usualTokens && whole(capacity.usualTokens),
      passageOverhead: capacity.passageOverhead && Math.ceil(capacity.passageOverhead),
      fieldTokens: capacity.fieldTokens && whole(capacity.fieldTokens),
    },
  };
}
