import { existsSync } from 'node:fs';
import { cachePath } from '../../scripts/cache';
import { BLOCK, half, llamaMetadata, type Tensor, writeGguf } from './gguf';
import { smollmTokenizer } from './smollm';

const SHAPES = {
  tiny: { width: 128, hidden: 256, layers: 2, heads: 2, kvHeads: 1, vocabulary: 0 },
  /** SmolLM2 135M's. */
  '135M': { width: 576, hidden: 1536, layers: 30, heads: 9, kvHeads: 3, vocabulary: 0 },
  /** Qwen2 0.5B's. */
  '0.5B': { width: 896, hidden: 4864, layers: 24, heads: 14, kvHeads: 2, vocabulary: 151_936 },
  /** Qwen3 1.7B's. */
  '1.7B': { width: 2048, hidden: 6144, layers: 28, heads: 16, kvHeads: 8, vocabulary: 151_936 },
};

/** Few, so that the likeliest is seldom within rounding of the next. */
const WORDS = 'lamp river boat key tide bell clock rope salt gull stone'.split(' ').map((word) => ` ${word}`);

/** Seeded noise, in which each row has a scale of its own and may repeat the noise of another. */
function matrix(
  name: string,
  rows: number,
  columns: number,
  row: (index: number) => { scale: number; seed?: number },
): Tensor {
  return {
    name: `${name}.weight`,
    shape: [rows, columns],
    bytes() {
      const rowBytes = (columns / BLOCK.weights) * BLOCK.bytes;
      const bytes = Buffer.alloc(rows * rowBytes);
      const salt = [...name].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7);
      for (let index = 0; index < rows; index++) {
        const { scale, seed = salt + index } = row(index);
        if (scale === 0) continue;
        let state = Math.imul(seed, 0x9e3779b1) | 1;
        const bits = half(scale / 74);
        for (let at = index * rowBytes; at < (index + 1) * rowBytes; at += BLOCK.bytes) {
          bytes.writeUInt16LE(bits, at);
          for (let weight = 2; weight < BLOCK.bytes; weight++) {
            state ^= state << 13;
            state ^= state >>> 17;
            state ^= state << 5;
            bytes[at + weight] = Math.max(-127, state >> 24);
          }
        }
      }
      return bytes;
    },
  };
}

/**
 * The path of a GGUF with random weights. It writes random words that depend on all that it read, and never stops.
 * If `sound`, it has learnt one thing, that "brass" follows a colon, and so passes the self-check.
 */
export async function randomModel(size: keyof typeof SHAPES = 'tiny', { sound = true } = {}): Promise<string> {
  const path = cachePath('models', `noise-${size}${sound ? '' : '-unsound'}.gguf`);
  if (existsSync(path)) return path;
  const shape = SHAPES[size];
  const { width, hidden } = shape;
  const { tokens, metadata } = await smollmTokenizer(shape.vocabulary);
  const words = sound ? [' brass', ...WORDS] : WORDS;
  const [colon, brass] = sound ? [tokens.indexOf(':'), tokens.indexOf('Ġbrass')] : [];
  const noise = (name: string, rows: number, columns: number) =>
    matrix(name, rows, columns, () => ({ scale: columns ** -0.5 }));
  const ones = (name: string): Tensor => ({
    name: `${name}.weight`,
    shape: [width],
    bytes: () => new Uint8Array(new Float32Array(width).fill(1).buffer),
  });
  const tensors = [
    matrix('token_embd', tokens.length, width, (id) => (id === colon ? { scale: 30, seed: 1 } : { scale: 0.5 })),
    ones('output_norm'),
    matrix('output', tokens.length, width, (id) => ({
      scale: words.includes(tokens[id]?.replace('Ġ', ' ') ?? '') ? 0.1 : 0,
      seed: id === brass ? 1 : undefined,
    })),
  ];
  const kv = (width / shape.heads) * shape.kvHeads;
  for (let layer = 0; layer < shape.layers; layer++) {
    const block = `blk.${layer}`;
    tensors.push(
      ones(`${block}.attn_norm`),
      noise(`${block}.attn_q`, width, width),
      noise(`${block}.attn_k`, kv, width),
      noise(`${block}.attn_v`, kv, width),
      noise(`${block}.attn_output`, width, width),
      ones(`${block}.ffn_norm`),
      noise(`${block}.ffn_gate`, hidden, width),
      noise(`${block}.ffn_up`, hidden, width),
      noise(`${block}.ffn_down`, width, hidden),
    );
  }
  writeGguf(path, { ...llamaMetadata(shape, 10_000), ...metadata }, tensors);
  return path;
}
