import type { FromPage, PreparedMemory } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import type { Held, Reading } from '../adapter';
import { type Revised, revise } from './revise';
import { samePassage } from './splices';

/** The longest that a send waits. The worker answers in a few milliseconds unless it is still reading a long story. */
const PATIENCE_MS = 1500;
/** The longest that it waits for a worker that is waking up, when the last memory would still do. */
const WAKING_MS = 80;

interface Ask {
  reading: Reading;
  message: Extract<FromPage, { type: 'ask' }>;
  answer?: { prepared: PreparedMemory | undefined };
  /** Gone once the send has stopped waiting. */
  settle?: (prepared: PreparedMemory | undefined) => void;
}

function sameReading({ passages: a, ...heading }: Reading, { passages: b, ...other }: Reading): boolean {
  const same = (passage: Passage, i: number) => passage === b[i] || samePassage(passage, b[i]);
  return a.length === b.length && JSON.stringify(heading) === JSON.stringify(other) && a.every(same);
}

/** The sends that wait for a memory, and the last memory, which stands in for a late one, less what is stale. */
export class Asks {
  private readonly open = new Map<number, Ask>();
  private count = 0;
  private foreseen: Ask | undefined;
  private last: Held | undefined;

  constructor(
    private readonly send: (ask: Ask) => void,
    private readonly onMissed: () => void,
  ) {}

  /** Asks ahead of a send. If the guess at its story is right, it will not have to wait at all. */
  foresee(reading: Reading): void {
    this.foreseen = this.start(reading, undefined);
  }

  ask(reading: Reading, query: string | undefined, waking: boolean): Promise<PreparedMemory | undefined> {
    const { foreseen } = this;
    this.foreseen = undefined;
    const isForeseen = foreseen && query === undefined && sameReading(foreseen.reading, reading);
    if (isForeseen && foreseen.answer) return Promise.resolve(foreseen.answer.prepared);

    const ask = isForeseen ? foreseen : this.start(reading, query);
    if (ask.answer) return Promise.resolve(ask.answer.prepared);
    return new Promise((resolve) => {
      const late = () => {
        const prepared = this.standIn(reading);
        ask.settle?.(prepared);
        if (!prepared) this.onMissed();
      };
      const lateIfThatWillDo = () => {
        const prepared = this.standIn(reading);
        if (prepared && !prepared.leavesGap) ask.settle?.(prepared);
        else timer = setTimeout(late, PATIENCE_MS - WAKING_MS);
      };
      let timer = waking ? setTimeout(lateIfThatWillDo, WAKING_MS) : setTimeout(late, PATIENCE_MS);
      ask.settle = (prepared) => {
        clearTimeout(timer);
        ask.settle = undefined;
        resolve(prepared);
      };
    });
  }

  answer(number: number, prepared: PreparedMemory | undefined): void {
    const ask = this.open.get(number);
    if (!ask) return;
    this.open.delete(number);
    this.last = prepared && { reading: ask.reading, prepared };
    ask.answer = { prepared };
    ask.settle?.(prepared);
  }

  /** The worker lost what it was asked. */
  repeat(): void {
    for (const [number, ask] of this.open) {
      if (ask.settle || ask === this.foreseen) this.send(ask);
      else this.open.delete(number);
    }
  }

  /** A memory that came unasked, or nothing if memory has been switched off. */
  hold(held: Held | undefined): void {
    this.last = held;
    if (!held) this.foreseen = undefined;
  }

  /** No answer will come, so no send should wait. */
  abandon(): void {
    for (const number of this.open.keys()) this.answer(number, undefined);
    this.hold(undefined);
  }

  private start(reading: Reading, query: string | undefined): Ask {
    const ask: Ask = { reading, message: { type: 'ask', ask: ++this.count, query } };
    this.open.set(this.count, ask);
    this.send(ask);
    return ask;
  }

  private standIn(now: Reading): Revised | undefined {
    const { last } = this;
    if (!last || last.reading.id !== now.id || last.reading.capacity.promptTokens !== now.capacity.promptTokens)
      return undefined;
    const prepared = revise(last, now.passages);
    // With nothing after what it omits, the site would be left no story to continue.
    return prepared && now.passages.length > prepared.memory.omit ? prepared : undefined;
  }
}
