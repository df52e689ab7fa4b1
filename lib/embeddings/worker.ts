import { newLock } from '../platform/lock';
import { serveInWorker } from '../platform/worker';
import { loadEmbedder } from './model';

/** Vectors travel as plain lists, since the extension's messages are JSON. */
export interface EmbeddingService {
  embed(texts: readonly string[]): Promise<number[][]>;
}

/** modules/embeddings.ts packages these. The runtime is kept out of the bundle, which would inline its WebAssembly. */
const FOLDER = '/embeddings';

async function load(): Promise<EmbeddingService> {
  const [runtime, model, tokenizer] = await Promise.all([
    import(/* @vite-ignore */ `${FOLDER}/ort.wasm.bundle.min.mjs`),
    fetch(`${FOLDER}/model_quantized.onnx`).then((response) => response.bytes()),
    fetch(`${FOLDER}/tokenizer.json`).then((response) => response.json()),
  ]);
  const embed = await loadEmbedder(runtime, { model, tokenizer });
  const lock = newLock();
  return { embed: async (texts) => (await lock(() => embed(texts))).map((vector) => [...vector]) };
}

export const serveEmbeddings = (): void => serveInWorker(load());
