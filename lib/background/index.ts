import { type Browser, browser } from 'wxt/browser';
import { embedInHost } from '../engines/host-link';
import type { ModelManager } from '../engines/manager';
import { InputError } from '../errors';
import { isOwnPage, serve } from '../platform/messaging';
import { announceChange, type Handlers } from '../protocol/requests';
import { WATCH_PORT } from '../protocol/watch';
import { wakePage } from '../sites/inject';
import { siteOfPort } from '../sites/list';
import { isDiskFull, Store } from '../store/store';
import { Background } from './background';
import { badges, hadStory } from './badge';
import { handlersOf } from './handlers';
import type { PageConnection } from './page-connection';
import { PrivateWindows } from './private-windows';
import { serveRemember } from './remember-routes';
import { resumeWork } from './resume-work';

const ANNOUNCE_EVERY_MS = 200;
const WAKING_MS = 1000;

/** Puts the library to work in the background worker. Call it as the worker starts: a later listener misses its event. */
export function serveLibrary(models: ModelManager): void {
  const started = start(models);

  browser.runtime.onConnect.addListener((port) =>
    (port.name.startsWith(WATCH_PORT) ? serveWatcher : servePage)(port, started),
  );
  if (browser.windows)
    browser.windows.onRemoved.addListener(async () => (await started).privateWindows.forgetIfClosed());
  else browser.tabs.onRemoved.addListener(async (tabId) => (await started).privateWindows.forgetIfClosed(tabId));
  serveRemember(async (tabId) => {
    const { background } = await started;
    return [background.library, await pageIn(background, tabId)];
  });
  // Another version may pick other sentences.
  browser.runtime.onInstalled.addListener(async () => (await started).background.library.store.drafts.clear());
  // Starting is all that these have to bring about.
  browser.alarms.onAlarm.addListener(() => {});
  browser.runtime.onStartup.addListener(() => {});

  serve(
    'library',
    started.then(({ handlers }) => namingFullDisk(handlers)),
  );
}

function namingFullDisk(handlers: Handlers): object {
  const named = (error: unknown) => Promise.reject(isDiskFull(error) ? new InputError('disk.full') : error);
  return Object.fromEntries(
    Object.entries(handlers).map(([name, handle]) => [name, (data: never) => handle(data).catch(named)]),
  );
}

async function start(models: ModelManager) {
  const background = await Background.start(new Store(), models, embedInHost);
  announceChanges(background, [badges(background), resumeWork(background.library)]);
  const handlers = handlersOf(background, {
    pageIn: (tabId) => pageIn(background, tabId),
    async read(url) {
      if (!url.startsWith('blob:')) throw new InputError('story.notAFile');
      return (await fetch(url)).blob();
    },
    about: { version: browser.runtime.getManifest().version, browser: navigator.userAgent },
  });
  return { background, handlers, privateWindows: new PrivateWindows(background) };
}

/** A page that lost its port when the worker slept is waited for, or the popup would first say that it has no story. */
async function pageIn(background: Background, tabId: number): Promise<PageConnection | undefined> {
  if (!background.pageIn(tabId)?.hasSpoken) {
    const [isExpected] = await Promise.all([hadStory(tabId), background.pageIn(tabId) ?? wakePage(tabId)]);
    const until = Date.now() + WAKING_MS;
    while (isExpected && !background.pageIn(tabId)?.hasSpoken && Date.now() < until) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }
  await background.pageIn(tabId)?.inOrder(() => {});
  const page = background.pageIn(tabId);
  if (page?.story) background.library.watchers.set(page.binding, page.story);
  return page;
}

function announceChanges({ library }: Background, others: (() => void)[]): void {
  const changed = new Set<string | undefined>();
  let lastAt = 0;
  function announce() {
    const stories = changed.has(undefined) ? 'all' : [...changed].filter((id) => id !== undefined);
    changed.clear();
    lastAt = Date.now();
    announceChange({ stories });
    for (const tell of others) tell();
  }
  library.onChange((story) => {
    if (changed.size === 0) setTimeout(announce, Math.max(20, lastAt + ANNOUNCE_EVERY_MS - Date.now()));
    changed.add(story?.id);
  });
}

function serveWatcher(port: Browser.runtime.Port, started: ReturnType<typeof start>): void {
  if (!isOwnPage(port.sender)) return;
  const watching = started.then(async ({ background: { library } }) => {
    library.watchers.set(port, await library.find(port.name.slice(WATCH_PORT.length)));
    return library.watchers;
  });
  port.onDisconnect.addListener(async () => (await watching).set(port, undefined));
}

function servePage(port: Browser.runtime.Port, started: ReturnType<typeof start>): void {
  const site = siteOfPort(port.name);
  if (!site) return;
  const { tab, origin = '' } = port.sender ?? {};
  // Sandboxed frames all call their origin "null", and would share their stories.
  if (tab?.id === undefined || !/^https?:\/\//.test(origin)) {
    port.disconnect();
    return;
  }
  const { id: tabId, incognito } = tab;

  let isOpen = true;
  const post = (message: unknown) => {
    try {
      if (isOpen) port.postMessage(message);
    } catch {
      isOpen = false;
    }
  };
  const connected = started.then(async ({ background, privateWindows }) => {
    const store = incognito ? await privateWindows.store() : background.library.store;
    return { background, page: background.connect({ site, origin, tabId, store, post }) };
  });
  port.onMessage.addListener((message) => {
    // With a store that will not open, a send goes out unchanged and at once. The popup says why.
    const unserved = () => message?.type === 'ask' && post({ type: 'memory', ask: message.ask });
    void connected.then(({ page }) => page.receive(message), unserved);
  });
  port.onDisconnect.addListener(() => {
    isOpen = false;
    // A page that goes into the back-forward cache closes its port with an error, which the browser logs unless read.
    void browser.runtime.lastError;
    void connected.then(({ background, page }) => background.disconnect(page));
  });
}
