import type { Host } from '../adapter';
import { watchFrames, watchXhr } from '../watch-sends';

const PROMPT = ['prompt', 'messages', 'contents', 'input'];
/** A call that only saves the story or counts its tokens has none of these beside it. */
const SAMPLING = ['stream', 'temperature', 'max_tokens', 'max_length', 'n_predict', 'generationConfig'];

/** Whether this body asks a model for text, in whatever form. */
export function asksForText(body: unknown): boolean {
  const has = (key: string) => key in Object(body);
  return PROMPT.some(has) && SAMPLING.some(has);
}

/** Reports the calls for text that leave by a route on which we cannot add memory. */
export function watchOtherRoutes(host: Host): void {
  function look(text: string): undefined {
    try {
      // Socket.IO puts a number before a list of the event's name and its arguments.
      if ([JSON.parse(text.replace(/^\d+/, ''))].flat().some(asksForText)) host.missedTurn();
    } catch {
      // It is not JSON.
    }
  }
  watchXhr(host.signal, look);
  watchFrames(host.signal, look);
}
