import { createParser } from 'eventsource-parser';
import { InputError } from '../errors';
import { isOnThisMachine, serverAddress } from './address';
import { EngineError } from './engine';
import { type Provider, type ProviderId, providerOf } from './providers';

export interface Server {
  url: string;
  key?: string;
  provider?: ProviderId;
  /** How long the server may say nothing before it counts as hung. */
  patienceMs?: number;
}

/** A response, with the JSON values in it, whether it came whole or as a stream. */
export interface Answer {
  response: Response;
  values: unknown[];
}

interface Post {
  body: object;
  signal?: AbortSignal;
  /** Whether a streamed value holds anything that the model wrote. */
  isWriting?(value: unknown): boolean;
}

const LIST_PATIENCE_MS = 10_000;
/** A server on a CPU can be silent this long while it loads a model and reads a span. */
const REPLY_PATIENCE_MS = 120_000;
/** Keep-alives show that it has not hung, and so earn it this many times as long. */
const KEEP_ALIVE_PATIENCE = 2.5;
const MAX_REPLY_CHARACTERS = 20_000_000;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads server-sent events, or Ollama's one value a line. */
function streamReader({ headers }: Response, onValue: (value: unknown) => void): (text: string) => void {
  if (!headers.get('content-type')?.includes('ndjson')) {
    return createParser({ onEvent: ({ data }) => onValue(data === '[DONE]' ? data : parseJson(data)) }).feed;
  }
  let rest = '';
  return (text) => {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) if (line.trim()) onValue(parseJson(line));
  };
}

/** One server. Its calls share a clock, since a server that is answering one call has not hung on those queued behind. */
export class Connection {
  readonly url: string;
  /** The address without `/v1`, where a program keeps its own API. */
  readonly root: string;
  readonly host: string;
  readonly key: string | undefined;
  readonly provider: Provider | undefined;
  /** The writer runs it, and so can look at its log. */
  readonly isOwn: boolean;
  #wroteAt = 0;

  constructor(private readonly server: Server) {
    this.url = serverAddress(server.url);
    this.root = this.url.replace(/\/v1$/, '');
    this.provider = providerOf({ ...server, url: this.url });
    this.host = this.provider?.name ?? new URL(this.url).host;
    this.isOwn = !this.provider && (isOnThisMachine(this.url) || this.url.startsWith('http:'));
    this.key = server.key?.trim() || undefined;
    if (this.key && /[^ -~]/.test(this.key)) throw new InputError('server.badKey');
  }

  async ask(url: string, post?: Post): Promise<Answer> {
    const { host, key } = this;
    const patience = this.server.patienceMs ?? (post ? REPLY_PATIENCE_MS : LIST_PATIENCE_MS);
    const started = Date.now();
    let heardAt = started;
    const hung = new AbortController();
    const watch = () => {
      const wroteAt = post ? Math.max(started, this.#wroteAt) : started;
      const silent = { code: 'server.silent', ms: patience, since: Math.max(heardAt, wroteAt) } as const;
      const stalled = { code: 'server.stalled', ms: patience * KEEP_ALIVE_PATIENCE, since: wroteAt } as const;
      const { code, ms, since } = silent.since + silent.ms < stalled.since + stalled.ms ? silent : stalled;
      const left = since + ms - Date.now();
      if (left > 0) timer = setTimeout(watch, left);
      else hung.abort(new EngineError('timeout', code, { host, seconds: Math.ceil(ms / 1000) }));
    };
    let timer = setTimeout(watch, patience);
    let response: Response | undefined;
    try {
      response = await fetch(url, {
        method: post ? 'POST' : 'GET',
        headers: {
          ...(post && { 'content-type': 'application/json' }),
          ...(key && { authorization: `Bearer ${key}`, ...this.provider?.headers?.(key) }),
        },
        body: post && JSON.stringify(post.body),
        credentials: 'omit',
        // Consent covers this address only.
        redirect: 'error',
        signal: AbortSignal.any(post?.signal ? [post.signal, hung.signal] : [hung.signal]),
      });
      const values = await this.#read(response, post, () => {
        heardAt = Date.now();
      });
      if (post && response.ok) this.#wroteAt = Date.now();
      return { response, values };
    } catch (error) {
      post?.signal?.throwIfAborted();
      hung.signal.throwIfAborted();
      if (error instanceof EngineError) throw error;
      if (response) throw this.brokeOff();
      throw new EngineError('unreachable', this.provider ? 'server.offline' : 'server.unreachable', { host });
    } finally {
      clearTimeout(timer);
    }
  }

  /** What a program's own API says of itself, or nothing if it is another program. */
  async lookUp(path: string): Promise<unknown> {
    const { response, values } = await this.ask(this.root + path);
    return response.ok ? values[0] : undefined;
  }

  unintelligible(): EngineError {
    return new EngineError('server-error', 'server.notAnApi', { host: this.host });
  }

  brokeOff(): EngineError {
    return new EngineError('broke-off', 'server.brokeOff', { host: this.host });
  }

  async #read(response: Response, post: Post | undefined, heard: () => void): Promise<unknown[]> {
    const streamed: unknown[] = [];
    const feed = streamReader(response, (value) => {
      streamed.push(value);
      if (post?.isWriting?.(value)) this.#wroteAt = Date.now();
    });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let text = '';
    for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
      heard();
      feed(piece.value);
      text += piece.value;
      if (text.length > MAX_REPLY_CHARACTERS) {
        await reader?.cancel();
        throw this.unintelligible();
      }
    }
    feed('\n\n');
    const whole = parseJson(text);
    return whole === undefined ? streamed : [whole];
  }
}
