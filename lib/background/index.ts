import * as v from 'valibot';
import { type Browser, browser } from 'wxt/browser';
import type { ModelManager } from '../engines/manager';
import { InputError } from '../errors';
import { CHANGES_CHANNEL, type Change, type Reply, type Requests } from '../protocol/requests';
import { wakePage } from '../sites/inject';
import { siteOfPort } from '../sites/list';
import { isDiskFull, Store } from '../store/store';
import { Background } from './background';
import { badges, hadStory } from './badge';
import { handlersOf } from './handlers';
import type { PageConnection } from './page-connection';
import { PrivateWindows } from './private-windows';
import { resumeWork } from './resume-work';

const ANNOUNCE_EVERY_MS = 200;
const WAKING_MS = 1000;
/** The engines' own messages say whom they are `to`. */
const requestSchema = v.object({ type: v.string(), data: v.optional(v.unknown()), to: v.optional(v.never()) });

/** Puts the library to work in the background worker. Call it as the worker starts: a later listener misses its event. */
export function serveLibrary(models: ModelManager): void {
  const started = start(models);

  browser.runtime.onConnect.addListener((port) => servePage(port, started));
  browser.windows?.onRemoved.addListener(async () => (await started).privateWindows.forgetIfClosed());
  // Another version may pick other sentences.
  browser.runtime.onInstalled.addListener(async () => (await started).background.library.store.drafts.clear());
  // Starting is all that these have to bring about.
  browser.alarms.onAlarm.addListener(() => {});
  browser.runtime.onStartup.addListener(() => {});

  browser.runtime.onMessage.addListener((message, sender, respond) => {
    if (!v.is(requestSchema, message)) return undefined;
    // A content script has the extension's id too, but its page's address.
    const isOurs = sender.url?.startsWith(browser.runtime.getURL('/'));
    const answer = isOurs
      ? started.then<unknown>(({ handlers }) => handlers[message.type as keyof Requests](message.data as never))
      : Promise.reject(new Error('Refused.'));
    answer.then(
      (res) => respond({ res }),
      (error) => respond({ err: errorOf(error) }),
    );
    return true;
  });
}

function errorOf(thrown: unknown): Reply['err'] {
  const error = isDiskFull(thrown) ? new InputError('The disk is full. Free some space, then try again.') : thrown;
  return error instanceof Error
    ? { name: error.name, message: error.message }
    : { name: 'Error', message: String(error) };
}

async function start(models: ModelManager) {
  const background = await Background.start(new Store(), models);
  announceChanges(background, [badges(background), resumeWork(background.library)]);
  const handlers = handlersOf(background, {
    pageIn: (tabId) => pageIn(background, tabId),
    async read(url) {
      if (!url.startsWith('blob:')) throw new InputError('That is not a file.');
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
  if (page?.story) page.story.attendedAt = Date.now();
  return page;
}

function announceChanges({ library }: Background, others: (() => void)[]): void {
  const channel = new BroadcastChannel(CHANGES_CHANNEL);
  const changed = new Set<string | undefined>();
  let lastAt = 0;
  function announce() {
    const stories = changed.has(undefined) ? 'all' : [...changed].filter((id) => id !== undefined);
    changed.clear();
    lastAt = Date.now();
    channel.postMessage({ stories } satisfies Change);
    for (const tell of others) tell();
  }
  library.onChange((story) => {
    if (changed.size === 0) setTimeout(announce, Math.max(20, lastAt + ANNOUNCE_EVERY_MS - Date.now()));
    changed.add(story?.id);
  });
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
