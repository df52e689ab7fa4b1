import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { WEBLLM_LIBRARIES } from '../../lib/engines/catalogue';
import { launch } from '../support/chromium';
import { enginesOf } from '../support/engines';
import { startHuggingFace } from '../support/hugging-face';
import { LOOPBACK_ONLY, serve } from '../support/loopback';

/** A module that wants one import, so that WebLLM's complaint shows which file it was given. */
const LIBRARY = Buffer.from('\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x10\x01\x03env\x08stand_in\0\0', 'latin1');
const REPO = 'mlc-ai/Qwen3-1.7B-q4f32_1-MLC';

const outDir = mkdtempSync(join(tmpdir(), 'erstwhile-build-'));
const built = join(outDir, 'chrome-mv3');
const filesIn = (folder) => readdirSync(folder, { recursive: true });
let hub, browser;

beforeAll(async () => {
  const libraries = await serve((_, response) => response.end(LIBRARY));
  const env = {
    ...process.env,
    NODE_ENV: 'production',
    ERSTWHILE_WEBLLM_URL: libraries.origin,
    ERSTWHILE_WITHOUT_WEBLLM: '',
  };
  const script = `import('wxt').then(({ build }) => build(${JSON.stringify({ outDir })}))`;
  await promisify(execFile)('node', ['-e', script], { env }).finally(libraries.close);
});
afterAll(async () => {
  await Promise.all([browser?.close(), hub?.close()]);
  rmSync(outDir, { recursive: true });
});

it('packages WebLLM and its libraries for Chrome alone', () => {
  const modules = ['module-0.wasm', 'module-1.wasm'];
  expect(filesIn(join(built, 'webllm')).sort()).toEqual([...WEBLLM_LIBRARIES, ...modules].sort());
  for (const name of modules) expect(WebAssembly.validate(readFileSync(join(built, 'webllm', name)))).toBe(true);
  expect(filesIn('.output/firefox-mv3').filter((file) => file.includes('webllm'))).toEqual([]);
});

it.each([
  ['Chrome', built],
  ['Firefox', '.output/firefox-mv3'],
])('leaves no address of remote code, and no inlined module, for %s', (_, folder) => {
  const scripts = filesIn(folder).filter((file) => file.endsWith('.js'));
  const suspect = /jsdelivr|unpkg|cdnjs|githubusercontent|["'`]https?:[^"'`\s]+\.(wasm|m?js)\b|AGFzbQ/;
  expect(scripts).toContain(join('wllama', 'worker.js'));
  expect(scripts.filter((file) => suspect.test(readFileSync(join(folder, file), 'utf8')))).toEqual([]);
});

it('runs the real WebLLM on downloaded files and a packaged library, as far as linking it', async () => {
  hub = await startHuggingFace({
    [`${REPO}/mlc-chat-config.json`]: Buffer.from('{}'),
    [`${REPO}/README.md`]: Buffer.from('#'),
  });
  browser = await launch({ extension: built, args: [LOOPBACK_ONLY, '--enable-unsafe-webgpu'] });
  const { download, host } = enginesOf(await browser.open('popup.html'));
  const id = `webllm:${hub.url}/${REPO}`;
  expect(await download(id)).toMatchObject({ state: 'ready', runtime: 'webllm', bytes: 2 });
  await hub.close();
  await expect(host.examine({ id, on: 'gpu', threads: 1, slots: 1, context: 4096 }, 0.1)).rejects.toMatchObject({
    fault: 'self-check',
    message: expect.stringContaining('stand_in'),
  });
});
