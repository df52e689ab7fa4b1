import type { Passage } from '../../story/passage';
import type { Reading } from '../adapter';
import type { FromPage, Handed } from '../protocol';
import { samePassage } from './splices';

/** The longest that a send waits. The worker answers in a few milliseconds unless it is still reading a long story. */
const PATIENCE_MS = 1500;
/** The longest that it waits for a worker that is waking up, when the last memory would still do. */
const WAKING_MS = 80;

interface Ask {
  reading: Reading;
  message: Extract<FromPage, { type: 'ask' }>;
  answer?: { handed: Handed | undefined };
  /** Gone once the send has stopped waiting. */
  settle?: (handed: Handed | undefined) => void;
}

function sameReading({ passages: a, ...heading }: Reading, { passages: b, ...other }: Reading): boolean {
  const same = (passage: Passage, i: number) => passage === b[i] || samePassage(passage, b[i]);
  return a.length === b.length && JSON.stringify(heading) === JSON.stringify(other) && a.every(same);
}

/** The sends that wait for a memory, and the last memory, which stands in for a late one unless it is stale. */
export class Asks {
  private readonly open = new Map<number, Ask>();
  private count = 0;
  private foreseen: Ask | undefined;
  private last: { reading: Reading; handed: Handed } | undefined;

  constructor(
    private readonly send: (ask: Ask) => void,
    private readonly onMissed: () => void,
  ) {}

  /** Asks ahead of a send. If the guess at its story is right, it will not have to wait at all. */
  foresee(reading: Reading): void {
    this.foreseen = this.start(reading, undefined);
  }

  ask(reading: Reading, query: string | undefined, waking: boolean): Promise<Handed | undefined> {
    const { foreseen } = this;
    this.foreseen = undefined;
    const isForeseen = foreseen && query === undefined && sameReading(foreseen.reading, reading);
    if (isForeseen && foreseen.answer) return Promise.resolve(foreseen.answer.handed);

    const ask = isForeseen ? foreseen : this.start(reading, query);
    if (ask.answer) return Promise.resolve(ask.answer.handed);
    return new Promise((resolve) => {
      const late = () => {
        const handed = this.standIn(reading);
        ask.settle?.(handed);
        if (!handed) this.onMissed();
      };
      const timer = setTimeout(late, waking && this.standIn(reading) ? WAKING_MS : PATIENCE_MS);
      ask.settle = (handed) => {
        clearTimeout(timer);
        ask.settle = undefined;
        resolve(handed);
      };
    });
  }

  answer(number: number, handed: Handed | undefined): void {
    const ask = this.open.get(number);
    if (!ask) return;
    this.open.delete(number);
    this.last = handed && { reading: ask.reading, handed };
    ask.answer = { handed };
    ask.settle?.(handed);
  }

  /** The worker lost what it was asked. */
  repeat(): void {
    for (const [number, ask] of this.open) {
      if (ask.settle || ask === this.foreseen) this.send(ask);
      else this.open.delete(number);
    }
  }

  forget(): void {
    this.last = undefined;
    this.foreseen = undefined;
  }

  /** No answer will come, so no send should wait. */
  abandon(): void {
    for (const number of this.open.keys()) this.answer(number, undefined);
    this.forget();
  }

  private start(reading: Reading, query: string | undefined): Ask {
    const ask: Ask = { reading, message: { type: 'ask', ask: ++this.count, query } };
    this.open.set(this.count, ask);
    this.send(ask);
    return ask;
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
