import { MLCEngine } from '@mlc-ai/web-llm';
import { CodedError } from '../../errors';
import { serveInWorker } from '../../platform/worker';
import { libraryOf } from '../catalogue';
import type { Completion, CompletionRequest } from '../engine';
import { locationOf } from '../model-id';
import { completionOf, type Reply } from '../reply';
import type { Continuation, Files } from './session';

/** WebLLM reads weights through the Cache API. This hands it our checked files instead, and no way to the network. */
function lendFiles(files: Files): void {
  const cache = {
    keys: async () => [...files.keys()].map((url) => new Request(url)),
    match: async ({ url }: Request) => (files.has(url) ? new Response(files.get(url)) : undefined),
    add: async ({ url }: Request) => Promise.reject(new CodedError('engine.cause.lacksFile', { url })),
  };
  Object.defineProperty(globalThis, 'caches', { value: { open: async () => cache } });
}

/** WebLLM, as its worker offers it to the host. */
export class WebllmService {
  readonly #engine = new MLCEngine({ appConfig: { model_list: [] }, logLevel: 'SILENT' });

  async load(id: string, files: Files, context: number): Promise<void> {
    lendFiles(files);
    const model = { model_id: id, model: locationOf(id), model_lib: `/webllm/${libraryOf(id)}` };
    this.#engine.setAppConfig({ model_list: [model] });
    await this.#engine.reload(id, { context_window_size: context });
  }

  async complete({
    messages,
    maxTokens,
    temperature,
    repetitionPenalty,
    stop,
  }: CompletionRequest): Promise<Completion> {
    // Only a streamed call clears the flag that an interruption leaves.
    const stream = await this.#engine.chat.completions.create({
      messages,
      max_tokens: maxTokens,
      temperature,
      repetition_penalty: repetitionPenalty,
      stop,
      stream: true,
      // Every model that we package is a Qwen3, which thinks unless told not to.
      extra_body: { enable_thinking: false },
    });
    const pieces: Reply[] = [];
    for await (const piece of stream) pieces.push(piece);
    return completionOf(pieces);
  }

  async carryOn(prompt: string, tokens: number): Promise<Continuation> {
    const stream = await this.#engine.completions.create({
      prompt,
      max_tokens: tokens,
      temperature: 0,
      ignore_eos: true,
      stream: true,
      stream_options: { include_usage: true },
    });
    const done = { text: '', read: 0, wrote: 0 };
    for await (const { choices, usage } of stream) {
      done.text += choices[0]?.text ?? '';
      if (usage) Object.assign(done, { read: usage.prompt_tokens, wrote: usage.completion_tokens });
    }
    return done;
  }

  async interrupt(): Promise<void> {
    await this.#engine.interruptGenerate();
  }
}

export const serveWebllm = (): void => serveInWorker(new WebllmService());
