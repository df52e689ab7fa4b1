import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { MODEL } from '../../lib/embeddings/vector';
import { cachePath } from '../cache';

const SHA256 = {
  'onnx/model_quantized.onnx': 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  'tokenizer.json': 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
};

/** A file is checked before it is put in the cache, and is kept there under its hash. */
async function cached(file: keyof typeof SHA256): Promise<string> {
  const path = cachePath('embeddings', SHA256[file], basename(file));
  if (existsSync(path)) return path;
  const url = `https://huggingface.co/${MODEL}/resolve/main/${file}`;
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} could not be downloaded. Connect once, or save it as ${path}.`);
  const bytes = Buffer.from(await response.arrayBuffer());
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  if (sha256 !== SHA256[file]) throw new Error(`${url} has the SHA-256 ${sha256}, and not ${SHA256[file]}.`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, bytes);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** The paths of the embedding model and of the runtime that runs it. The model is downloaded the first time. */
export async function embeddingFiles() {
  const wasm = createRequire(import.meta.url).resolve('onnxruntime-web/ort-wasm-simd-threaded.wasm');
  const [model, tokenizer] = await Promise.all([cached('onnx/model_quantized.onnx'), cached('tokenizer.json')]);
  return { model, tokenizer, wasm, runtime: join(dirname(wasm), 'ort.wasm.bundle.min.mjs') };
}
