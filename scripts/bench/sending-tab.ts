import { setTimeout as pause } from 'node:timers/promises';
import { type Extension, scriptedSite } from '../../tests/support/pages';

const EVERY_MS = 50;
/** What an action sets off may hold the worker after the action has ended. */
const AFTERMATH_MS = 400;

declare const site: { port: chrome.runtime.Port; heard: unknown[]; longest: number; askedAt?: number };

/** A chat in a tab that asks for its memory all the time. What it returns gives the longest wait during some work. */
export async function sendingTab(extension: Extension, url: string, chat: string[]) {
  const helper = await extension.open('manifest.json');
  const { tabId, show, turn } = await scriptedSite(extension, helper, url, 'sillytavern');
  await show(chat);
  await turn('Where is Pierre?');

  await helper.evaluate(
    async ([tabId, every]) => {
      const keepAsking = (every: number) => {
        const ask = () => {
          site.askedAt = performance.now();
          site.port.postMessage({ type: 'ask', ask: 0, query: 'Where is Pierre?' });
        };
        site.port.onMessage.addListener((message) => {
          if (message.ask !== 0) return;
          site.longest = Math.max(site.longest, performance.now() - (site.askedAt ?? 0));
          site.askedAt = undefined;
          site.heard.length = 0;
          setTimeout(ask, every);
        });
        ask();
      };
      // Under tsx, `ask` is wrapped in a call that records its name.
      await chrome.scripting.executeScript({
        target: { tabId },
        func: () => void Reflect.set(self, '__name', (named: unknown) => named),
      });
      await chrome.scripting.executeScript({ target: { tabId }, func: keepAsking, args: [every] });
    },
    [tabId, EVERY_MS] as const,
  );

  const takeLongest = () =>
    helper.evaluate(async (tabId) => {
      const [frame] = await chrome.scripting.executeScript({
        target: { tabId },
        func: () => {
          const { longest, askedAt = performance.now() } = site;
          site.longest = 0;
          return Math.max(longest, performance.now() - askedAt);
        },
      });
      return frame?.result ?? Number.NaN;
    }, tabId);

  return async (work: () => Promise<unknown>) => {
    await takeLongest();
    const started = performance.now();
    await work();
    const ms = performance.now() - started;
    await pause(AFTERMATH_MS);
    return { ms, waited: await takeLongest() };
  };
}
