import { textOf } from '../../lib/sites/request/chat-messages';
import type { Generation } from '../../lib/sites/request/generation';
import { serve } from './loopback';

const ABOUT = {
  '/v1/models': { data: [{ id: 'mock' }], models: [{ name: 'mock', model: 'mock' }] },
  '/api/v1/model': { result: 'mock' },
  '/api/v1/info/version': { result: '1.2.5' },
  '/api/v1/config/max_context_length': { value: 4096 },
  '/tokenize': { tokens: [1] },
};

/**
 * A stand-in for the model that writes the story, behind the OpenAI, Kobold and llama.cpp APIs.
 * `requests` holds each call for text, with all that the model would read as `text`. `reply` can be replaced.
 * `about` adds answers by path, and whatever else is asked for comes from the server at `pages`.
 */
export async function storyModel(about = {}, pages?: string) {
  const answers: Record<string, unknown> = { ...ABOUT, ...about };
  const model = {
    requests: [] as { path: string; body: Generation; text: string }[],
    reply: (): string | Promise<string> => `The gulls cried ${model.requests.length} times.`,
  };

  const server = await serve(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://mock').pathname;
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', '*, authorization');
    const json = (value: unknown) => response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
    if (request.method === 'OPTIONS') return response.end();
    const known = answers[path];
    if (known) return json(known);
    if (pages && request.method === 'GET') {
      const page = await fetch(pages + request.url);
      response.writeHead(page.status, { 'content-type': page.headers.get('content-type') ?? 'text/plain' });
      return response.end(Buffer.from(await page.arrayBuffer()));
    }
    if (request.method !== 'POST' || !/completions?$|generate(\/stream)?$/.test(path))
      return response.writeHead(404).end();

    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const text = body.messages?.map(textOf).join('\n') ?? (body.memory ?? '') + body.prompt;
    model.requests.push({ path, body, text });
    const content = await model.reply();
    const choice = { index: 0, text: content, finish_reason: 'stop' };
    const whole = path.endsWith('/completion') ? { content, stop: true } : { results: [{ text: content }] };
    if (!body.stream && !path.endsWith('/stream')) {
      return json({ ...whole, choices: [{ ...choice, message: { role: 'assistant', content } }] });
    }
    const piece = path.endsWith('/stream')
      ? `event: message\ndata: ${JSON.stringify({ token: content, finish_reason: 'stop' })}\n\n`
      : `data: ${JSON.stringify(path.endsWith('/completion') ? whole : { choices: [{ ...choice, delta: { content } }] })}\n\n`;
    response.setHeader('content-type', 'text/event-stream');
    response.end(path.startsWith('/v1') ? `${piece}data: [DONE]\n\n` : piece);
  });
  return Object.assign(model, server, { url: `${server.origin}/v1` });
}
