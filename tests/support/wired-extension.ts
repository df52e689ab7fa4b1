import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { launch } from './chromium';
import { enginesOf } from './engines';
import { probeOf } from './extension-probe';
import { importOf } from './import-of';
import { LOOPBACK_ONLY } from './loopback';
import { wirePage } from './wire-page';

/** Runs where a content script would, so the browser vouches for the tab's real origin. */
function post(messages, waitFor) {
  if (!self.port) {
    self.port = chrome.runtime.connect({ name: 'page:sillytavern' });
    self.heard = [];
    self.port.onMessage.addListener((message) => self.heard.push(message));
    self.port.onDisconnect.addListener(() => {
      self.port = undefined;
    });
  }
  for (const message of messages) self.port.postMessage(message);
  if (waitFor === null) return undefined;
  const answer = () => self.heard.findLast(({ ask }) => ask === waitFor);
  return answer() ?? new Promise((resolve) => self.port.onMessage.addListener(() => answer() && resolve(answer())));
}

/**
 * The built extension, with tabs that speak the page protocol in place of a site, and ways to kill its parts.
 * Pass a running `browser` after the extension has been reloaded in it.
 */
export async function wiredExtension({ args = [], browser: running = undefined, ...options } = {}) {
  const browser = running ?? (await launch({ args: [LOOPBACK_ONLY, ...args], ...options }));
  // A page of the extension's origin that asks for nothing by itself.
  const ours = await browser.open('manifest.json');
  const { ask } = probeOf(ours);
  /** A table's rows, read past the worker. */
  const rows = (table) =>
    ours.evaluate(async (table) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await done(indexedDB.open('erstwhile'));
      return done(database.transaction(table).objectStore(table).getAll()).finally(() => database.close());
    }, table);

  if (!running && !options.profile) {
    // Its sample story would ask for summaries too.
    const welcome = await vi.waitUntil(
      () => browser.context.pages().find((page) => page.url().includes('welcome')),
      20_000,
    );
    await welcome.close();
    await ask('library');
    for (const { id } of await rows('stories')) await ask('forget', { story: id });
  }
  const session = await browser.context.newCDPSession(ours);
  await session.send('ServiceWorker.enable');

  /** Through the debugger, since the extension's pages may not turn text into a function. */
  const inTab = (tabId, func, ...values) =>
    session
      .send('Runtime.evaluate', {
        expression: `chrome.scripting.executeScript({ target: { tabId: ${tabId} }, func: ${func}, args: ${JSON.stringify(values)} })`,
        awaitPromise: true,
        returnByValue: true,
      })
      .then(({ result, exceptionDetails }) =>
        exceptionDetails ? Promise.reject(new Error(result.description)) : result.value[0].result,
      );

  async function tab(url, { incognito = false } = {}) {
    const tabId = await ours.evaluate(
      async ({ url, incognito }) => {
        const { id } = incognito
          ? (await chrome.windows.create({ url, incognito })).tabs[0]
          : await chrome.tabs.create({ url });
        while ((await chrome.tabs.get(id)).status !== 'complete')
          await new Promise((resolve) => setTimeout(resolve, 10));
        return id;
      },
      { url, incognito },
    );
    const wire = wirePage(
      (...messages) => inTab(tabId, post, messages, null),
      (wanted) => inTab(tabId, post, [], wanted),
    );
    const view = async () => (await ask('tab', { tabId })).story;
    return {
      ...wire,
      tabId,
      view,
      /** Shows a story, and returns its id in the library once the worker has saved it. */
      async open(id, passages) {
        await wire.show(id, passages);
        await wire.send();
        await ask('prepareBackup', {});
        return (await view()).id;
      },
      /** As a real page does when its port has closed. */
      async reconnect() {
        await inTab(tabId, () => {
          self.port?.disconnect();
          self.port = undefined;
        });
        wire.forgetCopy();
      },
      status: async () => (await view())?.status,
      badge: () => ours.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), tabId),
      run: (func, ...values) => inTab(tabId, func, ...values),
      close: () => ours.evaluate((tabId) => chrome.tabs.remove(tabId), tabId),
    };
  }

  return {
    ...browser,
    ours,
    session,
    ask,
    tab,
    engines: enginesOf(ours),
    async importText(name, text) {
      const { request, content } = importOf(name, text);
      return ask(request, {
        name,
        url: await ours.evaluate((text) => URL.createObjectURL(new Blob([text])), content),
      });
    },
    rows,
    killWorker: () => session.send('ServiceWorker.stopAllWorkers'),
    async killBrowser() {
      const closed = browser.context.waitForEvent('close');
      const pid = Number(readlinkSync(join(browser.profile, 'SingletonLock')).split('-').at(-1));
      // Playwright starts it as the leader of a group of its own, which holds its storage process too.
      process.kill(-pid, 'SIGKILL');
      await closed;
    },
  };
}
