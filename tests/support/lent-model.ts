import { textOf } from '../../lib/sites/request/chat-messages';
import { serve } from './loopback';
import { mockModel } from './mock-model';

/** Words that the test sites put in every prompt of their own, and that are in none of ours. */
const SITES_OWN = /next reply|ferryman is called|harbour pilot|Name this chat/;
const THINKING_TOKENS = 400;
const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };

/** Each API's reply, by the end of its address. */
const SHAPES = {
  '/chat/completions': (content, cut) => ({
    choices: [{ message: { content }, finish_reason: cut ? 'length' : 'stop' }],
  }),
  '/completions': (text, cut) => ({ choices: [{ text, finish_reason: cut ? 'length' : 'stop' }] }),
  '/completion': (content, cut) => ({ content, stop: true, stop_type: cut ? 'limit' : 'eos' }),
  '/api/generate': (response, cut) => ({ response, done: true, done_reason: cut ? 'length' : 'stop' }),
  '/messages': (text, cut) => ({
    content: [{ type: 'thinking', thinking: 'Hm.' }, ...(cut ? [] : [{ type: 'text', text }])],
    stop_reason: cut ? 'max_tokens' : 'end_turn',
  }),
  ':generateContent': (text, cut) => ({
    candidates: [{ content: { parts: cut ? [] : [{ text }] }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' }],
  }),
};

const limitOf = (body) =>
  body.options?.num_predict ??
  body.generationConfig?.maxOutputTokens ??
  body.max_completion_tokens ??
  body.n_predict ??
  body.max_tokens;

const promptOf = (body) =>
  body.prompt ?? body.messages?.map(textOf).join('\n') ?? body.contents?.[0].parts.map(({ text }) => text).join('\n');

/**
 * One server that writes a site's story and our summaries, as a writer's own model does. The site's calls go on to
 * `story`, and ours are answered by `reader`, a mock model, and kept in `calls`. `thinks` is the pair of tags that it
 * thinks between before each answer, or `[]` to think out of sight.
 */
export async function lentModel(story: { origin: string }) {
  const reader = await mockModel();
  const lent = { reader, calls: [], thinks: undefined as string[] | undefined, loaded: 'mock' };

  const server = await serve(async (request, response) => {
    const { method, url = '', headers } = request;
    const sent = Buffer.concat(await request.toArray()).toString();
    const body = JSON.parse(sent || '{}');
    const json = (status, value) =>
      response.writeHead(status, { ...CORS, 'content-type': 'application/json' }).end(JSON.stringify(value));
    const { pathname } = new URL(url, 'http://mock');
    const shape = Object.entries(SHAPES).find(([ending]) => pathname.endsWith(ending))?.[1];
    const prompt = promptOf(body);
    if (pathname === '/v1/models') return json(200, { data: [{ id: lent.loaded }] });
    if (pathname === '/tokenize') return json(200, { tokens: Array(Math.ceil(body.content.length / 4)).fill(1) });
    if (method !== 'POST' || !shape || SITES_OWN.test(prompt)) {
      const answer = await fetch(story.origin + url, { method, body: sent || undefined });
      response.writeHead(answer.status, {
        ...CORS,
        'content-type': answer.headers.get('content-type') ?? 'text/plain',
      });
      return response.end(await answer.text());
    }

    const call = { path: pathname, body, prompt, limit: limitOf(body), key: headers.authorization, dropped: false };
    lent.calls.push(call);
    response.on('close', () => Object.assign(call, { dropped: !response.writableEnded }));
    if (body.model === 'gpt-5' && ('max_tokens' in body || 'temperature' in body))
      return json(400, { error: { message: 'Unsupported parameter' } });

    const [open = '', close = ''] = lent.thinks ?? [];
    const thinking = open && `${open}${'Who did what? '.repeat(100)}`;
    if (lent.thinks && call.limit < THINKING_TOKENS) return json(200, shape(thinking.slice(0, 4 * call.limit), true));
    const question = JSON.stringify({ messages: [{ role: 'user', content: prompt }] });
    const answer = await fetch(`${reader.url}/chat/completions`, { method: 'POST', body: question }).catch(() => {});
    if (answer) json(200, shape(thinking + close + (await answer.json()).choices[0].message.content, false));
  });

  return Object.assign(lent, {
    origin: server.origin,
    host: new URL(server.origin).host,
    close: () => Promise.all([server.close(), reader.close()]),
  });
}
