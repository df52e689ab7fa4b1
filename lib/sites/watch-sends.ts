/** Returns nothing, and not a promise of nothing, for a frame that is none of its business: that frame is not delayed. */
export type FrameWatcher = (text: string, socket: WebSocket) => Promise<string | undefined> | undefined;

/**
 * Shows `watcher` each text that the page sends on a WebSocket, and sends what it returns in its place. Whatever goes
 * wrong in it, the frame goes out as the page made it. A socket's frames keep their order.
 */
export function watchFrames(signal: AbortSignal, watcher: FrameWatcher): void {
  const { prototype } = WebSocket;
  const original = prototype.send;
  const queues = new WeakMap<WebSocket, Promise<void>>();

  function watched(this: WebSocket, data: Parameters<WebSocket['send']>[0]): void {
    let changed: ReturnType<FrameWatcher>;
    try {
      if (!signal.aborted && typeof data === 'string' && this.readyState === this.OPEN) changed = watcher(data, this);
    } catch {
      // The page's frame matters more than our look at it.
    }
    const earlier = queues.get(this);
    if (!changed && !earlier) {
      original.call(this, data);
      return;
    }
    const sent = Promise.all([changed?.catch(() => undefined), earlier]).then(([text]) => {
      if (queues.get(this) === sent) queues.delete(this);
      original.call(this, text ?? data);
    });
    queues.set(this, sent);
  }

  prototype.send = watched;
  signal.addEventListener('abort', () => {
    if (prototype.send === watched) prototype.send = original;
  });
}

/** Shows `watcher` each text that the page sends with an XMLHttpRequest. It can only look. */
export function watchXhr(signal: AbortSignal, watcher: (text: string) => void): void {
  const { prototype } = XMLHttpRequest;
  const original = prototype.send;

  function watched(this: XMLHttpRequest, body?: Parameters<XMLHttpRequest['send']>[0]): void {
    original.call(this, body);
    if (!signal.aborted && typeof body === 'string') queueMicrotask(() => watcher(body));
  }

  prototype.send = watched;
  signal.addEventListener('abort', () => {
    if (prototype.send === watched) prototype.send = original;
  });
}
