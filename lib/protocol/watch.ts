import { browser } from 'wxt/browser';
import { onChange } from './requests';

/** A port with this prefix and a story's id says, for as long as it is open, that the writer is looking at that story. */
export const WATCH_PORT = 'watch:';

/** Returns how to stop. A background that has gone to sleep is not woken, but told again when it next speaks. */
export function watchStory(story: string): () => void {
  let port: ReturnType<typeof browser.runtime.connect> | undefined;
  function connect() {
    if (port) return;
    port = browser.runtime.connect({ name: WATCH_PORT + story });
    port.onDisconnect.addListener(() => {
      port = undefined;
    });
  }
  connect();
  const stopListening = onChange(connect);
  return () => {
    stopListening();
    port?.disconnect();
  };
}
