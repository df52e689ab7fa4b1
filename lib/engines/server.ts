import { createParser } from 'eventsource-parser';
import * as v from 'valibot';
import { InputError } from '../errors';
import { isOnThisMachine, serverAddress } from './address';
import { type CompletionRequest, type Engine, EngineError } from './engine';
import { completionOf, replySchema } from './reply';
import { complaintIn, serverError } from './server-errors';

export interface Server {
  url: string;
  key?: string;
  /** How long the server may say nothing before it counts as hung. */
  patienceMs?: number;
}

const LIST_PATIENCE_MS = 10_000;
/** A server on a CPU can be silent this long while it loads a model and reads a span. */
const REPLY_PATIENCE_MS = 120_000;
/** Ollama's default, and the least that any server offers today. */
const ASSUMED_CONTEXT = 4096;
const MAX_REPLY_CHARACTERS = 20_000_000;

const size = v.fallback(v.optional(v.pipe(v.number(), v.minValue(1))), undefined);
const listSchema = v.object({
  data: v.nullable(
    v.array(
      v.object({
        id: v.string(),
        max_model_len: size,
        context_length: size,
        meta: v.fallback(v.optional(v.object({ n_ctx: size })), undefined),
      }),
    ),
    [],
  ),
});

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON values in a reply, whether it came whole or as a stream of events. */
function valuesIn(text: string): unknown[] {
  const whole = parseJson(text);
  if (whole !== undefined) return [whole];
  const values: unknown[] = [];
  createParser({ onEvent: ({ data }) => values.push(data === '[DONE]' ? data : parseJson(data)) }).feed(`${text}\n\n`);
  return values;
}

/** One server. Its calls share a clock, since a server that is answering one call has not hung on those queued behind. */
class Connection {
  readonly url: string;
  readonly host: string;
  readonly key: string | undefined;
  #heardAt = 0;

  constructor(private readonly server: Server) {
    this.url = serverAddress(server.url);
    this.host = new URL(this.url).host;
    this.key = server.key?.trim() || undefined;
    if (this.key && /[^ -~]/.test(this.key))
      throw new InputError('The key holds a character that no key has. Copy it again.');
  }

  async ask(path: string, body?: object, signal?: AbortSignal): Promise<{ response: Response; values: unknown[] }> {
    const patience = this.server.patienceMs ?? (body ? REPLY_PATIENCE_MS : LIST_PATIENCE_MS);
    const hung = new AbortController();
    const watch = () => {
      const left = this.#heardAt + patience - Date.now();
      if (left > 0) timer = setTimeout(watch, left);
      else hung.abort();
    };
    let timer = setTimeout(watch, patience);
    try {
      const response = await fetch(this.url + path, {
        method: body ? 'POST' : 'GET',
        headers: {
          ...(body && { 'content-type': 'application/json' }),
          ...(this.key && { authorization: `Bearer ${this.key}` }),
        },
        body: body && JSON.stringify(body),
        credentials: 'omit',
        // Consent covers this address only.
        redirect: 'error',
        signal: AbortSignal.any(signal ? [signal, hung.signal] : [hung.signal]),
      });
      return { response, values: valuesIn(await this.#read(response)) };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof EngineError) throw error;
      throw hung.signal.aborted
        ? new EngineError(
            'timeout',
            `The server at ${this.host} said nothing for ${Math.ceil(patience / 1000)} seconds. Restart it, or give it a smaller model.`,
          )
        : new EngineError(
            'unreachable',
            `The server at ${this.host} cannot be reached. Check that it is running at that address.`,
          );
    } finally {
      clearTimeout(timer);
    }
  }

  async #read(response: Response): Promise<string> {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let text = '';
    for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
      this.#heardAt = Date.now();
      text += piece.value;
      if (text.length > MAX_REPLY_CHARACTERS) {
        await reader?.cancel();
        throw this.unintelligible();
      }
    }
    return text;
  }

  unintelligible(): EngineError {
    return new EngineError(
      'server-error',
      `The server at ${this.host} does not answer as an OpenAI API does. Check the address, which usually ends in /v1.`,
    );
  }

  /** `optional` accepts a server that has no list at all. */
  async models(optional = false) {
    const { response, values } = await this.ask('/models');
    if (optional && response.status === 404) return [];
    if (!response.ok) throw serverError(this, response, complaintIn(values[0]));
    const list = v.safeParse(listSchema, values[0]);
    if (!list.success) throw this.unintelligible();
    return list.output.data.filter(({ id }) => !/embed/i.test(id));
  }
}

/** The names of the models that a server can chat with. */
export async function listServerModels(server: Server): Promise<string[]> {
  return (await new Connection(server).models()).map(({ id }) => id);
}

/** What the OpenAI API lacks, in the spellings of llama.cpp, KoboldCpp, LM Studio, vLLM and Ollama. */
function extrasFor({ repetitionPenalty }: CompletionRequest): object {
  return {
    chat_template_kwargs: { enable_thinking: false },
    reasoning_effort: 'none',
    repeat_penalty: repetitionPenalty,
    repetition_penalty: repetitionPenalty,
  };
}

/**
 * A model behind the OpenAI chat API; with no `model`, the first that the server lists.
 * A server that holds one model answers to any name, so `orItsOnlyModel` notices when that model has been swapped.
 */
export async function serverEngine(server: Server & { model?: string; orItsOnlyModel?: boolean }): Promise<Engine> {
  const connection = new Connection(server);
  const models = await connection.models(Boolean(server.model));
  const model = (server.orItsOnlyModel && models.length === 1 ? '' : server.model) || models[0]?.id;
  if (!model)
    throw new EngineError('server-error', `The server at ${connection.host} has no model. Load one there first.`);
  const listed = models.find(({ id }) => id === model);
  let takesExtras = true;

  async function post(request: CompletionRequest, signal?: AbortSignal) {
    const { messages, maxTokens, temperature, stop } = request;
    // Streaming tells a slow server from a hung one.
    const plain = { model, messages, max_tokens: maxTokens, temperature, stop, stream: true };
    const ask = (body: object) => connection.ask('/chat/completions', body, signal);
    if (!takesExtras) return ask(plain);
    const extras = extrasFor(request);
    const answer = await ask({ ...plain, ...extras });
    const refusal = [400, 422].includes(answer.response.status) ? JSON.stringify(answer.values) : '';
    if (!/kwargs|reasoning|think|penalty|unknown|unrecogni[sz]ed|unsupported|extra/i.test(refusal)) return answer;
    takesExtras = false;
    return ask(plain);
  }

  return {
    address: connection.url,
    model,
    contextTokens: listed?.meta?.n_ctx ?? listed?.max_model_len ?? listed?.context_length ?? ASSUMED_CONTEXT,
    parallel: 4,
    metered: connection.key !== undefined && !isOnThisMachine(connection.url),
    async complete(request, signal) {
      const { response, values } = await post(request, signal);
      const complaint = values.map(complaintIn).find(Boolean);
      if (!response.ok || complaint) throw serverError(connection, response, complaint);
      const pieces = values.filter((value) => v.is(replySchema, value));
      const choices = pieces.flatMap((piece) => piece.choices);
      if (choices.length === 0) throw connection.unintelligible();
      if (!values.includes('[DONE]') && !choices.some((choice) => choice.message || choice.finish_reason)) {
        throw new EngineError('unreachable', `The server at ${connection.host} broke off its reply. Check its log.`);
      }
      return completionOf(pieces);
    },
  };
}
