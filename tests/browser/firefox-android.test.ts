// Desktop Firefox, without what Firefox for Android lacks. It shows that we do without those, and not that a phone runs us.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { serve } from '../support/loopback';
import { scriptedSite } from '../support/pages';
import { newStory } from '../support/test-story';

const LACKING = ['commands', 'sidebarAction', 'windows', 'contextMenus', 'menus'];
const extension = mkdtempSync(join(tmpdir(), 'erstwhile-android-'));
let firefox, server, helper, popup, story;

function buildWithout(apis: string[]) {
  const change = (file, edit) =>
    writeFileSync(join(extension, file), edit(readFileSync(join(extension, file), 'utf8')));
  cpSync('.output/firefox-mv3', extension, { recursive: true });
  const removal = `for (const api of ${JSON.stringify(apis)}) { delete browser[api]; delete chrome[api]; }`;
  writeFileSync(join(extension, 'without.js'), removal);
  change('manifest.json', (text) => text.replace(/"scripts":\s*\[/, '$&"without.js",'));
  for (const page of ['popup.html', 'sidepanel.html']) {
    change(page, (text) => text.replace('<head>', '$&<script src="/without.js"></script>'));
  }
}

const shown = (page) => expect.poll(() => page.evaluate(() => document.body.textContent), { timeout: 10_000 });
const press = (name) =>
  popup.evaluate(
    (name) => [...document.querySelectorAll('button')].find((each) => each.textContent === name).click(),
    name,
  );

beforeAll(async () => {
  buildWithout(LACKING);
  [firefox, server] = await Promise.all([
    launchFirefox({ extension, prefs: { 'ui.primaryPointerCapabilities': 1, 'ui.allPointerCapabilities': 1 } }),
    serve((_, response) => response.setHeader('content-type', 'text/html').end('<p>Odo fears geese.</p>')),
  ]);
  helper = await firefox.open('sidepanel.html#library');
  const context = { newPage: () => firefox.browser.newPage() };
  const site = await scriptedSite({ context }, helper, server.origin, 'chat-page');
  story = newStory(150);
  await site.show(story.passages, { title: story.name });
  await site.page.evaluate(() => getSelection().selectAllChildren(document.body));
  story.id = (await probeOf(helper).ask('tab', { tabId: site.tabId })).story.id;
  popup = await firefox.open('popup.html');
});
afterAll(async () => {
  await Promise.all([firefox?.close(), server?.close()]);
  rmSync(extension, { recursive: true, force: true });
});

it('declares Android, and starts without those parts of the browser', async () => {
  const found = await helper.evaluate(async (apis) => {
    const background = await browser.runtime.getBackgroundPage();
    const { gecko_android } = browser.runtime.getManifest().browser_specific_settings;
    return [gecko_android.strict_min_version, ...apis.filter((api) => browser[api] || background.browser[api])];
  }, LACKING);
  expect(found).toEqual(['142.0']);
});

it('has a popup that is about the tab before it, and remembers what is selected there', async () => {
  const memory = async () => (await probeOf(helper).ask('memory', { story: story.id })).text;
  await shown(popup).toContain(story.name);
  await press('Remember Selection');
  await shown(popup).toContain('Kept as a fact. Odo fears geese.');
  expect(await memory()).toContain('Odo fears geese.');
  await press('Undo');
  await shown(popup).toContain('The fact was removed.');
  expect(await memory()).not.toContain('geese');
});

it('copies the memory', async () => {
  await press('Copy Memory');
  await shown(popup).toContain('Copied');
});

it('opens the dashboard as a tab, at that story', async () => {
  await press('Dashboard');
  const dashboards = () =>
    browser.extension
      .getViews({ type: 'tab' })
      .flatMap((view) => (view.location.search ? view.document.body?.textContent : []));
  await expect.poll(async () => String(await helper.evaluate(dashboards)), { timeout: 10_000 }).toContain(story.name);
});
