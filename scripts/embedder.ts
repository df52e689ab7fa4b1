import { readFileSync } from 'node:fs';
import { loadEmbedder } from '../lib/embeddings/model';
import type { Embed } from '../lib/embeddings/vector';
import { embeddingFiles } from './build/embedding-model';

let loading: Promise<Embed> | undefined;

async function load(): Promise<Embed> {
  const [runtime, files] = await Promise.all([import('onnxruntime-web/wasm'), embeddingFiles()]);
  runtime.env.wasm.wasmBinary = readFileSync(files.wasm);
  const tokenizer = JSON.parse(readFileSync(files.tokenizer, 'utf8'));
  return loadEmbedder(runtime, { model: readFileSync(files.model), tokenizer });
}

/** The extension's embedding model, on the same runtime, in this process. It is loaded when it is first needed. */
export const embedInNode: Embed = async (texts) => {
  loading ??= load();
  return (await loading)(texts);
};
