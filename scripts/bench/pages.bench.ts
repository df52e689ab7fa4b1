import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { textToPassages } from '../../lib/story/files/prose';
import { launch } from '../../tests/support/chromium';
import { keepsFacts } from '../../tests/support/fact-model';
import { serve } from '../../tests/support/loopback';
import { mockModel } from '../../tests/support/mock-model';
import { fillSettings, goTo, scriptedSite } from '../../tests/support/pages';
import type { Row } from './index';
import { summariseTab } from './summarise-tab';

const TURNS = 10_000;
const RUNS = 7;
const FACTS_A_SPAN = 40;

/** Milliseconds from the page's HTML arriving to the frame after the element appears. Making the tab is not counted. */
const timeTo = (selector: string) => `
  window.painted = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(${JSON.stringify(selector)})) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - performance.getEntriesByType('navigation')[0].responseEnd)));
    });
    watcher.observe(document, { childList: true, subtree: true });
  });`;

async function median(time: (run: number) => Promise<number>): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await time(run));
  return `${Math.round(times.sort((a, b) => a - b)[RUNS >> 1] ?? 0)} ms`;
}

async function timeAction(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

/** The popup and the dashboard, on the first 10,000 paragraphs of War and Peace, with the story open in a tab. */
export default async function pages({ data }: { data: string }): Promise<Row[]> {
  const novel = readFileSync(join(data, 'novels/stories/war-and-peace.txt'), 'utf8');
  const texts = textToPassages(novel).map(({ text }) => text);
  if (texts.length < TURNS) throw new Error(`The novel has only ${texts.length} paragraphs.`);

  const [extension, server] = await Promise.all([launch(), serve((_, response) => response.end())]);
  const model = await mockModel({ summarise: keepsFacts(FACTS_A_SPAN) });
  try {
    const helper = await extension.open('sidepanel.html#library');
    const site = await scriptedSite(extension, helper, server.origin, 'sillytavern');
    await site.show(texts.slice(0, TURNS), { capacity: { promptTokens: 8000, storyTokens: 7000 } });
    await site.turn('What happened next?');

    async function open(path: string, selector: string, hash = ''): Promise<number> {
      const page: Page = await extension.context.newPage();
      await page.addInitScript(timeTo(selector));
      await page.goto(`${extension.origin}/${path}?tab=${site.tabId}${hash}`, { waitUntil: 'commit' });
      const time: number = await page.evaluate('window.painted');
      await page.close();
      return time;
    }
    const dashboard = () => median(() => open('sidepanel.html', 'ol[aria-label=Timeline] > li'));

    const answer = (type: string, data: object) =>
      median(() =>
        helper.evaluate(
          async (message) => {
            const start = performance.now();
            await chrome.runtime.sendMessage(message);
            return performance.now() - start;
          },
          { to: 'library', method: type, args: [data] },
        ),
      );

    const rows: Row[] = [
      { what: 'The worker’s answer to the popup, 10,000 turns', figure: await answer('tab', { tabId: site.tabId }) },
      {
        what: 'Popup painted with data, 10,000 turns',
        figure: await median(() => open('popup.html', '[role=status]')),
        target: '100 ms',
      },
      { what: 'Dashboard painted with its timeline, 10,000 turns', figure: await dashboard(), target: '300 ms' },
    ];

    const page = await extension.open(`sidepanel.html?tab=${site.tabId}`);
    const words = ['letter', 'morning', 'carriage', 'window', 'father', 'silence', 'horse'];
    const search = (word = '') =>
      timeAction(async () => {
        await page.getByRole('searchbox').fill(word);
        await page.locator('mark', { hasText: word }).first().waitFor();
      });
    rows.push({ what: 'Search of 10,000 turns, typed to shown', figure: await median((run) => search(words[run])) });

    const cast = await timeAction(() => goTo(page, 'Cast').then(() => page.getByText('mentions').first().waitFor()));
    rows.push({ what: 'Cast of 10,000 turns, first shown', figure: `${Math.round(cast)} ms` });

    await goTo(page, 'Settings');
    for (const method of ['Chapters', 'Layers', 'Rolling']) {
      await page.bringToFront();
      const switched = await timeAction(() => fillSettings(page, { Method: method }));
      rows.push({
        what: `Switching to ${method}; then the dashboard`,
        figure: `${Math.round(switched)} ms; ${await dashboard()}`,
      });
    }

    await page.bringToFront();
    await fillSettings(page, { Method: 'Auto' });
    await summariseTab(helper, site.page.url(), model.id);
    await goTo(page, 'Facts');
    const all = await page.locator('label', { hasText: /^All / }).innerText();
    rows.push({
      what: `Facts page painted, with a mock model's ${all.replace(/\D/g, '')} facts`,
      figure: await median(() => open('sidepanel.html', 'li ul[aria-label] > li', '#facts')),
      target: '300 ms',
    });
    return rows;
  } finally {
    await Promise.all([extension.close(), server.close(), model.close()]);
  }
}
