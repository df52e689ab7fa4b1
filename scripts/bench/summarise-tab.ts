import type { Page } from 'playwright-core';
import { probeOf } from '../../tests/support/extension-probe';

/** Gives the story at `url` this model, and waits until it has caught up. `helper` is one of the extension's pages. */
export async function summariseTab(helper: Page, url: string, model: string): Promise<void> {
  const probe = probeOf(helper);
  const story = async () => (await probe.tab(url)).story;
  await probe.ask('changeSettings', { story: (await story()).id, set: { model } });
  while ((await story()).status.code !== 'up-to-date') await helper.waitForTimeout(1000);
}
