import { HUB } from './hugging-face';
import { modelName } from './model-id';
import { memoryNeeded } from './setup';
import type { Device, Runtime, Speed } from './view';

/** One model, in the form that each engine reads. Sizes are rounded; the hub gives exact ones as a download starts. */
interface Family {
  name: string;
  gguf: { file: string; bytes: number; sha256: string };
  /** `needs` is WebLLM's own figure for the GPU's memory, with half precision and without. */
  mlc: { bytes: number; needs: [number, number] };
  /** Its largest tensor, which one buffer of the GPU must hold. */
  tensorBytes: number;
}

const LARGE: Family = {
  name: 'Qwen3-8B',
  gguf: {
    file: 'Qwen3-8B-Q4_K_M.gguf',
    bytes: 5.03e9,
    sha256: 'd98cdcbd03e17ce47681435b5150e34c1417f50b5c0019dd560e4882c5745785',
  },
  mlc: { bytes: 4.6e9, needs: [5.7e9, 6.9e9] },
  tensorBytes: 0.52e9,
};
const SMALL: Family = {
  name: 'Qwen3-4B',
  gguf: {
    file: 'Qwen3-4B-Q4_K_M.gguf',
    bytes: 2.5e9,
    sha256: '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
  },
  mlc: { bytes: 2.3e9, needs: [3.5e9, 4.4e9] },
  tensorBytes: 0.32e9,
};
/** No longer offered, since models of its size fail the reading test. A copy that a writer has still runs. */
const RETIRED: Family = {
  name: 'Qwen3-1.7B',
  gguf: {
    file: 'Qwen3-1.7B-Q8_0.gguf',
    bytes: 1.83e9,
    sha256: '061b54daade076b5d3362dac252678d17da8c68f07560be70818cace6590cb1a',
  },
  mlc: { bytes: 1e9, needs: [2.1e9, 2.7e9] },
  tensorBytes: 0.34e9,
};
const OFFERED = [LARGE, SMALL];
const FAMILIES = [...OFFERED, RETIRED];
const RUNTIMES: Runtime[] = ['webllm', 'wllama'];

/** A writer fills a span in some minutes. Slower than this, a model is on the GPU for much of that time. */
const TOO_SLOW_SECONDS = 45;
/** How much longer the large model takes than the small one, by their sizes. */
const LARGE_COST = 2;

export interface Listing {
  id: string;
  name: string;
  runtime: Runtime;
  bytes: number;
  /** The least of the GPU's memory that it runs in. */
  needs: number;
  licence: string;
  sha256?: string;
}

const mlcName = (family: Family, f16: boolean) => `${family.name}-q4f${f16 ? 16 : 32}_1-MLC`;

function listingOf(family: Family, runtime: Runtime, f16: boolean): Listing {
  const common = { name: family.name.replace('-', ' '), runtime, licence: 'Apache-2.0' };
  if (runtime === 'webllm') {
    const { bytes, needs } = family.mlc;
    return { ...common, id: `webllm:${HUB}/mlc-ai/${mlcName(family, f16)}`, bytes, needs: needs[f16 ? 0 : 1] };
  }
  const { file, bytes, sha256 } = family.gguf;
  const id = `hub:${HUB}/Qwen/${family.name}-GGUF/resolve/main/${file}`;
  return { ...common, id, bytes, needs: memoryNeeded(bytes), sha256 };
}

/** The compiled code that WebLLM needs beside a model's weights. */
export const libraryOf = (id: string): string => `${modelName(id)}_cs1k-webgpu.wasm`;

export const WEBLLM_LIBRARIES = FAMILIES.flatMap((family) =>
  [true, false].map((f16) => libraryOf(mlcName(family, f16))),
);

const formsOf = (family: Family, { f16 }: Device) => RUNTIMES.map((runtime) => listingOf(family, runtime, f16));

/** What we know of a model that we offer here or elsewhere, or once did. */
export const listingFor = (id: string, device: Device): Listing | undefined =>
  FAMILIES.flatMap((family) => formsOf(family, device)).find((listing) => listing.id === id);

function thatFit(family: Family, device: Device): Listing[] {
  const { gpuRuntimes, gpuBytes = 0, bufferBytes = 0 } = device;
  return formsOf(family, device).filter(
    ({ runtime, needs }) => gpuRuntimes.includes(runtime) && needs <= gpuBytes && family.tensorBytes <= bufferBytes,
  );
}

/** What this device's GPU can hold, best first. */
export const catalogue = (device: Device): Listing[] => OFFERED.flatMap((family) => thatFit(family, device));

/** The same model in its other forms, which can take over from it. */
export function siblingsOf(id: string, device: Device): string[] {
  const ids = FAMILIES.map((family) => formsOf(family, device).map((listing) => listing.id));
  return ids.find((family) => family.includes(id))?.filter((other) => other !== id) ?? [];
}

/**
 * The best model that this device holds and keeps up with, on its fastest engine. Until a model has been timed on the
 * GPU, the browser's few hints decide. `timed` holds Infinity for a model that the GPU could not run.
 */
export function recommend(device: Device, timed: ReadonlyMap<string, Speed['secondsPerSpan']>): string | undefined {
  const best = (family: Family) => {
    // An engine that has not been tried comes after one that works.
    const order = (id: string) => timed.get(id) ?? Number.MAX_VALUE;
    const ids = thatFit(family, device).map(({ id }) => id);
    const [id] = ids.filter((id) => order(id) < Infinity).sort((a, b) => order(a) - order(b));
    return { id, seconds: id === undefined ? undefined : timed.get(id) };
  };
  const [large, small] = [best(LARGE), best(SMALL)];
  const seconds = large.seconds ?? (small.seconds && small.seconds * LARGE_COST);
  const isSlow = seconds === undefined ? device.integrated : seconds > TOO_SLOW_SECONDS;
  // A GPU that could not run the small model will not run the large.
  if (!small.id && large.seconds === undefined) return undefined;
  return isSlow ? (small.id ?? large.id) : (large.id ?? small.id);
}
