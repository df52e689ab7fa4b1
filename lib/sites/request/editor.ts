import type { Passage } from '../../story/passage';
import type { Host } from '../adapter';

const SETTLE_MS = 300;

/** Calls `look` now, and whenever the page has changed and come to rest. If it throws, the page cannot be read. */
export function watchEditor(host: Host, look: () => void | Promise<void>): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      try {
        if (!host.signal.aborted) await look();
      } catch {
        host.trouble('cannot-read', 'no-story-text');
      }
    }, SETTLE_MS);
  };
  const observer = new MutationObserver(soon);
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['readonly'] });
  for (const type of ['input', 'focusout']) window.addEventListener(type, soon, { capture: true, signal: host.signal });
  host.signal.addEventListener('abort', () => observer.disconnect());
  soon();
}

/** A name for a story that has none. */
export const openingWords = (passages: readonly Passage[]): string =>
  (passages[0]?.text ?? '').slice(0, 60).replace(/(?<=.{40})\s+\S*$/s, '…');
