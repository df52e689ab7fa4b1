import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { readStory } from '../../lib/story/files';
import { launch } from '../../tests/support/chromium';
import { probeOf } from '../../tests/support/extension-probe';
import { serve } from '../../tests/support/loopback';
import { mockModel } from '../../tests/support/mock-model';
import { button, fillSettings, goTo, scriptedSite } from '../../tests/support/pages';
import { recordedEngine, unlessUnrecorded } from '../eval/recorded-engine';

const CHAT = 'scripts/docs/role-play.jsonl';
const REPLIES = 'scripts/docs/replies';

async function shoot(page: Page, name: string, of?: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement instanceof HTMLElement && document.activeElement.blur());
  await (of ? page.locator(of).first() : page).screenshot({ path: `docs/images/${name}.png` });
}

/**
 * The manual's pictures: a model-written role-play, with a large model's recorded answers. When a prompt has changed,
 * the run fails and leaves it in `REPLIES`, for any model to answer.
 */
export async function takeScreenshots(): Promise<void> {
  const recording = recordedEngine(REPLIES);
  async function summarise(content: string): Promise<string> {
    const request = { messages: [{ role: 'user' as const, content }], maxTokens: 0, temperature: 0 };
    // A prompt with no reply is left waiting, since a bad answer would only bring a second prompt.
    return (await unlessUnrecorded(recording.complete(request)))?.text ?? new Promise(() => {});
  }
  const [extension, model, server] = await Promise.all([
    launch(),
    mockModel({ summarise, name: 'a large model' }),
    serve((_, response) => response.end()),
  ]);
  try {
    const welcome = await extension.open('welcome.html');
    await welcome.getByText('The exact text').waitFor();
    await welcome.setViewportSize({ width: 1120, height: 1180 });
    await shoot(welcome, 'welcome');

    const helper = await extension.open('sidepanel.html#library');
    const site = await scriptedSite(extension, helper, server.origin, 'sillytavern');
    const { passages } = readStory(CHAT, readFileSync(CHAT));
    await site.show([...passages], { title: 'Saint Orla’s Pass', capacity: { promptTokens: 6000, storyTokens: 2400 } });
    const page = await extension.open(`sidepanel.html?tab=${site.tabId}#notes`);
    await page.setViewportSize({ width: 1120, height: 800 });
    await page.getByLabel('New note').fill('Duchess will not cross a bridge unless Wren goes first.');
    await button(page, 'Pin').click();
    await goTo(page, 'Settings');
    await fillSettings(page, { Method: 'Layers', 'Verbatim turns': 6, 'Snippets per layer': 4, 'Snippet length': 40 });
    await shoot(page, 'layers', 'details figure');
    await fillSettings(page, { Method: 'Auto' });

    await welcome.close();
    await probeOf(helper).ask('changeSettings', { set: { model: model.id } });
    await goTo(page, 'Timeline');
    while (model.summaryCalls.length === 0) await page.waitForTimeout(100);
    await page
      .getByText('up to date')
      .waitFor()
      .catch((cause) => {
        throw new Error(`${recording.pending} prompts in ${REPLIES} have no reply yet.`, { cause });
      });
    await site.turn('i ask nettie if she still has the skates');
    await page.evaluate(() => scrollTo(0, 0));
    await shoot(page, 'dashboard');
    await goTo(page, 'Facts');
    await page.getByText('Nettie').first().waitFor();
    await shoot(page, 'facts');

    await goTo(page, 'Timeline');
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
