import { resolve } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findBrowser } from '../../scripts/browsers';

const UUID = '3c0d5a52-7e1f-4b6a-8d24-9f6b1e0a7c35';

/** Firefox with the built extension. `prefs` are set over these, and the other options go to Puppeteer. */
export async function launchFirefox({ extension = '.output/firefox-mv3', prefs = {}, ...options } = {}) {
  const folder = resolve(extension);
  const { default: manifest } = await import(`${folder}/manifest.json`, { with: { type: 'json' } });
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox'),
    headless: true,
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ [manifest.browser_specific_settings.gecko.id]: UUID }),
      // Every name is this machine, so nothing can leave it.
      'network.proxy.type': 0,
      'network.dns.forceResolve': '127.0.0.1',
      ...prefs,
    },
    ...options,
  });
  await browser.installExtension(folder);
  const origin = `moz-extension://${UUID}`;

  /** Opens one of the extension's own pages. Firefox loads it but never says so. */
  async function open(path) {
    const page = await browser.newPage();
    page.goto(`${origin}/${path}`, { timeout: 0 }).catch(() => undefined);
    const loaded = () => location.protocol === 'moz-extension:' && document.readyState === 'complete';
    while (!(await page.evaluate(loaded).catch(() => false))) await new Promise((resume) => setTimeout(resume, 50));
    return page;
  }
  return { browser, origin, open, close: () => browser.close() };
}
