import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Refusal } from '../../../lib/sites/own-model/post';
import { completionFrom } from '../../../lib/sites/own-model/reply';
import { SeenModel } from '../../../lib/sites/request/seen-model';
import { withoutThinking } from '../../../lib/story/thinking';
import { serve } from '../../support/loopback';

const SHAPES = {
  'OpenAI chat': (content, cut) => ({ choices: [{ message: { content }, finish_reason: cut ? 'length' : 'stop' }] }),
  'OpenAI text': (text, cut) => ({ choices: [{ text, finish_reason: cut ? 'length' : 'stop' }] }),
  Mistral: (text, cut) => SHAPES['OpenAI chat']([{ type: 'thinking' }, { type: 'text', text }], cut),
  Anthropic: (text, cut) => ({ content: [{ type: 'text', text }], stop_reason: cut ? 'max_tokens' : 'end_turn' }),
  Cohere: (text, cut) => ({ message: { content: [{ text }] }, finish_reason: cut ? 'MAX_TOKENS' : 'COMPLETE' }),
  Gemini: (text, cut) => ({
    candidates: [
      { content: { parts: [{ text: 'Hm.', thought: true }, { text }] }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' },
    ],
  }),
  'llama.cpp': (content, cut) => ({ content, stop: true, stop_type: cut ? 'limit' : 'eos' }),
  'older llama.cpp': (content, cut) => ({ content, stopped_limit: cut }),
  'Ollama text': (response, cut) => ({ response, done_reason: cut ? 'length' : 'stop' }),
  'Ollama chat': (content, cut) => ({ message: { content }, done_reason: cut ? 'length' : 'stop' }),
  Kobold: (text, cut) => ({ results: [{ text, finish_reason: cut ? 'length' : 'stop' }] }),
};

describe('a reply through a site', () => {
  it.each(Object.entries(SHAPES))('is read whole, and known to be cut off, from %s', (_, shape) => {
    const reads = fc.property(fc.string(), fc.boolean(), (text, cutOff) => {
      expect(completionFrom(shape(text, cutOff), 100)).toMatchObject({ text, cutOff });
    });
    fc.assert(reads, { seed: 14, numRuns: 25 });
  });

  it.each([
    ['Odo left.', false],
    ['', true],
    ['<think>Who left? Perhaps', true],
    ['Odo left and '.repeat(40), true],
  ])('that gives no reason for ending is judged by its text: %s', (text, cutOff) => {
    const claude = { choices: [{ message: { content: '' } }], content: [{ type: 'thinking' }, { type: 'text', text }] };
    expect(completionFrom(claude, 100)).toMatchObject({ text, cutOff });
  });

  it.each([
    ['[[muse]]', '[[/muse]]', '[[muse]]Hm.[[/muse]]Odo left.', 'Odo left.'],
    ['[[muse]]', '[[/muse]]', 'Hm.[[/muse]]Odo left.', 'Odo left.'],
    ['[[muse]]', '[[/muse]]', '[[muse]]Hm, who', ''],
    ['Thoughts:\n', '\n---', 'Thoughts:\nHm.\n---Odo left.', 'Odo left.'],
    ['Thoughts:\n', '\n---', 'Odo left.\n---\nFacts', 'Odo left.\n---\nFacts'],
  ])('loses what stands between the writer’s own tags %j and %j: %j', (open, close, text, answer) => {
    expect(withoutThinking(completionFrom({ content: text }, 100, { open, close }).text)).toBe(answer);
  });
});

describe('the model that a page calls', () => {
  const REQUEST = { messages: [{ role: 'user', content: 'Who left?' }], maxTokens: 50, temperature: 0.2 };
  const chat = [{ role: 'user', content: 'Onward.' }];

  /** A page that has just sent `body` to `path`. `answer` gives a status for a path, or nothing to leave it hanging. */
  async function pageThatSent(path, body, answer = (_) => 200) {
    const state = { posts: [], listed: 'loaded.gguf', info: undefined };
    const server = await serve(async (request, response) => {
      if (request.method === 'GET') return response.end(JSON.stringify({ data: [{ id: state.listed }] }));
      const { url, headers } = request;
      state.posts.push({ url, key: headers.authorization, body: JSON.parse(Buffer.concat(await request.toArray())) });
      const status = answer(url);
      const reply = status === 200 ? SHAPES['OpenAI chat']('Odo.') : { error: { message: 'No, sk-secret.' } };
      if (status) response.writeHead(status, { 'retry-after': '7' }).end(JSON.stringify(reply));
    });
    onTestFinished(server.close);
    const model = new SeenModel({ tell: (info) => Object.assign(state, { info }) }, fetch);
    const headers = new Headers({ authorization: 'Bearer sk-secret' });
    await model.saw({ url: new URL(path, server.origin), headers }, body, 4096);
    const ask = (profile = state.info.profiles[0], signal = new AbortController().signal) =>
      model.complete(profile, REQUEST, signal);
    return Object.assign(state, { ask });
  }

  const plain = { messages: REQUEST.messages, stream: false, max_tokens: 50, temperature: 0.2 };
  it.each([
    [
      '/v1/chat/completions',
      { model: 'm', messages: chat, temperature: 1, n: 3, tools: [], chat_id: 'saved', stream: true },
      '/v1/chat/completions',
      { ...plain, model: 'm' },
    ],
    [
      '/v1/chat/completions',
      { model: 'gpt-5', messages: chat, max_completion_tokens: 900 },
      '/v1/chat/completions',
      { model: 'gpt-5', messages: REQUEST.messages, stream: false, max_completion_tokens: 50 },
    ],
    ['/completion', { prompt: 'Once', grammar: 'x' }, '/v1/chat/completions', plain],
    [
      '/api/v1/completions',
      { model: 'm', prompt: 'Once', temperature: 1 },
      '/api/v1/chat/completions',
      { ...plain, model: 'm' },
    ],
    ['/api/extra/generate/stream', { prompt: 'Once' }, '/v1/chat/completions', { ...plain, genkey: 'KCPP-erstwhile' }],
    [
      '/api/generate',
      { model: 'm', prompt: 'Once', options: { num_ctx: 9000, mirostat: 2 } },
      '/api/chat',
      {
        model: 'm',
        messages: REQUEST.messages,
        stream: false,
        options: { num_ctx: 9000, num_predict: 50, temperature: 0.2 },
      },
    ],
    [
      '/v1/messages',
      { model: 'm', messages: chat },
      '/v1/messages',
      { model: 'm', messages: REQUEST.messages, max_tokens: 50 },
    ],
    [
      '/v1beta/models/m:streamGenerateContent?alt=sse&key=sk-secret',
      { contents: [] },
      '/v1beta/models/m:generateContent?key=sk-secret',
      {
        contents: [{ role: 'user', parts: [{ text: 'Who left?' }] }],
        generationConfig: { maxOutputTokens: 50, temperature: 0.2 },
      },
    ],
  ])('at %s is asked in its own way, with a key that stays in the page', async (path, sent, url, body) => {
    const page = await pageThatSent(path, sent);
    expect((await page.ask()).text).toBe('Odo.');
    expect(page.posts).toEqual([{ url, body, key: 'Bearer sk-secret' }]);
    expect(JSON.stringify(page.info)).not.toContain('secret');
  });

  it.each([
    ['the page’s own back end', '/api/chat', { model: 'm', messages: chat, id: 'saved' }],
    ['the AI Horde', '/api/v2/generate/text/async', { prompt: 'Once' }],
  ])('is not offered when it is %s', async (_, path, body) => {
    expect((await pageThatSent(path, body)).info.profiles).toBeUndefined();
  });

  it('gets a bare prompt if its server has no chat address', async () => {
    const page = await pageThatSent('/api/v1/generate', { prompt: 'Once' }, (url) => (/chat/.test(url) ? 404 : 200));
    await page.ask();
    expect(page.posts[1]).toMatchObject({ url: '/api/v1/generate', body: { prompt: 'Who left?\n\n', max_length: 50 } });
  });

  it('is another once the server has loaded another, and gets no call that was meant for the first', async () => {
    const page = await pageThatSent('/completion', { prompt: 'Once' });
    const [first] = page.info.profiles;
    page.listed = 'other.gguf';
    await expect(page.ask(first)).rejects.toMatchObject({ fault: 'gave-way' });
    expect([first.model, page.info.profiles[0].model]).toEqual(['loaded.gguf', 'other.gguf']);
    expect(page.posts).toEqual([]);
  });

  it('is told to stop when we give way, if it is KoboldCpp', async () => {
    const page = await pageThatSent('/api/v1/generate', { prompt: 'Once' }, (url) => /abort/.test(url) && 200);
    const send = new AbortController();
    const asked = page.ask(undefined, send.signal);
    await vi.waitUntil(() => page.posts.length);
    send.abort();
    await expect(asked).rejects.toThrow();
    await vi.waitUntil(() => page.posts.length === 2);
    expect(page.posts[1]).toMatchObject({ url: '/api/extra/abort', body: { genkey: page.posts[0].body.genkey } });
  });

  it('that turns a text away is not taken to have refused the key', () =>
    expect(new Refusal('403 Your input was flagged for violence').fault).toBe('moderated'));

  it.each([
    [401, 'unauthorised'],
    [402, 'no-credit'],
    [413, 'too-long'],
    [429, 'rate-limited'],
    [500, 'server-error'],
  ])('that answers %i is %s', async (status, fault) => {
    const page = await pageThatSent('/v1/chat/completions', { model: 'm', messages: chat }, () => status);
    await expect(page.ask()).rejects.toMatchObject({ fault, message: fault, retryAfterMs: 7000 });
  });
});
