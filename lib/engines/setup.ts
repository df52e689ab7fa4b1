import { runtimeOf } from './model-id';
import type { Device } from './view';

/** One way to run a model in the browser. */
export interface Setup {
  id: string;
  on: 'gpu' | 'cpu';
  threads: number;
  /** How many spans it works on at once. */
  slots: number;
}

/** A GPU spends most of its time waiting between output tokens, and serves several spans in the same wait. */
const GPU_SLOTS = 4;

/** How much of a span is timed at first use: enough for a steady figure, in seconds even on a slow device. */
export const TIMED_SHARE = { gpu: 0.2, cpu: 0.05 };

/** The ways to run a model on this device, best first. One slot needs less of the GPU's memory than several. */
export function setupsFor(id: string, device: Device): Setup[] {
  const runtime = runtimeOf(id);
  const slots = runtime === 'webllm' ? [1] : [GPU_SLOTS, 1];
  const gpu: Setup[] = device.gpuRuntimes.includes(runtime)
    ? slots.map((n) => ({ id, on: 'gpu', threads: 1, slots: n }))
    : [];
  return runtime === 'webllm' ? gpu : [...gpu, { id, on: 'cpu', threads: device.threads, slots: 1 }];
}

/** Each slot has a cache of its own, about 150 kB a token for a 4B model, so several hold just a long span each. */
export const contextFor = ({ slots }: Setup): number => (slots > 1 ? 3584 : 4096);

export const keyOf = (setup: Setup): string =>
  [setup.id, setup.on, setup.threads, setup.slots, contextFor(setup)].join(' ');
