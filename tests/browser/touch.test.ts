import { afterAll, beforeAll, expect, it } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { LOOPBACK_ONLY, serve } from '../support/loopback';
import { button, scriptedSite } from '../support/pages';
import { screenshot } from '../support/screenshots';
import { newStory } from '../support/test-story';

const SCREEN = { width: 360, height: 1200 };
const FINGERS_ONLY =
  '--blink-settings=primaryPointerType=2,availablePointerTypes=2,primaryHoverType=1,availableHoverTypes=1';
let extension, server, site, story;

beforeAll(async () => {
  const phone = { viewport: SCREEN, screen: SCREEN, isMobile: true, hasTouch: true };
  [extension, server] = await Promise.all([
    launch({ args: [LOOPBACK_ONLY, FINGERS_ONLY], ...phone }),
    serve((_, response) => response.end()),
  ]);
  extension.context.setDefaultTimeout(8000);
  const helper = await extension.open('popup.html');
  site = await scriptedSite(extension, helper, server.origin, 'sillytavern');
  await site.show(newStory(150).passages);
  await site.turn('And then?');
  story = (await probeOf(helper).ask('tab', { tabId: site.tabId })).story.id;
});
afterAll(() => Promise.all([extension?.close(), server?.close()]));

function faultsForTouch() {
  const faults = document.documentElement.scrollWidth > 360 ? ['scrolls sideways'] : [];
  if (!matchMedia('(pointer: coarse)').matches) faults.push('no touch screen');
  // The story's map is to scale, and the timeline has all that it has.
  for (const control of document.querySelectorAll('a, button:not([data-paint]), summary, input, select, textarea')) {
    const { width, height } = (control.closest('label') ?? control).getBoundingClientRect();
    if (control.checkVisibility() && Math.min(width, height) < 43.9) {
      faults.push(`${width}×${height} ${control.outerHTML.slice(0, 120)}`);
    }
  }
  return faults;
}

async function expectFit(page, name) {
  await page.evaluate(() => {
    for (const summary of document.querySelectorAll('details:not([open]) > summary')) summary.click();
  });
  await page.waitForTimeout(400);
  await screenshot(page, name);
  expect.soft(await page.evaluate(faultsForTouch), name).toEqual([]);
}

it('fits the popup to a phone', async () => {
  await site.page.evaluate(() => {
    document.body.textContent = 'Odo fears geese.';
    getSelection().selectAllChildren(document.body);
  });
  const popup = await site.popup();
  await button(popup, 'Remember Selection').tap();
  await button(popup, 'Undo').waitFor();
  await expectFit(popup, 'popup');
});

it('fits each page of the dashboard to a phone', async () => {
  const page = await extension.open(`sidepanel.html?story=${story}`);
  for (const name of [
    'timeline',
    'notes',
    'facts',
    'cast',
    'receipt',
    'settings',
    'maintenance',
    'library',
    'models',
  ]) {
    await page.locator(`nav a[href="#${name}"]`).tap();
    await page.locator(`a[href="#${name}"][aria-current]`).waitFor();
    await expectFit(page, name);
  }
});
