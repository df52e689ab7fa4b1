import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CompletionRequest } from '../../../lib/engines/engine';
import { timeAll } from './spans';

export const NO_NATIVE = 'not run: NODE_LLAMA_CPP must name a folder with that package, built for this device';

/** Seconds that native llama.cpp takes over these, one at a time. Its binaries are too large to be a dependency. */
export async function timeNative(
  modelPath: string,
  requests: CompletionRequest[],
  on: 'gpu' | 'cpu',
  threads?: number,
): Promise<number | undefined> {
  const folder = process.env.NODE_LLAMA_CPP;
  if (!folder) return undefined;
  const entry = createRequire(join(folder, 'package.json')).resolve('node-llama-cpp');
  const { getLlama, LlamaChatSession } = await import(pathToFileURL(entry).href);
  // Left to itself it starts at least four threads, which on fewer cores spend their time waiting for each other.
  const llama = await getLlama({ gpu: on === 'gpu' && 'auto', build: 'never', maxThreads: threads });
  if (on === 'gpu' && !llama.gpu) return undefined;
  const context = await (await llama.loadModel({ modelPath })).createContext({ contextSize: 4096 });
  const contextSequence = context.getSequence();
  const ask = (content = '', maxTokens = 4) =>
    new LlamaChatSession({ contextSequence, autoDisposeSequence: false }).prompt(content, { maxTokens });
  await ask('Warm up. '.repeat(50));
  const seconds = await timeAll(requests, 1, ({ messages, maxTokens }) => ask(messages[0]?.content, maxTokens));
  await llama.dispose();
  return seconds;
}
