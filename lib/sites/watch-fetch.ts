/** One call that the page makes with `fetch`. */
export interface Outgoing {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly credentials?: RequestCredentials;
  /** The body, if it is JSON: a copy, parsed afresh on each call. */
  json(): Promise<unknown>;
}

export interface Interest {
  /** JSON to send in place of the page's body. */
  body?: unknown;
  /** Gets a copy of the response as soon as its headers arrive, or nothing if the request failed. */
  answered?(response: Response | undefined): void | Promise<void>;
}

/** Returns nothing, and not a promise of nothing, for a call that is none of its business: that call is not delayed. */
export type Watcher = (request: Outgoing) => Interest | Promise<Interest | undefined> | undefined;

/**
 * Shows `watcher` each `fetch` that the page makes. Whatever goes wrong in it, the call goes out as the page made it.
 * Returns a `fetch` that is not watched, for the adapter's own calls.
 */
export function watchFetch(signal: AbortSignal, watcher: Watcher): typeof fetch {
  const original = window.fetch;
  const direct: typeof fetch = (...call) => original.apply(window, call);

  async function send(interest: ReturnType<Watcher>, input: RequestInfo | URL, init?: RequestInit) {
    const { body, answered } = (await Promise.resolve(interest).catch(() => undefined)) ?? {};
    const sent = direct(input, body === undefined ? init : { ...init, body: JSON.stringify(body) });
    if (answered) void report(sent, answered).catch(() => undefined);
    return sent;
  }

  const watched: typeof fetch = (input, init) => {
    let interest: ReturnType<Watcher>;
    try {
      if (!signal.aborted) interest = watcher(describe(input, init));
    } catch {
      // The page's call matters more than our look at it.
    }
    return interest ? send(interest, input, init) : direct(input, init);
  };

  window.fetch = watched;
  signal.addEventListener('abort', () => {
    if (window.fetch === watched) window.fetch = original;
  });
  return direct;
}

async function report(sent: Promise<Response>, answered: NonNullable<Interest['answered']>): Promise<void> {
  const copy = await sent.then(
    (response) => response.clone(),
    () => undefined,
  );
  try {
    await answered(copy);
  } finally {
    // While a copy is open, a page that stops reading a reply cannot hang up on it.
    if (!copy?.bodyUsed) await copy?.body?.cancel();
  }
}

function describe(input: RequestInfo | URL, init: RequestInit = {}): Outgoing {
  const request = input instanceof Request ? input : undefined;
  return {
    url: new URL(request?.url ?? String(input), document.baseURI),
    method: (init.method ?? request?.method ?? 'GET').toUpperCase(),
    headers: new Headers(init.headers ?? request?.headers),
    credentials: init.credentials ?? request?.credentials,
    async json() {
      try {
        return typeof init.body === 'string' ? JSON.parse(init.body) : await request?.clone().json();
      } catch {
        return undefined;
      }
    },
  };
}
