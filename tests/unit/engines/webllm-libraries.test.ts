import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelLibURLPrefix, modelVersion, prebuiltAppConfig } from '@mlc-ai/web-llm';
import { afterAll, expect, it, vi } from 'vitest';
import { catalogue, libraryOf } from '../../../lib/engines/catalogue';
import { locationOf } from '../../../lib/engines/model-id';
import { PINNED, webllmLibraries } from '../../../scripts/build/webllm';
import { serve } from '../../support/loopback';

const server = await serve(({ url }, response) => response.end(url.startsWith('/good') ? '\0asm' : '<html>'));
afterAll(server.close);

function build(folder, env = {}) {
  const cache = mkdtempSync(join(tmpdir(), 'erstwhile-webllm-'));
  const options = {
    env: { ERSTWHILE_WEBLLM_URL: `${server.origin}/${folder}`, ...env },
    cache,
    lock: join(cache, 'lock.json'),
    warn: vi.fn(),
  };
  return { ...options, run: () => webllmLibraries(options) };
}

it('pins the models and libraries that this WebLLM release names', () => {
  expect(PINNED).toBe(modelLibURLPrefix + modelVersion);
  const ours = [true, false]
    .flatMap((f16) => catalogue({ gpuRuntimes: ['webllm'], f16, gpuBytes: 8e9, bufferBytes: 2e9 }))
    .filter(({ runtime }) => runtime === 'webllm');
  expect(ours).toHaveLength(4);
  for (const { id, needs } of ours) {
    const vram_required_MB = expect.closeTo(needs / 1e6, -2.4);
    const listed = { model: locationOf(id), model_lib: `${PINNED}/${libraryOf(id)}`, vram_required_MB };
    expect(prebuiltAppConfig.model_list).toContainEqual(expect.objectContaining(listed));
  }
});

it('packages each library', async () => {
  const files = await build('good').run();
  expect(files.map(({ absoluteSrc }) => readFileSync(absoluteSrc, 'utf8'))).toEqual(Array(6).fill('\0asm'));
});

it('leaves the engine out, and says so, when they cannot be had', async () => {
  const { run, warn } = build('bad');
  expect(await run()).toEqual([]);
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/leaves WebLLM out/));
});

it('fails a release instead, unless told to go without', async () => {
  await expect(build('bad', { ERSTWHILE_RELEASE: '1' }).run()).rejects.toThrow(/--without-webllm/);
  expect(await build('bad', { ERSTWHILE_RELEASE: '1', ERSTWHILE_WITHOUT_WEBLLM: '1' }).run()).toEqual([]);
});

it('refuses a library that is not the one recorded', async () => {
  const { run, lock } = build('good');
  writeFileSync(lock, JSON.stringify({ 'Qwen3-4B-q4f16_1_cs1k-webgpu.wasm': 'another' }));
  await expect(run()).rejects.toThrow(/is not the file/);
});
