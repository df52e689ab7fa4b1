import type { PreparedMemory } from '../../protocol/page';
import type { Host } from '../adapter';
import { renderInert } from '../inert';
import { sameText, withBlock, withoutBlock } from './block';

const textOf = (prepared: PreparedMemory | undefined) => (prepared ? renderInert(prepared.memory).text : '');

/** A field that a site saves with one story. */
export interface Field {
  /** Nothing while the field is not to be had. */
  read(): Promise<string | undefined> | string | undefined;
  /** Returns false, having written nothing, if the field no longer holds `earlier`. */
  write(value: string, earlier: string): Promise<boolean> | boolean;
  /** The writer is typing in it. */
  inUse(): boolean;
}

/** A page can take a moment to refuse a value, and a server's first answer after a write can be the old one. */
const READ_BACK_AFTER_MS = [30, 400, 1500];

/** A field with a limit has kept only part of what was written, and may have lost some of the writer's text. */
const isCut = (now: string, written: string) =>
  now !== '' && written.includes(now) && !sameText(now, written) && now !== withoutBlock(written);

type Stage = 'unknown' | 'due' | 'written' | 'done' | 'failed';

/**
 * Keeps our block in one story's field. Consent is the worker's to ask: until it is given, no memory arrives here.
 * Nothing is touched before the first `set`.
 */
export class BlockKeeper {
  private readonly ours = new Set<string>();
  private prepared: PreparedMemory | undefined;
  private stage: Stage = 'unknown';
  /** Counts what has been asked for, so that slow work can tell that it is no longer wanted. */
  private round = 0;
  private queue = Promise.resolve();
  private unconfirmed = false;
  /** The last value written, while only the site can have changed it. */
  private written = '';
  private missing = false;

  constructor(
    private readonly host: Pick<Host, 'delivered' | 'trouble'>,
    private readonly field: Field,
  ) {}

  get text(): string {
    return textOf(this.prepared);
  }

  /** Resolves once the field has been written, or cannot be yet. It is read back afterwards. */
  set(prepared: PreparedMemory | undefined): Promise<void> {
    this.want(prepared);
    return this.resume();
  }

  /** As `set`, for a field that is known to hold `value`, and before anything else can run. */
  setAtOnce(prepared: PreparedMemory | undefined, value: string | undefined): void {
    const isSame = prepared?.serial === this.prepared?.serial && textOf(prepared) === this.text;
    if (isSame && this.stage !== 'unknown') return;
    this.want(prepared);
    if (this.field.inUse()) void this.resume();
    else this.beforeTurn(value);
  }

  /** As `set`, for a turn that waits. It need not wait for a block that is already there, or for the writer. */
  async setForTurn(prepared: PreparedMemory | undefined): Promise<void> {
    const isThere = textOf(prepared) === this.text && ['written', 'done'].includes(this.stage);
    const earlier = this.queue;
    this.want(prepared);
    void this.resume(!isThere);
    if (isThere) return earlier;
    // A newer memory may overtake this one.
    for (let round = -1; round !== this.round; await this.resume(true)) round = this.round;
  }

  /** A turn may be about to read the field, which holds `value`. What is due cannot wait for the writer to leave it. */
  beforeTurn(value: string | undefined): void {
    if (this.stage !== 'due') return;
    const writing = this.attempt(() => this.writeOver(value));
    this.queue = this.queue.then(() => writing);
  }

  /** Does what had to wait for the writer, or for the field to appear. */
  resume(isUrgent = false): Promise<void> {
    this.queue = this.queue.then(() => (this.stage === 'due' ? this.attempt(() => this.write(isUrgent)) : undefined));
    return this.queue;
  }

  /** As `resume`, and puts back a block that has been overwritten. For fields that cost nothing to read. */
  check(value: string | undefined): void {
    const changed = value !== undefined && !sameText(value, this.merge(value));
    if (this.stage === 'done' && changed) this.stage = 'due';
    void this.resume();
  }

  /** `value` with the block as it should be now. */
  merge(value: string): string {
    if (this.stage === 'unknown') return value;
    withoutBlock(withBlock('', this.text), this.ours);
    return withBlock(withoutBlock(value, this.ours), this.text);
  }

  /** The story is no longer open. Its block stays, for the next time. */
  close(): void {
    this.round++;
    this.stage = 'unknown';
  }

  private want(prepared: PreparedMemory | undefined): void {
    if (!prepared && !this.prepared && this.stage === 'done') return;
    this.prepared = prepared;
    this.round++;
    this.stage = 'due';
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    const { round } = this;
    try {
      await work();
    } catch {
      if (round === this.round) this.fail('field-refused');
    }
  }

  private async write(isUrgent: boolean): Promise<void> {
    const { round, field } = this;
    const mustWait = () => !isUrgent && field.inUse();
    if (mustWait()) {
      this.written = '';
      return;
    }
    const earlier = await field.read();
    if (round === this.round && this.stage === 'due' && !mustWait()) await this.writeOver(earlier);
  }

  private async writeOver(earlier: string | undefined): Promise<void> {
    const { round, field } = this;
    if (earlier === undefined) {
      if (this.text && !this.missing) this.host.trouble('cannot-deliver', 'no-memory-field');
      this.missing = Boolean(this.text);
      return;
    }
    this.missing = false;
    const value = this.merge(isCut(earlier, this.written) ? this.written : earlier);
    // After a write that has not been seen yet, what was just read may be older than that write.
    if (sameText(value, earlier) && !this.unconfirmed) return this.succeed();
    this.unconfirmed = true;
    this.written = value;
    this.stage = 'written';
    const isWritten = await field.write(value, earlier);
    if (round !== this.round) return;
    if (isWritten) void this.attempt(() => this.readBack(value));
    else this.stage = 'due';
  }

  private async readBack(value: string): Promise<void> {
    const { round, field } = this;
    let now: string | undefined;
    for (const delay of READ_BACK_AFTER_MS) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      if (round !== this.round) return;
      now = await field.read();
      if (round !== this.round) return;
      if (now === undefined) this.stage = 'due';
      else if (sameText(now, this.merge(now)) && !isCut(now, value)) this.succeed();
      if (this.stage !== 'written') return;
    }
    if (!now || !isCut(now, value) || field.inUse()) return this.fail('not-read-back');
    await field.write(withoutBlock(value), now);
    this.fail('field-too-small');
  }

  private succeed(): void {
    this.stage = 'done';
    this.unconfirmed = false;
    this.written = '';
    if (this.prepared) this.host.delivered(this.prepared);
  }

  /** It is tried again with the next memory, and no sooner, so as not to fight the site. */
  private fail(cause: string): void {
    this.stage = 'failed';
    this.written = '';
    this.host.trouble('cannot-deliver', cause);
  }
}
