import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { newProfile } from '../support/chromium';
import { startHuggingFace } from '../support/hugging-face';
import { longChat, rewritten } from '../support/long-chat';
import { serve } from '../support/loopback';
import { mockModel } from '../support/mock-model';
import { randomModel } from '../support/random-model';
import { wiredExtension } from '../support/wired-extension';

// These tests are one run of the extension, in order, and the last reads the record of all its traffic.
const KEY = 'sk-never-shown';
const netLog = join(newProfile(), 'net.json');
const secret = rewritten(longChat(60, { seed: 77 }), 3, 'Odo hid the amber key under the well.');
let site, other, mock, hub, ext, story;

beforeAll(async () => {
  [site, other] = await Promise.all([0, 1].map(() => serve((_, response) => response.end('A page'))));
  mock = await mockModel();
  hub = await startHuggingFace({ 'test/random/model.gguf': await randomModel() });
  ext = await wiredExtension({ args: [`--log-net-log=${netLog}`] });
  await ext.engines.picker.addServer({ url: mock.url, key: KEY });
  await ext.ask('changeSettings', { set: { model: mock.id } });
  const page = await ext.tab(site.origin);
  story = await page.open('secret', secret);
  await vi.waitUntil(async () => (await page.status()).code === 'up-to-date', 20_000);
  await ext.ask('act', { story, action: { type: 'set-note', text: 'Odo is left-handed.' } });
});
afterAll(() => Promise.all([ext, site, other, mock, hub].map((part) => part?.close())));

it('a page gets no other origin’s story, no key and no setting, even with a content script’s powers', async () => {
  const page = await ext.tab(other.origin);
  await page.show('secret', secret.slice(50), { origin: site.origin, forkOf: 'secret' });
  expect(JSON.stringify(await page.send('Where is the amber key?'))).not.toMatch(/under the well|left-handed/);

  const requests = [
    { to: 'library', method: 'library', args: [] },
    { to: 'library', method: 'memory', args: [{ story }] },
    { to: 'library', method: 'forget', args: [{ story }] },
    { to: 'library', method: 'changeSettings', args: [{ set: { budget: 50 } }] },
    { to: 'model-picker', method: 'view', args: [] },
  ];
  const answers = await page.run(
    (all) => Promise.all(all.map((one) => chrome.runtime.sendMessage(one).catch(() => null))),
    requests,
  );
  expect(answers).toEqual(requests.map(() => null));
  await page.say(...requests);
  await page.send();
  expect((await ext.ask('settings', { story })).resolved.budget).toBe(2000);
  expect(JSON.stringify(await page.run(() => chrome.storage.local.get()))).not.toContain(KEY);
});

it('the key goes to its server, and into no backup or support report', async () => {
  expect(mock.summaryCalls[0].headers.authorization).toBe(`Bearer ${KEY}`);
  const tables = ['stories', 'chunks', 'summaries', 'backups', 'activity', 'readings', 'preferences'];
  const source = JSON.stringify(await Promise.all(tables.map(ext.rows)));
  expect(source).toContain('left-handed');
  expect(source + (await ext.ask('supportReport', {}))).not.toContain(KEY);
});

it('a private window has memory, keeps it while the worker sleeps, and leaves nothing behind', async () => {
  const settings = await ext.context.newPage();
  await settings.goto('chrome://extensions');
  const extensionId = new URL(ext.origin).host;
  await settings.evaluate(() => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }));
  const reloaded = ext.ours.waitForEvent('close');
  await settings.evaluate(
    (extensionId) => chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true }),
    extensionId,
  );
  await reloaded;
  ext = await vi.waitFor(() => wiredExtension({ browser: ext }), 20_000);

  const hidden = rewritten(longChat(60, { seed: 99 }), 3, 'Odo fed the Zqxjkvwy.');
  const page = await ext.tab(other.origin, { incognito: true });
  const id = await page.open('Zqxjkvwy', hidden);
  await expect.poll(page.status).toEqual({ code: 'up-to-date' });
  await ext.ask('act', { story: id, action: { type: 'set-note', text: 'The Zqxjkvwy bites.' } });
  await ext.ask('allowField', { origin: other.origin, allowed: true, inPrivate: true });
  const session = async () => JSON.stringify(await ext.ours.evaluate(() => chrome.storage.session.get()));
  await expect.poll(session).toMatch(/Zqxjkvwy bites/);

  await ext.killWorker();
  await page.reconnect();
  await page.open('Zqxjkvwy', hidden);
  expect((await page.send()).memory.text).toContain('The Zqxjkvwy bites.');
  expect((await page.view()).coverage.draft).toBe(0);

  await page.close();
  await expect.poll(session).not.toContain('Zqxjkvwy');
  expect(await ext.ask('story', { story: id })).toBeUndefined();
  expect((await ext.rows('preferences'))[0].consents).toEqual([]);
  expect(JSON.stringify([await ext.rows('chunks'), await ext.rows('summaries')])).not.toContain('voyage 99');
});

it('a whole run has no traffic but the download and the writer’s own server, and no private text on disk', async () => {
  await ext.engines.download(hub.idOf('test/random/model.gguf'));
  for (const path of ['welcome.html', 'popup.html', `sidepanel.html?story=${story}`]) {
    await (await ext.open(path)).getByRole('heading').first().waitFor();
  }
  await ext.close();

  const { events } = JSON.parse(readFileSync(netLog, 'utf8'));
  const ours = events.flatMap(({ params }) => (params?.initiator === ext.origin && params.url) || []);
  const reached = new Set(ours.map((url) => new URL(url).origin));
  // The tests open the sites' tabs from the extension.
  for (const { origin } of [site, other]) reached.delete(origin);
  expect(reached).toEqual(new Set([hub.url, new URL(mock.url).origin]));

  const files = readdirSync(ext.profile, { recursive: true }).map((name) => join(ext.profile, name));
  const holding = (text) =>
    files.filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file).includes(text));
  expect(holding('left-handed')).not.toEqual([]);
  expect(holding('Zqxjkvwy')).toEqual([]);
});
