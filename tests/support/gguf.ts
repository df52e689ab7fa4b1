import { closeSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';

export type Value = string | number | boolean | { float: number } | string[] | number[];

/** A vector is stored as F32, and a matrix of `[rows, columns]` as Q8_0. */
export interface Tensor {
  name: string;
  shape: number[];
  bytes(): Uint8Array;
}

/** Q8_0 keeps 32 weights in 34 bytes: a half-precision scale, then a signed byte each. */
export const BLOCK = { weights: 32, bytes: 34 };

const uint32 = (n: number) => Buffer.from(Uint32Array.of(n).buffer);
const uint64 = (n: number) => Buffer.from(BigUint64Array.of(BigInt(n)).buffer);
const text = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: number) => Math.ceil(bytes / 32) * 32;

function encode(value: Value): { type: number; bytes: Buffer } {
  if (typeof value === 'string') return { type: 8, bytes: text(value) };
  if (typeof value === 'number') return { type: 4, bytes: uint32(value) };
  if (typeof value === 'boolean') return { type: 7, bytes: Buffer.of(Number(value)) };
  if (!Array.isArray(value)) return { type: 6, bytes: Buffer.from(Float32Array.of(value.float).buffer) };
  const head = [uint32(typeof value[0] === 'string' ? 8 : 5), uint64(value.length)];
  return { type: 9, bytes: Buffer.concat([...head, ...value.map((item) => encode(item).bytes)]) };
}

/** The bits of a positive number in half precision. */
export function half(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return ((exponent + 14) << 10) + Math.round(value * 2 ** (10 - exponent));
}

export function writeGguf(path: string, metadata: Record<string, Value>, tensors: Tensor[]): void {
  const entries = Object.entries(metadata);
  const head: Buffer[] = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) {
    const { type, bytes } = encode(value);
    head.push(text(key), uint32(type), bytes);
  }
  let offset = 0;
  for (const { name, shape } of tensors) {
    const weights = shape.reduce((a, b) => a * b);
    const isMatrix = shape.length > 1;
    head.push(
      text(name),
      uint32(shape.length),
      ...shape.toReversed().map(uint64),
      uint32(isMatrix ? 8 : 0),
      uint64(offset),
    );
    offset += aligned(isMatrix ? (weights / BLOCK.weights) * BLOCK.bytes : weights * 4);
  }
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}`;
  const file = openSync(partial, 'w');
  const write = (bytes: Uint8Array) => writeSync(file, Buffer.concat([bytes], aligned(bytes.length)));
  write(Buffer.concat(head));
  for (const tensor of tensors) write(tensor.bytes());
  closeSync(file);
  renameSync(partial, path);
}

export interface Shape {
  width: number;
  hidden: number;
  layers: number;
  heads: number;
  kvHeads: number;
}

export function llamaMetadata(shape: Shape, ropeBase: number): Record<string, Value> {
  return {
    'general.architecture': 'llama',
    'general.file_type': 7,
    'llama.context_length': 8192,
    'llama.embedding_length': shape.width,
    'llama.feed_forward_length': shape.hidden,
    'llama.block_count': shape.layers,
    'llama.attention.head_count': shape.heads,
    'llama.attention.head_count_kv': shape.kvHeads,
    'llama.attention.layer_norm_rms_epsilon': { float: 1e-5 },
    'llama.rope.freq_base': { float: ropeBase },
  };
}
