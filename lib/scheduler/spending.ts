import { type Engine, EngineError, type Usage, withTraits } from '../engines/engine';
import { InputError } from '../errors';
import type { SpendingRecord } from '../store/records';
import type { Store } from '../store/store';
import { countTokens } from '../story/tokens';
import { tokensAsked } from '../summarize/ask';

const DEFAULT_DAILY_CAP = 500_000;

const today = () => new Date().toDateString();

/** The tokens that paid models have used, the daily cap, and the catch-ups that the writer has agreed to. */
export class Spending {
  #record: SpendingRecord = {
    cap: DEFAULT_DAILY_CAP,
    total: { read: 0, written: 0 },
    day: '',
    used: 0,
    capped: 0,
    agreed: {},
  };

  constructor(private readonly store: Store) {}

  async load(): Promise<void> {
    this.#record = (await this.store.readPreferences()).spending ?? this.#record;
  }

  /** As it stands today. */
  get record(): SpendingRecord {
    return this.#record.day === today() ? this.#record : { ...this.#record, day: today(), used: 0, capped: 0 };
  }

  get isAtCap(): boolean {
    const { capped, cap } = this.record;
    return capped >= cap;
  }

  /** When the day's count starts again. */
  get nextDayAt(): number {
    return new Date().setHours(24, 0, 0, 0);
  }

  async setCap(cap: number): Promise<void> {
    if (!Number.isSafeInteger(cap) || cap < 0) throw new InputError('spending.badCap');
    await this.#change({ cap });
  }

  /** What is left of the tokens that were agreed to for a story and its model, or nothing if none were. */
  agreedFor(account: string): number | undefined {
    return this.#record.agreed[account];
  }

  agree(account: string, tokens: number): Promise<void> {
    return this.#change({ agreed: { ...this.#record.agreed, [account]: tokens } });
  }

  /** The catch-up is over, and what was left of it pays for nothing else. */
  settle(account: string): void {
    const { [account]: left, ...agreed } = this.#record.agreed;
    if (left !== undefined) this.#change({ agreed }).catch(() => {});
  }

  /** The engine, with its calls counted if they are paid for: against what `account` has agreed to, then against the cap. */
  counting(engine: Engine, account = ''): Engine {
    if (!engine.metered) return engine;
    return withTraits(engine, {
      complete: async (request, signal) => {
        const read = tokensAsked(request);
        try {
          const completion = await engine.complete(request, signal);
          this.#spend(completion.usage ?? { read, written: countTokens(completion.text) }, account);
          return completion;
        } catch (error) {
          // A refusal is not charged for, but a call that was dropped part of the way may be.
          const isRefusal = error instanceof EngineError && !['timeout', 'broke-off', 'swapped'].includes(error.fault);
          if (!isRefusal) this.#spend({ read, written: 0 }, account);
          throw error;
        }
      },
    });
  }

  #spend({ read, written }: Usage, account: string): void {
    const { total, used, capped, agreed, since = Date.now() } = this.record;
    const tokens = read + written;
    const left = agreed[account];
    const covered = Math.min(left ?? 0, tokens);
    // On a full disk the count goes on in memory, and is saved with the next call.
    this.#change({
      since,
      total: { read: total.read + read, written: total.written + written },
      used: used + tokens,
      capped: capped + tokens - covered,
      agreed: left === undefined ? agreed : { ...agreed, [account]: left - covered },
    }).catch(() => {});
  }

  async #change(changes: Partial<SpendingRecord>): Promise<void> {
    this.#record = { ...this.record, ...changes };
    await this.store.changePreferences(() => ({ spending: this.#record }));
  }
}
