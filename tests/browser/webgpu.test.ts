import { afterAll, beforeAll, expect, it } from 'vitest';
import { enginesOf } from '../support/engines';
import { launchFirefox } from '../support/firefox';
import { startHuggingFace } from '../support/hugging-face';
import { randomModel } from '../support/random-model';

// Firefox, because its software adapter (lavapipe, from Mesa's Vulkan drivers) has half precision and Chromium's has not.

/** None has two words so nearly tied that rounding would choose between them. */
const PROMPTS = [
  'Mara found the map.',
  'Tom lost it again, somewhere between the mill and the ferry.',
  'Rain.',
  'The tide clock stopped. '.repeat(9),
];
let hub, browser, engines, id;

beforeAll(async () => {
  hub = await startHuggingFace({ 'o/r/tiny.gguf': await randomModel() });
  id = hub.idOf('o/r/tiny.gguf');
  browser = await launchFirefox({ prefs: { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true } });
  engines = enginesOf(await browser.open('popup.html'));
});
afterAll(() => Promise.all([browser?.close(), hub?.close()]));

it('does not offer writers a software adapter as a GPU', async () => {
  const { device, recommended } = await engines.picker.view();
  expect(device).toMatchObject({ noGpu: 'software', f16: true, gpuRuntimes: [] });
  expect(recommended).toBeUndefined();
});

it('writes the same tokens on WebGPU, four calls at once, as on the CPU one by one', async () => {
  expect((await engines.download(id)).state).toBe('ready');
  const write = (on, slots) =>
    Promise.all(
      PROMPTS.map(async (content) => {
        const request = { messages: [{ role: 'user', content }], maxTokens: 6, temperature: 0 };
        return (await engines.host.complete({ id, on, threads: 1, slots, context: 3584 }, request, content)).text;
      }),
    );
  const cpu = await write('cpu', 1);
  expect(new Set(cpu).size).toBeGreaterThan(2);
  expect(await write('gpu', 4)).toEqual(cpu);
});
