import type { FromPage, ToPage } from '../../protocol/page';
import { CallError, type Hooks } from '../adapter';

/** The calls under way to the site's own model. */
export class Calls {
  private readonly running = new Map<number, AbortController>();

  constructor(private readonly send: (message: FromPage) => void) {}

  async run({ call, profile, request }: Extract<ToPage, { type: 'call' }>, hooks: Hooks): Promise<void> {
    const controller = new AbortController();
    this.running.set(call, controller);
    let outcome: FromPage;
    try {
      if (!hooks.complete) throw new CallError('unreachable');
      outcome = { type: 'completed', call, ...(await hooks.complete(profile, request, controller.signal)) };
    } catch (error) {
      const { fault, retryAfterMs } = error instanceof CallError ? error : new CallError('server-error');
      outcome = { type: 'call-failed', call, fault, retryAfterMs };
    }
    if (controller.signal.aborted) return;
    this.running.delete(call);
    this.send(outcome);
  }

  abort(call: number): void {
    this.running.get(call)?.abort();
    this.running.delete(call);
  }

  /** Returns the calls that it stopped. */
  abortAll(): number[] {
    const calls = [...this.running.keys()];
    for (const call of calls) this.abort(call);
    return calls;
  }

  /** The writer's own send comes first. */
  giveWay(calls = this.abortAll()): void {
    for (const call of calls) this.send({ type: 'call-failed', call, fault: 'gave-way' });
  }
}
