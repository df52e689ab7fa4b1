import fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { isOnThisMachine, serverAddress } from '../../../lib/engines/address';
import { listServerModels, serverEngine } from '../../../lib/engines/server';
import { serve } from '../../support/loopback';

const REQUEST = { messages: [{ role: 'user', content: 'Go on.' }], maxTokens: 20, temperature: 0 };
const whole = (content, finish_reason = 'stop') =>
  JSON.stringify({ choices: [{ message: { content }, finish_reason }] });
const event = (content, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason }] })}\n\n`;

let models: object[];
let reply: (response, body) => void;
let seen: { path; key; body }[];
const server = await serve(async (request, response) => {
  const text = Buffer.concat(await request.toArray()).toString();
  seen.push({ path: request.url, key: request.headers.authorization, body: text && JSON.parse(text) });
  if (request.url === '/v1/models') response.end(JSON.stringify({ data: models }));
  else reply(response, JSON.parse(text));
});
const url = `${server.origin}/v1`;
const complete = async (options = {}, signal?) => (await serverEngine({ url, ...options })).complete(REQUEST, signal);

beforeEach(() => {
  [models, seen] = [[{ id: 'nomic-embed-text' }, { id: 'qwen3', meta: { n_ctx: 8192 } }], []];
  reply = (response) => response.end(whole('Mara left.'));
});
afterAll(server.close);

describe('a server', () => {
  it('is asked only for its models until there is something to write', async () => {
    expect(await listServerModels({ url })).toEqual([{ name: 'qwen3' }]);
    expect(await serverEngine({ url })).toMatchObject({
      address: url,
      model: 'qwen3',
      contextTokens: 8192,
      metered: true,
    });
    expect(seen.map(({ path }) => path)).toEqual(['/v1/models', '/v1/models']);
  });

  it('gets the key, and is told not to think', async () => {
    expect(await complete({ key: ' secret\n' })).toEqual({ text: 'Mara left.', cutOff: false });
    expect(seen[1]).toMatchObject({ key: 'Bearer secret', body: { chat_template_kwargs: { enable_thinking: false } } });
  });

  it('that refuses those extras is asked without them from then on', async () => {
    reply = (response, body) =>
      body.reasoning_effort
        ? response.writeHead(400).end('{"error":{"message":"Unrecognized request argument"}}')
        : response.end(whole('Mara left.'));
    const engine = await serverEngine({ url });
    await engine.complete(REQUEST);
    expect((await engine.complete(REQUEST)).text).toBe('Mara left.');
    expect(seen).toHaveLength(4);
  });

  it('whose one model was swapped is known by the new name', async () => {
    expect((await serverEngine({ url, model: 'old', orItsOnlyModel: true })).model).toBe('qwen3');
    expect((await serverEngine({ url, model: 'old' })).model).toBe('old');
  });

  it('may stream, in pieces that end anywhere', async () => {
    const stream = Buffer.from(
      `: ping\n\n${event('<think>Hm.</think> 坊っちゃん')}${event(' left.', 'length')}data: [DONE]`,
    );
    const engine = await serverEngine({ url });
    await fc.assert(
      fc.asyncProperty(fc.nat(stream.length), async (cut) => {
        reply = (response) => response.write(stream.subarray(0, cut), () => response.end(stream.subarray(cut)));
        expect(await engine.complete(REQUEST)).toEqual({ text: '坊っちゃん left.', cutOff: true });
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('that only thought has written nothing', async () => {
    reply = (response) => response.end(whole('<think>Mara might have', 'length'));
    expect(await complete()).toMatchObject({ text: '', cutOff: true });
  });

  it.each([
    [401, '', 'unauthorised', /refused the key/],
    [403, '', 'forbidden', /OLLAMA_ORIGINS/],
    [429, '', 'rate-limited', /too many requests/],
    [500, '{"error":"no room for sk-1234"}', 'server-error', /500.*no room for …/],
    [400, '{"error":{"message":"exceeds the available context size"}}', 'too-long', /context size/],
    [200, '<html>', 'server-error', /OpenAI API/],
    [200, `${event('Mara')}data: {"error":{"message":"crashed"}}\n\n`, 'server-error', /crashed/],
    [200, event('Mara did not'), 'broke-off', /broke off/],
    [
      200,
      `${event('Mara')}data: {"error":{"code":402,"message":"Top up"},"choices":[]}\n\n`,
      'no-credit',
      /402, “Top up”/,
    ],
    [429, '{"error":{"message":"Over quota","code":"insufficient_quota"}}', 'no-credit', /Add credit/],
    [500, '[{"error":{"code":500,"message":"Internal"}}]', 'server-error', /“Internal”/],
  ])('that answers %i %j fails as %s', async (status, body, fault, message) => {
    reply = (response) => response.writeHead(status).end(body);
    await expect(complete({ key: 'sk-1234' })).rejects.toMatchObject({
      fault,
      message: expect.stringMatching(message),
    });
  });

  it('says how long to wait', async () => {
    reply = (response) => response.writeHead(429, { 'retry-after': '7' }).end();
    await expect(complete()).rejects.toMatchObject({ retryAfterMs: 7000 });
  });

  it('cannot pass the story on to another address', async () => {
    reply = (response) => response.writeHead(307, { location: `${server.origin}/elsewhere` }).end();
    await expect(complete()).rejects.toMatchObject({ fault: 'unreachable' });
    expect(seen).toHaveLength(2);
  });

  it('that sends only keep-alives is given up on, and one that is still writing is not', async () => {
    function repeating(piece) {
      reply = (response) => {
        const timer = setInterval(() => response.write(piece), 20);
        const end = setTimeout(() => response.end(event('', 'stop')), 1500);
        response.on('close', () => [timer, end].forEach(clearTimeout));
      };
      return complete({ patienceMs: 400 });
    }
    for (const piece of [': ping\n\n', event(''), ' ']) {
      await expect(repeating(piece)).rejects.toThrow(/kept the line open but wrote nothing for 1 seconds/);
    }
    expect((await repeating(event('Ha'))).text).toMatch(/^HaHa/);
  });

  it('that hangs is given up on, unless the call is cancelled first', async () => {
    reply = (response) => response.write(event('Mara'));
    await expect(complete({ patienceMs: 500 })).rejects.toMatchObject({ fault: 'timeout' });
    const cancel = new AbortController();
    reply = () => cancel.abort('paused');
    await expect(complete({}, cancel.signal)).rejects.toBe('paused');
  });
});

describe('a server’s address', () => {
  it.each([
    ['localhost:11434', 'http://localhost:11434/v1'],
    [' http://127.0.0.1:5001/v1/ ', 'http://127.0.0.1:5001/v1'],
    ['192.168.1.4:1234/v1/chat/completions', 'http://192.168.1.4:1234/v1'],
    ['models.example/api/v1', 'https://models.example/api/v1'],
  ])('%j means %s', (typed, meant) => expect(serverAddress(typed)).toBe(meant));

  it.each([
    '',
    'localhost:8080/v1 qwen3',
    'file:///etc',
    'http://me:secret@models.example',
    'https://models.example/v1?key=secret',
  ])('%j is refused', (typed) =>
    expect(() => serverAddress(typed)).toThrow(expect.objectContaining({ name: 'InputError' })),
  );

  it('is on this machine only if it is loopback', () => {
    const hosts = ['localhost', '127.0.0.1', '[::1]', 'localhost.example', '127.0.0.1.example', '192.168.1.4'];
    expect(hosts.filter((host) => isOnThisMachine(`http://${host}/v1`))).toEqual(hosts.slice(0, 3));
  });
});
