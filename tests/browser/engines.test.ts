import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launch, newProfile } from '../support/chromium';
import { enginesOf } from '../support/engines';
import { probeOf } from '../support/extension-probe';
import { startHuggingFace } from '../support/hugging-face';
import { LOOPBACK_ONLY, serve } from '../support/loopback';
import { button, goTo, importStory } from '../support/pages';
import { randomModel } from '../support/random-model';

const profile = newProfile();
const request = (content, maxTokens = 8) => ({ messages: [{ role: 'user', content }], maxTokens, temperature: 0 });
let hub, browser, page, engines, probe, id, cpu;

async function start() {
  browser = await launch({ profile, args: [LOOPBACK_ONLY] });
  page = await browser.open('popup.html');
  [engines, probe] = [enginesOf(page), probeOf(page)];
}

async function readingTest(model) {
  await probe.ask('takeReadingTest', { model });
  return () => probe.ask('readingTest', { model });
}

beforeAll(async () => {
  hub = await startHuggingFace({
    'o/r/sound.gguf': await randomModel(),
    'o/r/unsound.gguf': await randomModel('tiny', { sound: false }),
    'o/r/broken.gguf': Buffer.from('GGUF and then nothing of use'),
  });
  id = hub.idOf('o/r/sound.gguf');
  cpu = { id, on: 'cpu', threads: 1, slots: 1, context: 4096 };
  await start();
});
afterAll(() => Promise.all([browser?.close(), hub?.close()]));

describe('a download', () => {
  it('that is corrupt is thrown away', async () => {
    hub.faults = { corrupt: true };
    expect(await engines.download(id)).toMatchObject({
      state: 'paused',
      received: 0,
      problem: expect.stringMatching(/damaged/),
    });
  });

  it('that meets a full disk says so', async () => {
    hub.faults = {};
    const devtools = await browser.context.newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: browser.origin, quotaSize: 5_000_000 });
    const model = await engines.download(id);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: browser.origin });
    expect(model).toMatchObject({ state: 'paused', problem: expect.stringMatching(/not enough room/) });
  });

  it('that is cut off says so, and one that the browser’s closing stopped goes on by itself', async () => {
    hub.faults = { stopAt: 9_000_000 };
    const { problem, received } = await engines.download(id);
    expect(problem).toMatch(/cut off/);
    expect(received).toBeGreaterThan(0);

    hub.faults = { stopAt: received, stall: true };
    await engines.picker.download(id);
    await browser.close();
    Object.assign(hub, { faults: {}, requests: [] });
    await start();
    await expect.poll(async () => (await engines.model(id)).state).toBe('ready');
    expect(hub.requests.map(({ from }) => from)).toEqual([received]);
  });
});

describe('wllama', () => {
  it('writes the same with threads as without', async () => {
    const alone = await engines.host.complete(cpu, request('Mara left.'), 'a');
    expect(alone).toEqual({
      text: expect.stringMatching(/^(\w+ ){7}\w+$/),
      cutOff: true,
      usage: { read: 34, written: 8 },
    });
    expect(await engines.host.complete({ ...cpu, threads: 2 }, request('Mara left.'), 'b')).toEqual(alone);
    // Without this, wllama would quietly use one thread.
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  });

  it('goes on after a text that is too long, and after a call is stopped', async () => {
    await expect(engines.host.complete(cpu, request('Far too long. '.repeat(2000)), 'a')).rejects.toMatchObject({
      fault: 'too-long',
    });
    const endless = expect(engines.host.complete(cpu, request('Go on.', 4000), 'b')).rejects.toThrow(/abort/i);
    await engines.host.ping();
    await engines.host.stop('b');
    await endless;
    expect((await engines.host.complete(cpu, request('Go on.'), 'c')).cutOff).toBe(true);
  });

  it.each([
    ['unsound', /nonsense in its self-check/],
    ['broken', /wllama on the CPU failed: .*damaged/],
  ])('is not used with a model that is %s, and the reason is given', async (name, reason) => {
    const model = hub.idOf(`o/r/${name}.gguf`);
    await engines.download(model);
    await expect
      .poll(await readingTest(model))
      .toMatchObject({ state: 'fault', fault: 'self-check', detail: expect.stringMatching(reason) });
  });

  it('finishes its work when the browser closes its host', async () => {
    const view = await readingTest(id);
    await expect
      .poll(async () => (await engines.picker.view()).status, { interval: 10 })
      .toMatchObject({ id, state: 'ready' });
    await page.evaluate(() => chrome.offscreen.closeDocument());
    await expect.poll(view).toMatchObject({ state: 'tested' });
    expect((await engines.picker.view()).status.fellBack).toBeUndefined();
  });

  it('unloads when idle, host and all', async () => {
    await engines.picker.benchmark();
    const isHostOpen = () => page.evaluate(() => chrome.offscreen.hasDocument());
    await expect.poll(isHostOpen).toBe(true);
    await expect.poll(isHostOpen, { timeout: 90_000, interval: 500 }).toBe(false);
  });
});

it('answers no content script', async () => {
  const site = await browser.context.newPage();
  await site.goto(`${hub.url}/api/models/o/r/tree/main`);
  const [{ result }] = await page.evaluate(
    (tabId) =>
      chrome.scripting.executeScript({
        target: { tabId },
        func: async () => [await chrome.runtime.sendMessage({ to: 'model-picker', method: 'view', args: [] })],
      }),
    await probe.tabId(site.url()),
  );
  expect(result).toEqual([null]);
});

it('sends a server its key, and keeps that out of views, backups and reports', async () => {
  const keys = new Set();
  const server = await serve((request, response) => {
    keys.add(request.headers.authorization);
    if (request.method === 'GET') response.end('{"data":[{"id":"scribe"}]}');
    else response.writeHead(500).end(JSON.stringify({ error: `No credit on ${request.headers.authorization}` }));
  });
  onTestFinished(server.close);
  const model = (await engines.picker.addServer({ url: server.origin, key: 'sk-hidden' })).models[0].id;
  await probe.ask('changeSettings', { set: { model } });
  const view = await readingTest(model);
  await expect.poll(view).toMatchObject({ state: 'fault', detail: expect.stringContaining('No credit') });
  expect([...keys]).toEqual(['Bearer sk-hidden']);

  const dashboard = await browser.open('sidepanel.html');
  await importStory(dashboard, 'tale.txt', 'Mara found the key.');
  await goTo(dashboard, 'Library');
  const [saved] = await Promise.all([dashboard.waitForEvent('download'), button(dashboard, 'Back Up All').click()]);
  const backup = readFileSync(await saved.path(), 'utf8');
  const shown = [await engines.picker.view(), await view(), await probe.ask('supportReport', {}), backup];
  expect(backup).toContain(model);
  expect(JSON.stringify([shown, await page.evaluate(() => chrome.storage.local.get())])).not.toContain('sk-hidden');
});
