import { browser } from 'wxt/browser';

/** The browser stops a background that has called none of its functions for 30 seconds, even in the middle of a job. */
const PULSE_MS = 20_000;

/** Keeps the background running until the function that it returns is called. */
export function keepAlive(): () => void {
  const timer = setInterval(() => void browser.runtime.getPlatformInfo(), PULSE_MS);
  return () => clearInterval(timer);
}

export const keepAliveFor = <T>(work: Promise<T>): Promise<T> => work.finally(keepAlive());

/** What it returns keeps the background running for `ms` from its latest call. */
export function lingering(ms: number): () => void {
  let letSleep: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    letSleep ??= keepAlive();
    clearTimeout(timer);
    timer = setTimeout(() => {
      letSleep?.();
      letSleep = undefined;
    }, ms);
  };
}
