import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../scripts/browsers';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export const newProfile = () => mkdtempSync(join(tmpdir(), 'erstwhile-profile-'));

/** Chromium with the built extension. Pass the same `profile` again to restart it. */
export async function launch({
  profile = newProfile(),
  extension = '.output/chrome-mv3',
  args = [] as string[],
  ...options
} = {}) {
  const folder = resolve(extension);
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser('chromium'),
    headless: true,
    args: [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`, ...QUIET, ...args],
    ...options,
  });
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
  const origin = `chrome-extension://${new URL(worker.url()).host}`;
  /** Opens one of the extension's own pages. */
  async function open(path: string) {
    const page = await context.newPage();
    await page.goto(`${origin}/${path}`);
    return page;
  }
  return { context, profile, origin, open, close: () => context.close() };
}
