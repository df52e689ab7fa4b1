// Loopback servers that answer as each provider's own source, SDK or bug reports say that it does. None is the real one.
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { serve } from './loopback';
import { mockModel } from './mock-model';

interface Body {
  [field: string]: unknown;
  max_tokens?: number;
  max_completion_tokens?: number;
  thinking?: { type: string };
  reasoning?: { effort: string };
  busyMs?: number;
}
type Refusal = { status: number; json: unknown };
type Shape = (text: string, body: Body) => { deltas: object[]; finish?: string } | undefined;
type Setup = { key: string; name: string };

interface Rules {
  /** Sees every request. */
  guard?(request: IncomingMessage, setup: Setup): Refusal | false;
  /** The answers by path. */
  get(setup: Setup): Record<string, unknown>;
  refuse?(body: Body): Refusal | false;
  shape?: Shape;
  /** It takes one call at a time, and this is how long a cancelled one holds it. */
  lock?: 'until told' | 'until hung up on';
}

const THINKING = 'Let me work through who did what here, one step at a time, before I answer. '.repeat(12);
const THINKING_TOKENS = 220;

const refusal = (status: number, message: string, more = {}) => ({ status, json: { error: { message, ...more } } });
const list = (...models: (string | object)[]) => ({
  data: models.map((model) => (typeof model === 'string' ? { id: model } : model)),
});
const bearer = ({ headers }: IncomingMessage, { key }: Setup) => headers.authorization === `Bearer ${key}`;
const unknownIn = (body: Body, known: string[]) =>
  Object.keys(body).filter((name) => !['model', 'messages', 'stream', 'temperature', 'stop', ...known].includes(name));
const room = (body: Body) => body.max_tokens ?? body.max_completion_tokens ?? Infinity;

/** A model that thinks first. With too little room, the reply is thinking alone. */
const thinking =
  (shape: (thought: string, text?: string) => object): Shape =>
  (text, body) =>
    room(body) < THINKING_TOKENS + 8
      ? { deltas: [shape(THINKING.slice(0, room(body) * 4))], finish: 'length' }
      : { deltas: [shape(THINKING, text)] };
const tagged = (open: string, close: string) =>
  thinking((thought, text) => ({ content: open + thought + (text ? close + text : '') }));
const inField = thinking((reasoning_content, content) => ({ reasoning_content, content }));

export const THINKERS = {
  'a field of its own': inField,
  '<think>': tagged('<think>', '</think>'),
  '<reasoning>': tagged('<reasoning>', '</reasoning>'),
  'only a closing tag': tagged('', '</think>'),
  'Gemma 4’s channel': tagged('<|channel>thought\n', '<channel|>'),
};

