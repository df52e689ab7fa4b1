import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Embed, Vector } from '../../lib/embeddings/vector';
import { embeddingFiles } from '../build/embedding-model';
import { embedInNode } from '../embedder';

let loading: Promise<Map<string, Vector>> | undefined;

/** The file lies beside the model, so another model has another. */
async function load(): Promise<Map<string, Vector>> {
  const file = `${(await embeddingFiles()).model}.vectors`;
  const vectors: Map<string, Vector> = existsSync(file) ? deserialize(readFileSync(file)) : new Map();
  const known = vectors.size;
  process.on('exit', () => {
    if (vectors.size === known) return;
    writeFileSync(`${file}.${process.pid}`, serialize(vectors));
    renameSync(`${file}.${process.pid}`, file);
  });
  return vectors;
}

/** Every run and every contender reads the same stories, which take minutes to embed. */
export const cachedEmbed: Embed = async (texts) => {
  loading ??= load();
  const vectors = await loading;
  for (const text of texts) {
    // One at a time, so that a text's vector does not depend on which others were missing.
    const [vector] = vectors.has(text) ? [] : await embedInNode([text]);
    if (vector) vectors.set(text, vector);
  }
  return texts.flatMap((text) => vectors.get(text) ?? []);
};
