import 'fake-indexeddb/auto';
import { describe, expect, it, onTestFinished } from 'vitest';
import { modelFiles } from '../../../lib/engines/model-files';
import { PROVIDERS, providerOf } from '../../../lib/engines/providers';
import { addServer, openServer, refreshServer } from '../../../lib/engines/saved-servers';
import { DEFAULT_SETTINGS } from '../../../lib/memory/settings';
import { runReadingTest } from '../../../lib/summarize/reading-test';
import { summarize } from '../../../lib/summarize/summarize';
import { mockProvider } from '../../support/mock-providers';
import { HARBOUR } from '../../support/scripted-engine';

const REQUEST = {
  messages: [{ role: 'user', content: '<story>\nMara left.\n</story>' }],
  maxTokens: 20,
  temperature: 0,
};

async function connected(kind, { preset = kind in PROVIDERS, ...settings } = {}) {
  const mock = await mockProvider(kind);
  onTestFinished(() => Promise.all([mock.close(), modelFiles.servers.clear()]));
  const { url, key } = mock;
  const saved = await addServer({ url, key, consent: true, provider: preset ? kind : undefined, ...settings });
  const open = (model = saved.models[0].name) => openServer({ url, model });
  return { mock, saved, open };
}

describe.each([
  // Its kind, the first chat model, how many there are, their context, and whether they are paid for.
  ['openai', 'gpt-5', 1, 32_768, true],
  ['anthropic', 'claude-opus', 1, 200_000, true],
  ['gemini', 'models/gemini-flash', 1, 32_768, true],
  ['deepseek', 'deepseek-v4-flash', 1, 32_768, true],
  ['mistral', 'magistral', 1, 40_000, true],
  ['openrouter', 'acme/reader-100', 300, 64_000, true],
  ['together', 'acme/reader', 1, 16_000, true],
  ['koboldcpp', 'first', 1, 12_288, false],
  ['tabby', 'first', 1, 16_384, false],
  ['llamacpp', 'first', 1, 8192, false],
  ['proxy', 'first', 1, 8192, true],
])('%s', (kind, model, count, contextTokens, metered) => {
  it('lists its chat models, passes the reading test, and then takes one call a summary', async () => {
    const { mock, saved, open } = await connected(kind);
    expect(saved.models).toHaveLength(count);
    expect(saved.models[0]).toMatchObject({ name: model, paid: metered });
    const engine = await open();
    expect([engine.contextTokens, engine.metered]).toEqual([contextTokens, metered]);
    expect(await runReadingTest(engine)).toMatchObject({ passed: true, right: 48, model });
    expect(Boolean(engine.thinks)).toBe(kind === 'mistral');

    const before = mock.calls().length;
    const task = { kind: 'span', tokens: 110, passages: HARBOUR.map((text) => ({ text })) };
    const { lines } = await summarize(task, { engine, settings: DEFAULT_SETTINGS, cast: [] });
    expect(lines.map(({ text }) => text).join(' ')).toMatch(/^Mara reached the harbour/);
    expect(mock.calls().length - before).toBe(1);
  });
});

describe('a preset', () => {
  it.each(Object.keys(PROVIDERS))(
    '%s refuses a bad key before any token is spent, and keeps the good one',
    async (kind) => {
      const { mock, open } = await connected(kind);
      await expect(addServer({ url: mock.url, key: 'sk-bad' })).rejects.toMatchObject({
        fault: 'unauthorised',
        message: expect.stringMatching(new RegExp(`^${PROVIDERS[kind].name} refused the key \\(40[01], “.+”\\)`)),
      });
      expect(mock.calls()).toEqual([]);
      await expect(open()).resolves.toBeDefined();

      mock.key = 'sk-new';
      await expect(refreshServer(mock.url)).rejects.toMatchObject({ fault: 'unauthorised' });
      await addServer({ url: mock.url, key: 'sk-new' });
      await expect((await open()).complete(REQUEST)).resolves.toBeDefined();
    },
  );

  it('is known by its address when that was typed, and needs consent wherever it is pointed', async () => {
    expect(providerOf({ url: PROVIDERS.openai.url }).name).toBe('OpenAI');
    const mock = await mockProvider('openai');
    onTestFinished(mock.close);
    await expect(addServer({ url: mock.url, provider: 'openai', key: mock.key })).rejects.toThrow(/Agree/);
    expect(mock.requests).toEqual([]);
  });
});

describe('a field that a model refuses', () => {
  it.each([
    ['openai', { max_completion_tokens: 20, reasoning_effort: 'low', stream_options: { include_usage: true } }],
    ['gemini', { max_tokens: 20, reasoning_effort: 'none', temperature: 0 }],
    ['mistral', { max_tokens: 20, temperature: 0 }],
  ])('is learnt once behind a proxy to %s, and costs no other field', async (kind, kept) => {
    const { mock, open } = await connected(kind, { preset: false });
    await (await open()).complete(REQUEST);
    const before = mock.calls().length;
    await (await open()).complete(REQUEST);
    expect(mock.calls().slice(before)).toMatchObject([{ body: kept }]);
  });
});

describe('Ollama', () => {
  it('is called through its own API, at the context that the model is loaded with', async () => {
    const { mock, open } = await connected('ollama');
    const engine = await open('qwen3:8b');
    expect([engine.parallel, engine.metered, engine.oneAtATime, engine.contextTokens]).toEqual([
      1,
      false,
      true,
      16_384,
    ]);
    const reply = await engine.complete({ ...REQUEST, repetitionPenalty: 1.15 });
    expect(reply).toEqual({ text: 'Mara left.', cutOff: false, usage: { read: 1000, written: 50 } });
    expect(mock.calls()).toMatchObject([
      {
        path: '/api/chat',
        body: { think: false, options: { num_predict: 20, repeat_penalty: 1.15, num_ctx: 16_384 } },
      },
    ]);
  });

  it('has cloud models, which are paid for under any name and are never the default', async () => {
    const { saved, open } = await connected('ollama', { free: true });
    expect(saved.models.filter(({ paid, elsewhere }) => paid && elsewhere).map(({ name }) => name)).toEqual([
      'big:120b-cloud',
      'copy:latest',
    ]);
    expect((await open('copy:latest')).metered).toBe(true);
    expect((await open('')).model).toBe('qwen3:8b');
  });
});

describe('a saved server', () => {
  it('goes by the context size that the writer set, and by their word that it is free', async () => {
    const { mock, open } = await connected('proxy', { contextTokens: 2048, free: true });
    await addServer({ url: mock.url, key: 'sk-other' });
    const engine = await open();
    expect([engine.contextTokens, engine.metered]).toEqual([2048, false]);
    await expect(addServer({ url: mock.url, contextTokens: 12.5 })).rejects.toThrow(/whole number/);
    await addServer({ url: mock.url, contextTokens: 0 });
    expect((await open()).contextTokens).toBe(8192);
  });

  it('lists its models anew when refreshed', async () => {
    const { mock } = await connected('llamacpp');
    mock.name = 'second';
    await refreshServer(mock.url);
    expect((await modelFiles.servers.get(mock.url)).models).toEqual(['second']);
  });

  it('that is TabbyAPI answers with the loaded model, whichever was named', async () => {
    const { mock, open } = await connected('tabby');
    const engine = await open('another');
    expect(engine.model).toBe('first');
    mock.name = 'second';
    await expect(engine.complete(REQUEST)).rejects.toMatchObject({ fault: 'swapped' });
  });
});
