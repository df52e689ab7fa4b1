import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { cachePath } from '../../scripts/cache';
import { BLOCK, half, llamaMetadata, type Tensor, type Value, writeGguf } from './gguf';

const NAME = 'SmolLM2-135M-Instruct';

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

async function download(file: string): Promise<Buffer> {
  const response = await fetch(`https://huggingface.co/HuggingFaceTB/${NAME}/resolve/main/${file}`);
  if (!response.ok) throw new Error(`${NAME}'s ${file} could not be downloaded (${response.status}).`);
  return Buffer.from(await response.arrayBuffer());
}

async function smollmJson(name: string) {
  const path = cachePath('models', `${NAME}.${name}.json`);
  if (!existsSync(path)) {
    mkdirSync(cachePath('models'), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, await download(`${name}.json`));
    renameSync(`${path}.${process.pid}`, path);
  }
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** SmolLM2's tokenizer and chat template. `size` pads the vocabulary, to weigh as much as another model's. */
export async function smollmTokenizer(size = 0): Promise<{ tokens: string[]; metadata: Record<string, Value> }> {
  const { model, added_tokens } = await smollmJson('tokenizer');
  const special = new Set(added_tokens.map(({ id }: { id: number }) => id));
  const tokens: string[] = [];
  for (const [token, id] of Object.entries<number>(model.vocab)) tokens[id] = token;
  while (tokens.length < size) tokens.push(`unused${tokens.length}`);
  const metadata = {
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': tokens.map((_, id) => (special.has(id) ? 3 : 1)),
    'tokenizer.ggml.merges': model.merges.map((merge: string | string[]) => [merge].flat().join(' ')),
    'tokenizer.ggml.bos_token_id': tokens.indexOf('<|im_start|>'),
    'tokenizer.ggml.eos_token_id': tokens.indexOf('<|im_end|>'),
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': (await smollmJson('tokenizer_config')).chat_template,
  };
  return { tokens, metadata };
}

/** Bfloat16 is the top half of a float. */
function widen(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(new Uint8Array(bytes).buffer);
  return new Float32Array(new Uint32Array(halves).map((bits) => bits << 16).buffer);
}

function quantise(weights: Float32Array): Buffer {
  const bytes = Buffer.alloc((weights.length / BLOCK.weights) * BLOCK.bytes);
  for (let from = 0, at = 0; from < weights.length; from += BLOCK.weights, at += BLOCK.bytes) {
    const block = weights.subarray(from, from + BLOCK.weights);
    const scale = block.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 127;
    bytes.writeUInt16LE(half(scale), at);
    bytes.set(
      block.map((weight) => Math.round(weight / scale)),
      at + 2,
    );
  }
  return bytes;
}

/** Transformers keeps the two halves of a rotary head apart, and llama.cpp interleaves them. */
function interleave(weights: Float32Array, width: number, headRows: number): Float32Array {
  const moved = new Float32Array(weights.length);
  for (let row = 0; row < weights.length / width; row++) {
    const within = row % headRows;
    const source = row - within + (within >> 1) + (within % 2) * (headRows / 2);
    moved.set(weights.subarray(source * width, (source + 1) * width), row * width);
  }
  return moved;
}

/** The path of the real SmolLM2 135M as a Q8_0 GGUF, downloaded and converted the first time. */
export async function smollm(): Promise<string> {
  const path = cachePath('models', `${NAME}-Q8_0.gguf`);
  if (existsSync(path)) return path;
  const [config, file] = await Promise.all([smollmJson('config'), download('model.safetensors')]);
  const shape = {
    width: config.hidden_size,
    hidden: config.intermediate_size,
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    kvHeads: config.num_key_value_heads,
  };
  const start = 8 + Number(file.readBigUInt64LE());
  const index: Record<string, { shape: number[]; data_offsets: [number, number] }> = JSON.parse(
    file.toString('utf8', 8, start),
  );
  const tensors = Object.entries(index)
    .filter(([key]) => key.endsWith('.weight'))
    .map(([key, { shape: dimensions, data_offsets: span }]): Tensor => {
      const [, layer, part = ''] = /(?:layers\.(\d+)\.(?:\w+\.)?|model\.)(\w+)\.weight$/.exec(key) ?? [];
      return {
        name: `${layer ? `blk.${layer}.` : ''}${GGUF_NAMES[part]}.weight`,
        shape: dimensions,
        bytes() {
          const weights = widen(file.subarray(start + span[0], start + span[1]));
          if (dimensions.length === 1) return new Uint8Array(weights.buffer);
          return quantise(
            /^[qk]_proj/.test(part) ? interleave(weights, shape.width, shape.width / shape.heads) : weights,
          );
        },
      };
    });
  writeGguf(path, { ...llamaMetadata(shape, config.rope_theta), ...(await smollmTokenizer()).metadata }, tensors);
  return path;
}
