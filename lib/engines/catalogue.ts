import { HUB } from './hugging-face';
import { modelName } from './model-id';
import type { Device, Runtime, Speed } from './view';

/** One model, in the form that each engine reads. Sizes are rounded; the hub gives exact ones as a download starts. */
interface Family {
  name: string;
  gguf: { file: string; bytes: number; sha256: string };
  mlcBytes: number;
}

const LARGE: Family = {
  name: 'Qwen3-4B',
  gguf: {
    file: 'Qwen3-4B-Q4_K_M.gguf',
    bytes: 2.5e9,
    sha256: '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
  },
  mlcBytes: 2.3e9,
};
const SMALL: Family = {
  name: 'Qwen3-1.7B',
  gguf: {
    file: 'Qwen3-1.7B-Q8_0.gguf',
    bytes: 1.83e9,
    sha256: '061b54daade076b5d3362dac252678d17da8c68f07560be70818cace6590cb1a',
  },
  mlcBytes: 1e9,
};
const FAMILIES = [LARGE, SMALL];

/** A writer fills a span in some minutes. Slower than this, a model is on the GPU for much of that time. */
const TOO_SLOW_SECONDS = 45;
/** How much longer the large model takes than the small one, by their sizes. */
const LARGE_COST = 2.4;

export interface Listing {
  id: string;
  name: string;
  runtime: Runtime;
  bytes: number;
  licence: string;
  sha256?: string;
}

const mlcName = (family: Family, f16: boolean) => `${family.name}-q4f${f16 ? 16 : 32}_1-MLC`;

function listingOf(family: Family, runtime: Runtime, f16: boolean): Listing {
  const common = { name: family.name.replace('-', ' '), runtime, licence: 'Apache-2.0' };
  if (runtime === 'webllm') {
    return { ...common, id: `webllm:${HUB}/mlc-ai/${mlcName(family, f16)}`, bytes: family.mlcBytes };
  }
  const { file, bytes, sha256 } = family.gguf;
  return { ...common, id: `hub:${HUB}/Qwen/${family.name}-GGUF/resolve/main/${file}`, bytes, sha256 };
}

/** The compiled code that WebLLM needs beside a model's weights. */
export const libraryOf = (id: string): string => `${modelName(id)}_cs1k-webgpu.wasm`;

export const WEBLLM_LIBRARIES = FAMILIES.flatMap((family) =>
  [true, false].map((f16) => libraryOf(mlcName(family, f16))),
);

function listingsOf(family: Family, device: Device): Listing[] {
  const runtimes = new Set<Runtime>([...device.gpuRuntimes, 'wllama']);
  return [...runtimes].map((runtime) => listingOf(family, runtime, device.f16));
}

/** What this device can run, best first. */
export const catalogue = (device: Device): Listing[] => FAMILIES.flatMap((family) => listingsOf(family, device));

/** The same model in its other forms, which can take over from it. */
export function siblingsOf(id: string, device: Device): string[] {
  const ids = FAMILIES.map((family) => listingsOf(family, device).map((listing) => listing.id));
  return ids.find((family) => family.includes(id))?.filter((other) => other !== id) ?? [];
}

/**
 * The best model that this device keeps up with, on its fastest engine. Until a model has been timed on the GPU, the
 * browser's few hints decide. `timed` holds Infinity for a model that the GPU could not run.
 */
export function recommend(device: Device, timed: ReadonlyMap<string, Speed['secondsPerSpan']>): string | undefined {
  if (device.gpuRuntimes.length === 0) return undefined;
  const best = (family: Family) => {
    const ids = device.gpuRuntimes.map((runtime) => listingOf(family, runtime, device.f16).id);
    // An engine that has not been tried comes after one that works, and before one that failed.
    const order = (id: string) => timed.get(id) ?? Number.MAX_VALUE;
    const [id] = ids.sort((a, b) => Math.sign(order(a) - order(b)) || 0);
    return { id, seconds: id === undefined ? undefined : timed.get(id) };
  };
  const [large, small] = [best(LARGE), best(SMALL)];
  const seconds = large.seconds ?? (small.seconds && small.seconds * LARGE_COST);
  const modest = (device.memory ?? 8) < 8 || /intel|qualcomm|\barm\b/i.test(device.gpu ?? '');
  return (seconds === undefined ? modest : seconds > TOO_SLOW_SECONDS) ? small.id : large.id;
}
