import { isApi } from './api';

export interface Frame {
  actionUpdates?: { adventureId?: string; actions?: unknown };
  contextUpdate?: { contextSections?: { text?: string }[] };
}

interface Listener {
  opened(): void;
  frame(frame: Frame): void;
}

/** Listens to the page's subscriptions. Returns whether a socket is open. The page needs a real subclass. */
export function watchSocket(signal: AbortSignal, listener: Listener): () => boolean {
  const Original = window.WebSocket;
  let newest: WebSocket | undefined;

  function hear({ data }: MessageEvent): void {
    if (typeof data !== 'string' || !/"(actionUpdates|contextUpdate)"/.test(data)) return;
    listener.frame(JSON.parse(data).payload?.data ?? {});
  }

  class Watched extends Original {
    constructor(...call: ConstructorParameters<typeof WebSocket>) {
      super(...call);
      if (!isApi(new URL(this.url))) return;
      newest = this;
      this.addEventListener('open', () => listener.opened(), { signal });
      this.addEventListener('message', hear, { signal });
    }
  }

  window.WebSocket = Watched;
  signal.addEventListener('abort', () => {
    if (window.WebSocket === Watched) window.WebSocket = Original;
  });
  return () => newest?.readyState === Original.OPEN;
}
