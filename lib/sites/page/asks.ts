import type { Reading } from '../adapter';
import type { FromPage, Handed } from '../protocol';
import { samePassage } from './splices';

/** The longest that a send waits. The worker answers in a few milliseconds unless it is still reading a long story. */
const PATIENCE_MS = 1500;
/** The longest that it waits for a worker that is waking up, when the last memory would still do. */
const WAKING_MS = 100;

interface Ask {
  reading: Reading;
  message: Extract<FromPage, { type: 'ask' }>;
  /** Gone once the send has stopped waiting. */
  settle?: (handed: Handed | undefined) => void;
}

/** The sends that wait for a memory, and the last memory, which stands in for a late one unless it is stale. */
export class Asks {
  private readonly open = new Map<number, Ask>();
  private count = 0;
  private last: { reading: Reading; handed: Handed } | undefined;

  constructor(
    private readonly send: (ask: Ask) => void,
    private readonly onMissed: () => void,
  ) {}

  ask(reading: Reading, query: string | undefined, waking: boolean): Promise<Handed | undefined> {
    const deadlineMs = waking && this.standIn(reading) ? WAKING_MS : PATIENCE_MS;
    const ask: Ask = { reading, message: { type: 'ask', ask: ++this.count, query, deadlineMs } };
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        const handed = this.standIn(reading);
        ask.settle?.(handed);
        if (!handed) this.onMissed();
      }, deadlineMs);
      ask.settle = (handed) => {
        clearTimeout(timer);
        ask.settle = undefined;
        resolve(handed);
      };
      this.open.set(ask.message.ask, ask);
      this.send(ask);
    });
  }

  answer(number: number, handed: Handed | undefined): void {
    const ask = this.open.get(number);
    if (!ask) return;
    this.open.delete(number);
    this.last = handed && { reading: ask.reading, handed };
    ask.settle?.(handed);
  }

  /** The worker lost what it was asked. */
  repeat(): void {
    for (const [number, ask] of this.open) {
      if (ask.settle) this.send(ask);
      else this.open.delete(number);
    }
  }

  forget(): void {
    this.last = undefined;
  }

  /** No answer will come, so no send should wait. */
  abandon(): void {
    for (const ask of this.open.values()) ask.settle?.(undefined);
    this.open.clear();
    this.forget();
  }

  private standIn(now: Reading): Handed | undefined {
    if (!this.last) return undefined;
    const { reading: then, handed } = this.last;
    if (then.id !== now.id || then.room.promptTokens !== now.room.promptTokens) return undefined;
    for (let i = 0; i < Math.max(handed.reach, handed.memory.omit); i++) {
      if (!samePassage(then.passages[i], now.passages[i])) return undefined;
    }
    // With nothing after what it omits, the site would be left no story to continue.
    return now.passages.length > handed.memory.omit ? handed : undefined;
  }
}
