import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findBrowser } from '../browsers';

/** Chrome takes no SVG in a manifest. */
export async function drawIcons(): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser('chromium') });
  const page = await browser.newPage();
  await page.setContent(
    `<style>* { margin: 0; display: block } head, style { display: none }</style>${readFileSync('public/icon.svg')}`,
  );
  for (const size of [16, 32, 48, 128]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: `public/icon/${size}.png`, omitBackground: true });
  }
  await browser.close();
}
