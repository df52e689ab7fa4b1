import { browser } from 'wxt/browser';
import type { Status } from '../protocol/status';
import type { Background } from './background';
import { pageStatus } from './page-views';

/** Blank when all is well. */
const NEEDS_THE_WRITER: readonly Status['code'][] = [
  'cannot-read',
  'cannot-deliver',
  'needs-field-consent',
  'needs-model-consent',
  'disk-full',
  'failed-test',
  'engine-fault',
];

/** Returns a function that brings each tab's badge and tooltip into line with its story. */
export function badges(background: Background): () => void {
  // The browser clears a tab's badge when it loads another page, so what was shown goes by page.
  let shown = new Map<number, { page: object; code?: Status['code'] }>();
  return () => {
    const before = shown;
    shown = new Map();
    for (const tabId of new Set([...before.keys(), ...background.pages.map(({ sender }) => sender.tabId)])) {
      const page = background.pageIn(tabId);
      const code = page && pageStatus(background, page)?.code;
      if (page) shown.set(tabId, { page, code });
      const last = before.get(tabId);
      // The tab may be gone by now.
      if (last?.page !== page || last?.code !== code) void show(tabId, code).catch(() => {});
    }
  };
}

/** Whether a tab had a story before the worker slept. Its tooltip is all that remembers. */
export async function hadStory(tabId: number): Promise<boolean> {
  const title = await browser.action.getTitle({ tabId }).catch(() => '');
  return title.startsWith(`${browser.runtime.getManifest().name}: `);
}

function show(tabId: number, code?: Status['code']) {
  const isAlarm = code !== undefined && NEEDS_THE_WRITER.includes(code);
  const name = `badge_${code?.replaceAll('-', '_')}` as Parameters<typeof browser.i18n.getMessage>[0];
  const title = [browser.runtime.getManifest().name, code && browser.i18n.getMessage(name)].filter(Boolean).join(': ');
  return Promise.all([
    browser.action.setBadgeText({ tabId, text: isAlarm ? '!' : code === 'off' ? '–' : '' }),
    browser.action.setBadgeBackgroundColor({ tabId, color: isAlarm ? '#b3261e' : '#5f6368' }),
    browser.action.setTitle({ tabId, title }),
  ]);
}
