const LEAST_PAUSE_MS = 100;
/** Neither `pushState` nor a script that sets a field's value fires any event. */
const POLL_MS = 1000;

/** Calls `look` as soon as the page may have changed, then rests for ten times as long as that took. */
export function watchPage(signal: AbortSignal, look: () => void): void {
  let resting = false;
  let due = false;

  function wake(): void {
    due = true;
    if (resting || signal.aborted) return;
    resting = true;
    due = false;
    const began = performance.now();
    try {
      look();
    } finally {
      const pause = Math.max(LEAST_PAUSE_MS, (performance.now() - began) * 10);
      setTimeout(() => {
        resting = false;
        if (due) wake();
      }, pause);
    }
  }

  // After the event, so that the page has acted on it and its own handlers are not kept waiting.
  function soon(): void {
    if (!due && !resting) setTimeout(wake);
    due = true;
  }

  const observer = new MutationObserver(soon);
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  for (const type of ['input', 'click', 'focusout', 'popstate']) {
    window.addEventListener(type, soon, { capture: true, passive: true, signal });
  }
  const poll = setInterval(wake, POLL_MS);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    clearInterval(poll);
  });
  soon();
}

/** Tells a page that is still loading from one that has changed. */
export class Patience {
  private since: number | undefined;
  private spent = false;

  constructor(private readonly ms: number) {}

  /** True once, when it has been asked for longer than its time. */
  runsOut(): boolean {
    this.since ??= performance.now();
    if (this.spent || performance.now() - this.since < this.ms) return false;
    this.spent = true;
    return true;
  }

  reset(): void {
    this.since = undefined;
    this.spent = false;
  }
}
