import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { newProfile } from '../support/chromium';
import { enginesOf } from '../support/engines';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { startHuggingFace } from '../support/hugging-face';
import { randomModel } from '../support/random-model';

/** A copy of the build that takes the software adapter for a GPU, and whose devices the test can destroy. */
function fragileBuild() {
  const extension = newProfile();
  cpSync('.output/firefox-mv3', extension, { recursive: true });
  const background = join(extension, 'background.js');
  writeFileSync(background, readFileSync(background, 'utf8').replace('isFallbackAdapter', 'isNeverSet'));
  appendFileSync(
    join(extension, 'wllama-prelude.js'),
    `;{
      const request = GPUAdapter.prototype.requestDevice;
      GPUAdapter.prototype.requestDevice = async function (descriptor) {
        const device = await request.call(this, descriptor);
        self.fuse = new BroadcastChannel('lose the GPU');
        self.fuse.onmessage = () => device.destroy();
        return device;
      };
    }`,
  );
  return extension;
}

let hub, browser;

beforeAll(async () => {
  hub = await startHuggingFace({ 'o/r/tiny.gguf': await randomModel() });
  const prefs = { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true };
  browser = await launchFirefox({ extension: fragileBuild(), prefs });
});
afterAll(() => Promise.all([browser?.close(), hub?.close()]));

it('goes on with the CPU when the GPU keeps being lost, and says why', { timeout: 300_000 }, async () => {
  const page = await browser.open('popup.html');
  const [{ picker, download }, { ask }] = [enginesOf(page), probeOf(page)];
  const model = hub.idOf('o/r/tiny.gguf');
  const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });
  const status = async () => (await picker.view()).status;
  await download(model);
  await ask('changeSettings', { set: { model } });
  await eventually(status).toMatchObject({ state: 'ready', running: { on: 'gpu' } });

  await page.evaluate(() => {
    const fuse = new BroadcastChannel('lose the GPU');
    setInterval(() => fuse.postMessage(''), 50);
  });
  await eventually(() => ask('readingTest', { model })).toMatchObject({ state: 'tested' });
  expect((await status()).running.on).toBe('cpu');
  const story = await ask('sample', { title: 'Rain', passages: [{ text: 'It rained on Mara.' }], window: 0 });
  expect((await ask('story', { story })).notices).toContainEqual({
    code: 'fell-back',
    detail: expect.stringMatching(/GPU failed.*CPU has taken over/),
  });
});
