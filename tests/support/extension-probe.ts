import type { Page } from 'playwright-core';
import { parseServerId } from '../../lib/engines/model-id';
import { enginesOf } from './engines';

export type Probe = ReturnType<typeof probeOf>;

/** Asks the background worker what the popup would, from one of the extension's own pages, in either browser. */
export function probeOf(page: Page) {
  async function ask(type: string, data?: { set?: { model?: string }; [name: string]: unknown }) {
    // Only a connected server is called, and a writer would connect one before choosing it.
    const server = type === 'changeSettings' && parseServerId(data?.set?.model ?? '');
    if (server) await enginesOf(page).picker.addServer({ url: server.url });
    const message = { to: 'library', method: type, args: [data] };
    const { value, error } = await page.evaluate((message) => chrome.runtime.sendMessage(message), message);
    if (error) throw new Error(`${type}: ${error.message}`);
    return value;
  }

  /** The newest tab at this address. */
  const tabId = (url: string) =>
    page.evaluate(async (url) => (await chrome.tabs.query({})).findLast((tab) => tab.url === url)?.id, url);

  const tab = async (url: string) => ask('tab', { tabId: await tabId(url) });

  /** The text of each passage that the extension holds for the story in that tab. */
  async function passages(url: string) {
    const { story } = await tab(url);
    if (!story) return [];
    const all = await ask('passages', { story: story.id, from: 0, to: story.coverage.passages });
    return all.map(({ text }: { text: string }) => text);
  }

  return { ask, tabId, tab, passages };
}
