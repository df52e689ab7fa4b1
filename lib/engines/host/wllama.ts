import { Wllama } from '@wllama/wllama/esm/index.js';
import { CodedError } from '../../errors';
import { completionOf } from '../reply';
import type { Setup } from '../setup';
import type { Files, Session } from './session';
import { ON_GPU } from './wllama-gpu';

/** llama.cpp's own order weighs repetition for every word of the vocabulary first, which is slow. */
const SAMPLERS = ['top_k', 'penalties', 'top_p', 'min_p', 'temperature'];

export async function loadWllama(setup: Setup, files: Files, signal: AbortSignal): Promise<Session> {
  if (!('Suspending' in WebAssembly)) throw new CodedError('engine.cause.oldBrowser');
  const gpu = setup.on === 'gpu';
  let onGpu = false;
  let complaint: string | undefined;
  const note = (line: unknown) => {
    onGpu ||= line === ON_GPU;
    complaint ??= /error loading model: (.+)/.exec(String(line))?.[1];
  };
  const wllama = new Wllama(
    { default: '/wllama/wllama.wasm' },
    { logger: { debug: note, log: note, warn: note, error: note } },
  );
  signal.addEventListener('abort', () => void wllama.exit());
  const loaded = await wllama
    .loadModel([...files.values()], {
      n_gpu_layers: gpu ? 999 : 0,
      n_threads: setup.threads,
      n_parallel: setup.slots,
      n_ctx: setup.context * setup.slots,
      kv_unified: false,
      flash_attn: false,
      cache_idle_slots: false,
      // A call can be stopped only between batches, and a CPU is slow over a large one.
      n_batch: gpu ? 2048 : 128,
      reasoning: false,
      skip_chat_parsing: true,
      warmup: false,
    })
    .then(
      // wllama passes llama.cpp's verdict on, but does not look at it.
      () => Reflect.get(wllama.getLoadedContextInfo(), 'success') === true,
      () => false,
    );
  if (!loaded) throw new CodedError('engine.cause.badFile', { complaint: complaint ? `(${complaint})` : '' });
  if (gpu && !onGpu) throw new CodedError('engine.cause.noGpu');

  return {
    contextTokens: Math.min(setup.context, wllama.getModelMetadata().hparams.nCtxTrain),
    async complete({ messages, maxTokens, temperature, repetitionPenalty, stop }, abortSignal) {
      // llama.cpp's server reads these, although wllama's types do not list them.
      const sampling = { stop, repeat_penalty: repetitionPenalty, samplers: SAMPLERS };
      return completionOf([
        await wllama.createChatCompletion({ messages, max_tokens: maxTokens, temperature, abortSignal, ...sampling }),
      ]);
    },
    async carryOn(prompt, tokens) {
      const afresh = { cache_prompt: false, ignore_eos: true };
      const { choices, usage } = await wllama.createCompletion({
        prompt,
        max_tokens: tokens,
        temperature: 0,
        ...afresh,
      });
      return { text: choices[0]?.text ?? '', read: usage.prompt_tokens, wrote: usage.completion_tokens };
    },
  };
}