const KINDS = {
  openai: {
    guard: (request, mock) => !bearer(request, mock) && refusal(401, 'Incorrect API key provided'),
    get: () => ({ '/v1/models': list('gpt-5', 'gpt-image-1', 'tts-1-hd', 'whisper-1', 'text-embedding-3-small') }),
    refuse(body) {
      if (body.max_tokens) {
        return refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
      }
      const [unknown] = unknownIn(body, ['max_completion_tokens', 'reasoning_effort', 'stream_options']);
      if (unknown) return refusal(400, `Unknown parameter: '${unknown}'.`, { param: unknown });
      if ('temperature' in body) return refusal(400, "Unsupported value: 'temperature' takes only the default (1).");
      const isTooLow = body.reasoning_effort === 'none';
      return isTooLow && refusal(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.");
    },
    shape: (_, body) => (body.reasoning_effort === 'minimal' ? undefined : { deltas: [], finish: 'length' }),
  },
  anthropic: {
    guard({ headers, method }, { key }) {
      if (!headers['anthropic-dangerous-direct-browser-access']) {
        return refusal(401, "CORS requests must set 'anthropic-dangerous-direct-browser-access' header");
      }
      if (method === 'GET' && !headers['anthropic-version'])
        return refusal(400, 'anthropic-version: header is required');
      return headers['x-api-key'] !== key && refusal(401, 'invalid x-api-key');
    },
    get: () => ({ '/v1/models?limit=1000': list({ id: 'claude-opus', type: 'model', max_input_tokens: 200_000 }) }),
    refuse: (body) => 'temperature' in body && refusal(400, '`temperature` is deprecated for this model.'),
  },
  gemini: {
    guard: (request, mock) => !bearer(request, mock) && { status: 400, json: [refusal(400, 'API key not valid').json] },
    get: () => ({ '/v1/models': list('models/gemini-flash', 'models/imagen-4', 'models/gemini-embedding-001') }),
    refuse(body) {
      const names = unknownIn(body, ['max_tokens', 'reasoning_effort']);
      const message = names.map((name) => `Invalid JSON payload received. Unknown name "${name}": Cannot find field.`);
      return names.length > 0 && { status: 400, json: [refusal(400, message.join('\n'), { code: 400 }).json] };
    },
    shape: (text, body) => (body.reasoning_effort === 'none' ? undefined : inField(text, body)),
  },
  deepseek: {
    guard: (request, mock) => !bearer(request, mock) && refusal(401, 'Authentication Fails'),
    get: () => ({ '/v1/models': list('deepseek-v4-flash') }),
    shape: (text, body) => (body.thinking?.type === 'disabled' ? undefined : inField(text, body)),
  },
  mistral: {
    guard: (request, mock) => !bearer(request, mock) && { status: 401, json: { detail: 'Unauthorized' } },
    get: () => ({
      '/v1/models': list(
        { id: 'magistral', capabilities: { completion_chat: true }, max_context_length: 40_000 },
        { id: 'voxtral', capabilities: { completion_chat: false } },
      ),
    }),
    refuse(body) {
      const detail = unknownIn(body, ['max_tokens']).map((name) => ({ type: 'extra_forbidden', loc: ['body', name] }));
      return detail.length > 0 && { status: 422, json: { message: { detail } } };
    },
    shape: thinking((thought, text) => ({
      content: [
        { type: 'thinking', thinking: [{ type: 'text', text: thought }] },
        ...(text ? [{ type: 'text', text }] : []),
      ],
    })),
  },
  openrouter: {
    guard: (request, mock) => request.url !== '/v1/models' && !bearer(request, mock) && refusal(401, 'User not found.'),
    get: () => ({
      '/v1/key': { data: { usage: 0 } },
      '/v1/models': list(
        { id: 'acme/painter', architecture: { output_modalities: ['image', 'text'] } },
        ...Array.from({ length: 300 }, (_, n) => ({
          id: `acme/reader-${n + 100}`,
          context_length: 64_000,
          architecture: { output_modalities: ['text'] },
        })),
      ),
    }),
    refuse: (body) =>
      body.reasoning?.effort === 'none' && refusal(400, 'Reasoning is mandatory and cannot be disabled.'),
  },
  together: {
    get: () => ({
      '/v1/models': [
        { id: 'acme/reader', type: 'chat', context_length: 16_000 },
        { id: 'acme/painter', type: 'image' },
      ],
    }),
  },
  proxy: { get: ({ name }) => ({ '/v1/models': list({ id: name, owned_by: 'openai', context_length: 8192 }) }) },
  llamacpp: { get: ({ name }) => ({ '/v1/models': list({ id: name, owned_by: 'llamacpp', meta: { n_ctx: 8192 } }) }) },
  tabby: {
    get: ({ name }) => ({
      '/v1/models': list(...['another', name, 'third'].map((id) => ({ id, owned_by: 'tabbyAPI' }))),
      '/v1/model': { id: name, parameters: { max_seq_len: 16_384 } },
    }),
  },
  koboldcpp: {
    lock: 'until told',
    get: ({ name }) => ({
      '/v1/models': list({ id: name, owned_by: 'koboldcpp' }),
      '/api/extra/true_max_context_length': { value: 12_288 },
    }),
  },
  ollama: {
    lock: 'until hung up on',
    get: () => ({
      '/v1/models': list(...['big:120b-cloud', 'copy:latest', 'qwen3:8b'].map((id) => ({ id, owned_by: 'library' }))),
      '/api/tags': {
        models: [
          { name: 'big:120b-cloud', digest: 'a' },
          { name: 'copy:latest', digest: 'b', remote_host: 'https://cloud.example' },
          { name: 'qwen3:8b', digest: 'c' },
        ],
      },
      '/api/ps': { models: [{ name: 'qwen3:8b', context_length: 16_384 }] },
    }),
  },
} satisfies Record<string, Rules>;

/**
 * A server of one of the kinds above, whose words come from `model`, a mock model. Change its fields at any time:
 *
 *     key, name   the key that it takes, and the model that it has loaded
 *     refuse      (body) => { status, json } for a call that it turns away
 *     shape       one of THINKERS
 *     busyMs      how long each call holds a one-at-a-time server
 *
 * `requests` holds every request, and `waits` how long each call queued, with its body.
 */
export async function mockProvider(kind: keyof typeof KINDS, options = {}) {
  const rules: Rules = KINDS[kind];
  const model = await mockModel();
  const { refuse, shape } = rules;
  const mock = {
    key: 'sk-good',
    name: 'first',
    busyMs: 0,
    refuse,
    shape,
    ...options,
    model,
    requests: [] as { path?: string; headers: IncomingHttpHeaders; body?: Body }[],
    waits: [] as { body: unknown; ms: number }[],
  };
  const stops = new Map();
  let queue = Promise.resolve();

  async function takeTurn(body: Body, response: ServerResponse) {
    const arrived = performance.now();
    const stop = new AbortController();
    stops.set(body.genkey, stop);
    if (rules.lock === 'until hung up on') response.on('close', () => stop.abort());
    queue = queue.then(() => {
      mock.waits.push({ body, ms: performance.now() - arrived });
      return pause(body.busyMs ?? mock.busyMs, undefined, stop).catch(() => {});
    });
    await queue;
  }

  const server = await serve(async (request, response) => {
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };
    const send = (status: number, type: string, text: string) =>
      response.writeHead(status, { 'content-type': type, ...cors }).end(text);
    const reply = ({ status = 200, json }: Partial<Refusal>) => send(status, 'application/json', JSON.stringify(json));
    if (request.method === 'OPTIONS') return reply({ json: {} });
    const pieces = await request.toArray().catch(() => undefined);
    if (!pieces) return;
    const body = pieces.length > 0 ? JSON.parse(Buffer.concat(pieces).toString()) : undefined;
    mock.requests.push({ path: request.url, headers: request.headers, body });

    const refused = rules.guard?.(request, mock) || (body?.messages && mock.refuse?.(body));
    if (refused) return reply(refused);
    const found = rules.get(mock)[request.url ?? ''];
    if (!body) return reply(found ? { json: found } : refusal(404, 'Not found'));
    if (request.url === '/api/extra/abort') return reply({ json: { success: stops.get(body.genkey)?.abort() } });

    if (rules.lock) await takeTurn(body, response);
    if (response.destroyed) return;
    const written = await fetch(`${model.url}/chat/completions`, { method: 'POST', body: JSON.stringify(body) })
      .then((answer) => answer.json())
      .catch(() => undefined);
    const content = written?.choices[0].message.content;
    if (request.url === '/api/chat') {
      const lines = [
        { message: { content }, done: false },
        { done: true, done_reason: 'stop', prompt_eval_count: 1000, eval_count: 50 },
      ];
      return send(200, 'application/x-ndjson', lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    }
    const { deltas, finish = 'stop' } = mock.shape?.(content, body) ?? { deltas: [{ content }] };
    const events = [
      ...deltas.map((delta) => ({ choices: [{ delta }] })),
      { choices: [{ delta: {}, finish_reason: finish }] },
      ...(body.stream_options ? [{ choices: [], usage: { prompt_tokens: 1000, completion_tokens: 50 } }] : []),
    ];
    send(
      200,
      'text/event-stream',
      `${events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')}data: [DONE]\n\n`,
    );
  });

  return Object.assign(mock, {
    url: `${server.origin}/v1`,
    /** Every request for a completion, answered or not. */
    calls: () => mock.requests.filter(({ body }) => body?.messages),
    close: () => Promise.all([server.close(), model.close()]),
  });
}
