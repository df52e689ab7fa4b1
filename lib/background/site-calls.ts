import { type Completion, type CompletionRequest, EngineError } from '../engines/engine';
import type { FromPage, Profile, ToPage } from '../protocol/page';

const PATIENCE_MINUTES = 5;
const AFTER_GIVING_WAY_MS = 500;
const LONGEST_WAIT_MS = 60 * 60_000;

const EXPLANATIONS = {
  unreachable: 'siteModel.unreachable',
  unauthorised: 'siteModel.unauthorised',
  'no-credit': 'siteModel.noCredit',
  moderated: 'siteModel.moderated',
  'rate-limited': 'siteModel.rateLimited',
  'server-error': 'siteModel.serverError',
  'too-long': 'siteModel.tooLong',
} as const;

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

  async complete(profile: Profile, request: CompletionRequest, signal?: AbortSignal): Promise<Completion> {
    for (;;) {
      const reply = await this.#call(profile, request, signal);
      if (reply.type === 'completed') {
        const { type, call, ...completion } = reply;
        return completion;
      }
      if (reply.fault !== 'gave-way') {
        const wait = Math.min(reply.retryAfterMs ?? 0, LONGEST_WAIT_MS);
        throw new EngineError(reply.fault, EXPLANATIONS[reply.fault], { site: this.site }, wait);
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
    return new EngineError('unreachable', 'siteModel.closed', { site: this.site });
  }

  #call(profile: Profile, request: CompletionRequest, signal?: AbortSignal): Promise<Reply> {
    signal?.throwIfAborted();
    if (this.#closed) throw this.#gone();
    const call = ++this.#last;
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply | Error) => {
        this.#waiting.delete(call);
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        if ('call' in reply) return resolve(reply);
        this.post({ type: 'abort', call });
        reject(reply);
      };
      const abort = () => settle(new DOMException('', 'AbortError'));
      const late = { site: this.site, minutes: PATIENCE_MINUTES };
      const timer = setTimeout(
        () => settle(new EngineError('timeout', 'siteModel.silent', late)),
        PATIENCE_MINUTES * 60_000,
      );
      signal?.addEventListener('abort', abort);
      this.#waiting.set(call, settle);
      this.post({ type: 'call', call, profile, request });
    });
  }
}
