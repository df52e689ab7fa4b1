import type { Locator, Page } from 'playwright-core';
import { render } from '../../lib/memory/render';
import type { FromPage, Heading, SiteInfo, ToPage } from '../../lib/protocol/page';
import type { Passage } from '../../lib/story/passage';
import type { launch } from './chromium';

export type Extension = Awaited<ReturnType<typeof launch>>;

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const goTo = (page: Page, section: string) => page.getByRole('link', { name: section, exact: true }).click();

export async function unfold(page: Page, title: string | RegExp): Promise<void> {
  const fold = page.locator('summary', { hasText: title });
  if (!(await fold.evaluate((summary) => summary.parentElement?.hasAttribute('open')))) await fold.click();
}

/** Presses the open dialog's button, and waits for the dialog to go. */
export async function confirm(page: Page, name: string): Promise<void> {
  await button(page.getByRole('dialog'), name).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

export async function chooseFile(page: Page, name: string, text: string, label = 'Import a File'): Promise<void> {
  await page.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

/** Imports a story through the library, which then opens it. The same name again is a newer text of that story. */
export async function importStory(page: Page, name: string, text: string): Promise<void> {
  await goTo(page, 'Library');
  await chooseFile(page, name, text);
  await page.getByRole('searchbox', { name: 'Search the story' }).waitFor();
}

/** Fills in settings by their labels, on whichever form is showing. */
export async function fillSettings(page: Page, values: Record<string, string | number | boolean>): Promise<void> {
  await page.locator('main [aria-busy] > div > label').first().waitFor();
  for (const [label, value] of Object.entries(values)) {
    const field = page.getByLabel(label, { exact: true });
    const folded = page.locator('details:not([open]) > summary');
    while ((await field.count()) === 0 && (await folded.count()) > 0) {
      await folded.first().click();
      await page.waitForFunction(() => !document.querySelector('details[open] > summary:only-child'));
    }
    if (typeof value === 'boolean') await field.setChecked(value);
    else if (await field.evaluate((element) => element.matches('select'))) await field.selectOption(String(value));
    else await field.fill(String(value)).then(() => field.blur());
    await field.locator('xpath=..').and(page.locator('[aria-busy=false]')).waitFor();
  }
}

export async function connectServer(page: Page, url: string): Promise<void> {
  await unfold(page, 'A server');
  await page.getByLabel('Server address').fill(url);
  await button(page, 'Connect').click();
}

declare const site: { port: chrome.runtime.Port; heard: ToPage[] };

/**
 * A tab at `url` whose adapter is played by the caller, to bring the popup into states that a real site seldom does.
 * `helper` is any open page of the extension.
 */
export async function scriptedSite(extension: Extension, helper: Page, url: string, name: string) {
  const page = await extension.context.newPage();
  await page.goto(url);
  // Under tsx, the functions below are wrapped in a call that records their names.
  await helper.evaluate('globalThis.__name = (named) => named');
  const tabId = await helper.evaluate(
    async ([url, name]) => {
      const tabId = (await chrome.tabs.query({})).findLast((tab) => tab.url === url)?.id ?? -1;
      await chrome.scripting.executeScript({
        target: { tabId },
        args: [name],
        func: (name) => {
          Object.assign(globalThis, { site: { port: chrome.runtime.connect({ name }), heard: [] } });
          site.port.onMessage.addListener((message) => site.heard.push(message));
        },
      });
      return tabId;
    },
    [page.url(), `page:${name}`],
  );

  /** Posts the messages, and gives all that the worker has sent so far. */
  const send = (...messages: FromPage[]) =>
    helper.evaluate(
      async ({ tabId, messages }) => {
        const [frame] = await chrome.scripting.executeScript({
          target: { tabId },
          args: [messages],
          func: (messages) => {
            for (const message of messages) site.port.postMessage(message);
            return site.heard;
          },
        });
        return frame?.result ?? [];
      },
      { tabId, messages },
    );

  let length = 0;
  async function show(texts: (string | Passage)[], heading: Partial<Heading> = {}, facts: SiteInfo = {}) {
    const splices: FromPage[] = [];
    for (let at = 0; at < texts.length; at += 1000) {
      const insert = texts.slice(at, at + 1000).map((text) => (typeof text === 'string' ? { text } : text));
      splices.push({ type: 'splice', at, remove: at === 0 ? length : 0, insert });
    }
    length = texts.length;
    const capacity = { promptTokens: 4000, storyTokens: 2000 };
    const story = { id: url, title: 'A story', capacity, delivery: 'ask', ...heading } as const;
    await send(...splices, { type: 'story', ...story, length }, { type: 'info', ...facts });
  }

  /** Asks for memory as a site does before it sends, reports that it went out, and gives its text. */
  let asks = 0;
  async function turn(query: string): Promise<string> {
    const ask = ++asks;
    for (let heard = await send({ type: 'ask', ask, query }); ; heard = await send()) {
      const answer = heard.find((message) => message.type === 'memory' && message.ask === ask);
      if (answer?.type !== 'memory') continue;
      if (answer.prepared) await send({ type: 'delivered', serial: answer.prepared.serial });
      return answer.prepared ? render(answer.prepared.memory).text : '';
    }
  }

  return { page, tabId, send, show, turn, popup: (query = '') => extension.open(`popup.html?tab=${tabId}${query}`) };
}
