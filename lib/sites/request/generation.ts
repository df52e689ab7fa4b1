import type { PreparedMemory } from '../../protocol/page';
import type { Host } from '../adapter';
import { type Outgoing, watchFetch } from '../watch-fetch';
import type { ChatMessage } from './chat-messages';
import { asksForText, watchOtherRoutes } from './other-routes';

/** The body of a call for text, in any of the OpenAI, Kobold, llama.cpp and Ollama forms. */
export interface Generation {
  prompt?: string;
  /** KoboldCpp keeps this in front of the prompt, however much of that it has to cut. */
  memory?: string;
  messages?: ChatMessage[];
  max_context_length?: number;
  truncation_length?: number;
  max_length?: number;
  max_tokens?: number;
  n_predict?: number;
  options?: { num_ctx?: number };
  params?: Generation;
}

const PATHS = /\/(completions?|generate(\/stream|\/text\/async)?|api\/chat)\/?$/;
/** With no tokenizer to ask, we allow for one that makes this many tokens of each that we estimate. */
const CAUTION = 1.15;
const LONGEST_REPLY_MS = 120_000;

/** The room for a prompt, in our own estimated tokens. A reply with no limit, or a vast one, gets an eighth. */
export function promptTokensOf(context: number, reply = 0): number {
  return Math.floor((context - (reply > 0 && reply <= context / 2 ? reply : context / 8)) / CAUTION);
}

export const contextOf = (body: Generation): number | undefined =>
  body.max_context_length ?? body.truncation_length ?? body.options?.num_ctx;

export const replyOf = (body: Generation): number | undefined => body.max_length ?? body.max_tokens ?? body.n_predict;

/**
 * Takes the address of a reply that has begun, and tells the host when it ends. The browser's own timings show that:
 * to read along with the page would keep the model writing after the page has stopped listening.
 */
function followReplies(host: Host): (address: string | undefined) => void {
  let awaited: { address: string; since: number } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function follow(address: string | undefined): void {
    awaited = address ? { address, since: Math.floor(performance.now()) - 1 } : undefined;
    clearTimeout(timer);
    if (address) timer = setTimeout(() => follow(undefined), LONGEST_REPLY_MS);
    host.generating(Boolean(address));
  }
  const observer = new PerformanceObserver((entries) => {
    const ended = ({ name, startTime }: PerformanceEntry) => name === awaited?.address && startTime >= awaited.since;
    if (entries.getEntries().some(ended)) follow(undefined);
  });
  observer.observe({ type: 'resource' });
  host.signal.addEventListener('abort', () => observer.disconnect());
  return follow;
}

export interface Rewritten {
  body: Generation;
  prepared: PreparedMemory;
}

/**
 * Shows `rewrite` each call for text that the page makes, and reports what becomes of it.
 * The call goes out unchanged if `rewrite` returns nothing or fails. Returns a `fetch` that is not watched.
 */
export function watchGenerations(
  host: Host,
  rewrite: (body: Generation, request: Outgoing) => Promise<Rewritten | undefined>,
) {
  const generating = followReplies(host);
  watchOtherRoutes(host);
  function unknownForm(json: unknown): undefined {
    if (asksForText(json)) host.missedTurn();
  }
  return watchFetch(host.signal, (request) => {
    if (request.method !== 'POST') return undefined;
    if (!PATHS.test(request.url.pathname)) return void request.json().then(unknownForm);
    return request.json().then(async (json) => {
      const body = json as Generation | undefined;
      if (typeof body?.prompt !== 'string' && !Array.isArray(body?.messages)) return unknownForm(body);
      const rewritten = await rewrite(body, request).catch(() => host.trouble('cannot-deliver', 'odd-request'));
      generating(request.url.href);
      return {
        body: rewritten?.body,
        answered(response) {
          if (!response?.ok) generating(undefined);
          else if (rewritten) host.delivered(rewritten.prepared);
        },
      };
    });
  });
}
