import type { CompletionRequest } from '../../engines/engine';

/** A call for text that the page made. */
export interface Seen {
  url: URL;
  body: Record<string, unknown>;
}

export interface Call {
  url: URL;
  body: object;
}

/** How to put a question of our own to a server that the page calls. */
export interface Dialect {
  /** Best first. A later one is for a server that does not have the address of the one before. */
  calls(request: CompletionRequest): Call[];
  /** The model, if the page's call names it. */
  model?: string;
  /** Where the server lists its model, if the page's call does not. */
  listing?: URL;
  /** KoboldCpp writes on after a caller has hung up, unless it is told to stop. */
  stop?: Call;
}

const OPENAI_LIKE = /(\/v1)?\/(chat\/completions|completions?)\/?$/;
const KOBOLD = /\/api\/(v1|latest|extra)\/generate(\/stream)?\/?$/;
const OLLAMA = /\/api\/(chat|generate)\/?$/;
const ANTHROPIC = /\/v1\/messages\/?$/;
const GEMINI = /\/models\/([^/:]+):(stream)?generateContent$/i;

/** Only what picks the model, its host or its thinking is repeated. The rest may name a chat that the page saves. */
const ROUTING = ['model', 'provider', 'reasoning', 'reasoning_effort', 'chat_template_kwargs', 'keep_alive', 'think'];
const GENKEY = 'KCPP-erstwhile';

const pick = (body: Seen['body'], names: string[]) =>
  Object.fromEntries(Object.entries(body).filter(([name]) => names.includes(name)));

const plainText = ({ messages }: CompletionRequest) => messages.map(({ content }) => `${content}\n\n`).join('');

function moved(url: URL, from: RegExp, to: string): URL {
  const address = new URL(url);
  address.pathname = url.pathname.replace(from, to);
  return address;
}

/** Some models refuse a temperature, or the older name for the limit. The page's own call shows which. */
function chatBody({ body }: Seen, { messages, maxTokens, temperature, stop }: CompletionRequest) {
  const isStrict = 'max_completion_tokens' in body;
  const takesTemperature = !isStrict && ('temperature' in body || !body.model);
  return {
    ...pick(body, ROUTING),
    messages,
    stream: false,
    stop,
    [isStrict ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
    temperature: takesTemperature ? temperature : undefined,
  };
}

/** A bare prompt would need the model's template, which the server's chat address puts on for us. */
function promptDialect(seen: Seen, path: RegExp): Dialect {
  const { url, body } = seen;
  const isKobold = path === KOBOLD;
  const base = /\/completions\/?$/.test(url.pathname) ? '$1' : '/v1';
  const key = isKobold && { genkey: GENKEY };
  return {
    listing: moved(url, path, `${base}/models`),
    stop: key ? { url: moved(url, path, '/api/extra/abort'), body: key } : undefined,
    calls: (request) => [
      { url: moved(url, path, `${base}/chat/completions`), body: { ...chatBody(seen, request), ...key } },
      {
        url: isKobold ? moved(url, path, '/api/v1/generate') : url,
        body: {
          ...pick(body, [...ROUTING, 'max_context_length']),
          ...key,
          prompt: plainText(request),
          temperature: request.temperature,
          [isKobold ? 'max_length' : base === '/v1' ? 'n_predict' : 'max_tokens']: request.maxTokens,
        },
      },
    ],
  };
}

function ollamaCall({ url, body }: Seen, { messages, maxTokens, temperature, repetitionPenalty }: CompletionRequest) {
  // It loads the model again for any other size of context.
  const { num_ctx } = (body.options ?? {}) as { num_ctx?: number };
  const options = { num_ctx, num_predict: maxTokens, temperature, repeat_penalty: repetitionPenalty };
  return { url: moved(url, OLLAMA, '/api/chat'), body: { ...pick(body, ROUTING), messages, stream: false, options } };
}

function anthropicCall({ url, body }: Seen, request: CompletionRequest) {
  const messages = [{ role: 'user', content: plainText(request).trim() }];
  const temperature = 'temperature' in body && !body.thinking ? request.temperature : undefined;
  return { url, body: { model: body.model, messages, max_tokens: request.maxTokens, temperature } };
}

function geminiCall({ url, body }: Seen, request: CompletionRequest) {
  const address = moved(url, GEMINI, '/models/$1:generateContent');
  address.searchParams.delete('alt');
  const contents = [{ role: 'user', parts: [{ text: plainText(request).trim() }] }];
  const { thinkingConfig } = (body.generationConfig ?? {}) as { thinkingConfig?: object };
  const generationConfig = { maxOutputTokens: request.maxTokens, temperature: request.temperature, thinkingConfig };
  return { url: address, body: { ...pick(body, ['safetySettings']), contents, generationConfig } };
}

/** Nothing for an address that may be the page's own back end, which could save our call as a turn. */
export function dialectOf(seen: Seen): Dialect | undefined {
  const { url, body } = seen;
  const path = url.pathname;
  const model = (typeof body.model === 'string' && body.model) || GEMINI.exec(path)?.[1];
  const one = (call: (seen: Seen, request: CompletionRequest) => Call): Dialect => ({
    model,
    calls: (request) => [call(seen, request)],
  });
  if (GEMINI.test(path)) return one(geminiCall);
  if (ANTHROPIC.test(path) && model) return one(anthropicCall);
  const suitsOllama = 'options' in body || 'keep_alive' in body || url.port === '11434';
  if (OLLAMA.test(path) && model && suitsOllama) return one(ollamaCall);
  if (KOBOLD.test(path)) return promptDialect(seen, KOBOLD);
  if (!OPENAI_LIKE.test(path)) return undefined;
  if (!body.messages) return { ...promptDialect(seen, OPENAI_LIKE), model };
  if (!/\/chat\/completions\/?$/.test(path)) return undefined;
  return {
    ...one((_, request) => ({ url, body: chatBody(seen, request) })),
    listing: moved(url, OPENAI_LIKE, '$1/models'),
  };
}
