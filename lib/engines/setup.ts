import { runtimeOf } from './model-id';
import type { Device } from './view';

/** How a model's cache is laid out. Spans and folds are sized from `context`. */
interface Layout {
  /** How many spans it works on at once. */
  slots: number;
  /** Tokens, for each slot. */
  context: number;
}

/** One way to run a model in the browser. */
export interface Setup extends Layout {
  id: string;
  on: 'gpu' | 'cpu';
  threads: number;
}

/** How much of a span is timed at first use: enough for a steady figure, in seconds even on a slow device. */
export const TIMED_SHARE = { gpu: 0.2, cpu: 0.05 };

/** For Qwen3 4B and 8B alike. */
const CACHE_BYTES_A_TOKEN = 150e3;
const WORKING_BYTES = 0.5e9;
/** All that WebAssembly can address. */
const CPU_BYTES = 2 ** 32;

const LEAN: Layout = { slots: 1, context: 4096 };
/** Best first. A GPU spends most of its time waiting between output tokens, and serves several spans in one wait. */
const LAYOUTS = {
  wllama: [
    { slots: 4, context: 8192 },
    { slots: 4, context: 3584 },
    { slots: 2, context: 4096 },
  ],
  webllm: [{ slots: 1, context: 8192 }],
};

/** Bytes, for weights of this size. */
export const memoryNeeded = (weights: number, { slots, context } = LEAN): number =>
  weights + WORKING_BYTES + slots * context * CACHE_BYTES_A_TOKEN;

export const fitsCpu = (weights: number): boolean => memoryNeeded(weights) <= CPU_BYTES;

/**
 * The ways to run a model on this device, best first. The GPU's memory is a guess, so the leanest is always among them.
 * `needs` is the memory that it takes that way.
 */
export function setupsFor(id: string, needs: number, device: Device): Setup[] {
  const runtime = runtimeOf(id);
  const weights = needs - memoryNeeded(0);
  const roomy = LAYOUTS[runtime].find((layout) => memoryNeeded(weights, layout) <= (device.gpuBytes ?? 0));
  const layouts = device.gpuRuntimes.includes(runtime) ? [...(roomy ? [roomy] : []), LEAN] : [];
  const gpu = layouts.map((layout): Setup => ({ id, on: 'gpu', threads: 1, ...layout }));
  return runtime === 'wllama' && fitsCpu(weights) ? [...gpu, { id, on: 'cpu', threads: device.threads, ...LEAN }] : gpu;
}

export const keyOf = ({ id, on, threads, slots, context }: Setup): string =>
  [id, on, threads, slots, context].join(' ');
