import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { launch } from '../../tests/support/chromium';
import { serve } from '../../tests/support/loopback';
import { mockModel } from '../../tests/support/mock-model';
import { button, confirm, connectServer, fillSettings, goTo, scriptedSite } from '../../tests/support/pages';

const STORY = readFileSync(new URL('the-tide-clock.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n');

async function shoot(page: Page, name: string, of?: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement instanceof HTMLElement && document.activeElement.blur());
  await (of ? page.locator(of).first() : page).screenshot({ path: `docs/images/${name}.png` });
}

/** The manual's pictures. The site is scripted, and the model is a stand-in that picks the story's own sentences. */
export async function takeScreenshots(): Promise<void> {
  const [extension, model, server] = await Promise.all([launch(), mockModel(), serve((_, response) => response.end())]);
  try {
    const page = await extension.open('welcome.html');
    await page.getByText('The exact text').waitFor();
    await page.setViewportSize({ width: 1120, height: 1180 });
    await shoot(page, 'welcome');
    await page.setViewportSize({ width: 1120, height: 800 });
    await connectServer(page, model.url);

    const site = await scriptedSite(
      extension,
      await extension.open('sidepanel.html#library'),
      server.origin,
      'sillytavern',
    );
    await site.show(STORY, { title: 'The Tide Clock', capacity: { promptTokens: 2000, storyTokens: 1100 } });
    await page.goto(`${extension.origin}/sidepanel.html?tab=${site.tabId}#notes`);
    await page.bringToFront();
    await page.getByLabel('New note').fill('Odile cannot swim, and nobody knows.');
    await button(page, 'Pin').click();
    await goTo(page, 'Settings');
    await fillSettings(page, { Method: 'Layers', 'Verbatim turns': 6, 'Snippets per layer': 4, 'Snippet length': 40 });
    await shoot(page, 'layers', 'details figure');
    await fillSettings(page, {
      Method: 'Chapters',
      Budget: 600,
      'Recent story buffer': 2,
      'Group size': 3,
      'Condense at': 50,
    });
    await fillSettings(page, { 'Chapter summary length': 60 });
    await goTo(page, 'Timeline');
    await page.getByText('up to date').waitFor();
    await button(page, 'Edit').nth(2).click();
    await page
      .getByLabel('Summary')
      .fill(
        'Odile confessed that she had held the gate. Tobin has not forgiven her, and left before dawn in her boots.',
      );
    await confirm(page, 'Save');
    await site.turn('Which hive did Odile hide the brass key in?');
    await page.evaluate(() => scrollTo(0, 0));
    await shoot(page, 'dashboard');

    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 400, height: 760 });
    await shoot(page, 'side-panel');

    const popup = await site.popup();
    await popup.getByRole('switch').waitFor();
    await shoot(popup, 'popup', 'body > div');
  } finally {
    await Promise.all([extension.close(), model.close(), server.close()]);
  }
}
