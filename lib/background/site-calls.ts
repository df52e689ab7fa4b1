import { type Completion, type CompletionRequest, EngineError } from '../engines/engine';
import type { CallFault, FromPage, ToPage } from '../protocol/page';

const PATIENCE_MS = 5 * 60_000;
const AFTER_GIVING_WAY_MS = 500;
const LONGEST_WAIT_MS = 60 * 60_000;

const EXPLANATIONS: Record<Exclude<CallFault, 'gave-way'>, string> = {
  unreachable: 'could not reach its model. Check the site’s connection.',
  unauthorised: 'was refused by its model’s provider. Check the key or the subscription on the site.',
  'rate-limited': 'has asked us to wait. Summarising goes on by itself.',
  'server-error': 'got an error from its model. Check the site’s connection.',
  'too-long': 'cannot give its model this much text at once. Raise its context size.',
};

type Reply = Extract<FromPage, { type: 'completed' | 'call-failed' }>;

/** Calls to a site's own model, through one of its pages. */
export class SiteCalls {
  #last = 0;
  #closed = false;
  readonly #waiting = new Map<number, (reply: Reply | EngineError) => void>();

  constructor(
    private readonly site: string,
    private readonly post: (message: ToPage) => void,
    /** Resolves once the writer's own send is over. */
    private readonly calm: () => Promise<void>,
  ) {}

  async complete(profile: string, request: CompletionRequest, signal?: AbortSignal): Promise<Completion> {
    for (;;) {
      const reply = await this.#call(profile, request, signal);
      if (reply.type === 'completed') return { text: reply.text, cutOff: reply.cutOff };
      if (reply.fault !== 'gave-way') {
        const wait = Math.min(reply.retryAfterMs ?? 0, LONGEST_WAIT_MS);
        throw new EngineError(reply.fault, `${this.site} ${EXPLANATIONS[reply.fault]}`, {}, wait);
      }
      await new Promise((resolve) => setTimeout(resolve, AFTER_GIVING_WAY_MS));
      await this.calm();
    }
  }

  answer(reply: Reply): void {
    this.#waiting.get(reply.call)?.(reply);
  }

  close(): void {
    this.#closed = true;
    for (const settle of this.#waiting.values()) settle(this.#gone());
  }

  #gone(): EngineError {
    return new EngineError('unreachable', `The page of ${this.site} was closed. Open the story there to go on.`);
  }

  #call(profile: string, request: CompletionRequest, signal?: AbortSignal): Promise<Reply> {
    signal?.throwIfAborted();
    if (this.#closed) throw this.#gone();
    const call = ++this.#last;
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply | Error) => {
        this.#waiting.delete(call);
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        if (!(reply instanceof Error)) return resolve(reply);
        this.post({ type: 'abort', call });
        reject(reply);
      };
      const abort = () => settle(new Error('The call is no longer wanted.'));
      const late = `The model of ${this.site} gave no answer for five minutes. Check the site’s connection.`;
      const timer = setTimeout(() => settle(new EngineError('timeout', late)), PATIENCE_MS);
      signal?.addEventListener('abort', abort);
      this.#waiting.set(call, settle);
      this.post({ type: 'call', call, profile, request });
    });
  }
}
