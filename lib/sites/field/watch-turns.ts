import { nextTask } from '../page/next-task';

/**
 * A page that builds its prompt from a box gives no warning of a turn. So `changed` is called the moment that the page
 * may have changed, before any timer or request can run, and `pressed` before the page hears of anything that may send.
 */
export function watchTurns(
  signal: AbortSignal,
  box: () => Element | undefined,
  { changed, pressed }: { changed(): void; pressed(): void },
): void {
  // A write to the box can redraw the page, and would undo a key that its editor has yet to take in.
  let isTyping = false;
  const observer = new MutationObserver(() => isTyping || changed());
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  signal.addEventListener('abort', () => observer.disconnect());

  function typed(): void {
    isTyping = false;
    if (!signal.aborted) changed();
  }

  function typing(): void {
    isTyping = true;
    // The page may keep the event to itself.
    void nextTask().then(() => isTyping && typed());
  }

  const listening = { capture: true, passive: true, signal };
  window.addEventListener('beforeinput', typing, listening);
  window.addEventListener('input', ({ target }) => target !== box() && typed(), { passive: true, signal });

  function press(event: Event): void {
    const key = event instanceof KeyboardEvent ? event : undefined;
    if (key && key.key !== 'Enter') return;
    if (event.target === box() && !(key?.ctrlKey || key?.metaKey || key?.altKey)) return;
    changed();
    pressed();
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'submit']) window.addEventListener(type, press, listening);
}
