import { Tokenizer } from '@huggingface/tokenizers';
import type * as Runtime from 'onnxruntime-web/wasm';
import { DIMENSIONS, type Embed, toVector, type Vector } from './vector';

/** The model was trained on no longer texts, and an excerpt is well within it. */
const MOST_TOKENS = 256;

export interface ModelFiles {
  /** The ONNX graph with its weights. */
  model: Uint8Array;
  tokenizer: object;
}

/** Loads the embedding model, to run on one thread. The runtime is passed in, as Node and a worker each find it. */
export async function loadEmbedder(runtime: typeof Runtime, files: ModelFiles): Promise<Embed> {
  runtime.env.wasm.numThreads = 1;
  const session = await runtime.InferenceSession.create(files.model);
  const tokenizer = new Tokenizer(files.tokenizer, {});

  async function embed(text: string): Promise<Vector> {
    const ids = tokenizer.encode(text).ids.slice(0, MOST_TOKENS);
    const row = (value: (id: number) => number) =>
      new runtime.Tensor(
        'int64',
        BigInt64Array.from(ids, (id) => BigInt(value(id))),
        [1, ids.length],
      );
    const output = await session.run({
      input_ids: row((id) => id),
      attention_mask: row(() => 1),
      token_type_ids: row(() => 0),
    });
    const sum = new Float32Array(DIMENSIONS);
    (output.last_hidden_state?.data as Float32Array | undefined)?.forEach((value, at) => {
      sum[at % DIMENSIONS] = (sum[at % DIMENSIONS] ?? 0) + value;
    });
    return toVector(sum);
  }

  // A batch is no faster on one thread, and 8-bit layers would scale each text by its neighbours in it.
  return async (texts) => {
    const vectors: Vector[] = [];
    for (const text of texts) vectors.push(await embed(text));
    return vectors;
  };
}
