import { watchFrames } from '../watch-sends';

export interface Turn {
  /** JSON to send in place of the page's frame. */
  body?: unknown;
  /** The server has taken it. */
  began(): void;
  ended(): void;
}

/**
 * The site's own model is called over one socket, which its summaries share, so answers are matched by `requestId`.
 * Each frame holds the writer's token: it is changed here, in the page, and only its messages are passed on.
 */
export function watchModelSocket(
  signal: AbortSignal,
  isModel: (url: URL) => boolean,
  onTurn: (body: unknown) => Promise<Turn | undefined>,
): void {
  async function pass(text: string, socket: WebSocket): Promise<string | undefined> {
    const frame = JSON.parse(text);
    const turn = frame?.generateMode ? await onTurn(frame) : undefined;
    if (!turn) return undefined;
    follow(socket, frame.requestId, turn);
    return turn.body ? JSON.stringify(turn.body) : undefined;
  }

  function follow(socket: WebSocket, requestId: unknown, turn: Turn): void {
    const following = new AbortController();
    const listening = { signal: AbortSignal.any([signal, following.signal]) };
    let hasBegun = false;
    function end(): void {
      following.abort();
      turn.ended();
    }
    function hear({ data }: MessageEvent): void {
      if (typeof data !== 'string' || !data.includes(`"${requestId}"`)) return;
      const { type } = JSON.parse(data);
      // Nobody has recorded an error frame, so whatever is not known to go on ends the turn.
      const goesOn = type === 'meta' || type === 'chunk';
      if (goesOn && !hasBegun) turn.began();
      hasBegun = true;
      if (!goesOn) end();
    }
    socket.addEventListener('message', hear, listening);
    socket.addEventListener('close', end, listening);
    if (socket.readyState !== socket.OPEN) end();
  }

  watchFrames(signal, (text, socket) => (isModel(new URL(socket.url)) ? pass(text, socket) : undefined));
}
