import type { CallFault } from '../../protocol/page';
import { CallError } from '../adapter';
import type { SiteReply } from './reply';

const FAULTS: [RegExp, CallFault][] = [
  [/moderation|flagged|content.(filter|policy)|Prompt was blocked/i, 'moderated'],
  [/context[ _](length|size|window)|maximum context|too (long|large)|^413\b/i, 'too-long'],
  [/payment required|insufficient.(quota|credit|balance)|^402\b/i, 'no-credit'],
  [/unauthori[sz]ed|forbidden|api.?key|^40[13]\b/i, 'unauthorised'],
  [/too many requests|rate.?limit|quota|^429\b/i, 'rate-limited'],
  [/ECONN|ENOTFOUND|refused|fetch|NetworkError|not found|not available|^404\b/i, 'unreachable'],
];

/** A model's server said no. Only the kind of fault leaves the page: the words may quote the writer's key. */
export class Refusal extends CallError {
  constructor(
    readonly complaint: string,
    retryAfterMs?: number,
  ) {
    super(FAULTS.find(([sign]) => sign.test(complaint))?.[1] ?? 'server-error', retryAfterMs);
  }
}

/** Posts JSON to a model. SillyTavern's server answers 200 for some refusals, and puts the real status inside. */
export async function post<Reply = SiteReply>(
  send: typeof fetch,
  url: string | URL,
  body: object,
  init: RequestInit,
): Promise<Reply> {
  const response = await send(url, { ...init, method: 'POST', body: JSON.stringify(body) }).catch((error) => {
    throw new Refusal(String(error));
  });
  const reply = await response.json().catch(() => undefined);
  if (response.ok && reply && !reply.error) return reply;
  const status = reply?.status ?? response.status;
  const words = [reply?.quota_error && 'insufficient quota', reply?.error?.message ?? reply?.response ?? reply?.error];
  const wait = Math.ceil(Number(response.headers.get('retry-after')) * 1000);
  throw new Refusal([status, ...words].filter(Boolean).join(' '), wait > 0 ? wait : undefined);
}
