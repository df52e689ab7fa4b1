import { browser } from 'wxt/browser';
import type { Status } from '../protocol/status';
import type { Background } from './background';
import { asksForModel, pageStatus } from './page-views';

type Code = Status['code'] | 'asks-for-model';

/** Blank when all is well. */
const NEEDS_THE_WRITER: readonly Code[] = [
  'cannot-read',
  'cannot-deliver',
  'needs-field-consent',
  'needs-model-consent',
  'disk-full',
  'failed-test',
  'needs-agreement',
  'capped',
  'engine-fault',
];

/** Returns a function that brings each tab's badge and tooltip into line with its story. */
export function badges(background: Background): () => void {
  // The browser clears a tab's badge when it loads another page, so what was shown goes by page.
  let shown = new Map<number, { page: object; code?: Code }>();
  return () => {
    const before = shown;
    shown = new Map();
    for (const tabId of new Set([...before.keys(), ...background.pages.map(({ sender }) => sender.tabId)])) {
      const page = background.pageIn(tabId);
      const code = page && (asksForModel(background, page) ? 'asks-for-model' : pageStatus(background, page)?.code);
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

function show(tabId: number, code?: Code) {
  const isAlarm = code !== undefined && NEEDS_THE_WRITER.includes(code);
  const asks = code === 'asks-for-model';
  const name = `badge_${code?.replaceAll('-', '_')}` as Parameters<typeof browser.i18n.getMessage>[0];
  const title = [browser.runtime.getManifest().name, code && browser.i18n.getMessage(name)].filter(Boolean).join(': ');
  return Promise.all([
    browser.action.setBadgeText({ tabId, text: isAlarm ? '!' : asks ? '?' : code === 'off' ? '–' : '' }),
    browser.action.setBadgeBackgroundColor({ tabId, color: isAlarm ? '#b3261e' : asks ? '#f2b01e' : '#5f6368' }),
    browser.action.setTitle({ tabId, title }),
  ]);
}
