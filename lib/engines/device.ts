import type { Device, Runtime } from './view';

async function findAdapter(): Promise<GPUAdapter | null | undefined> {
  const ask = () => navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
  // Just after the browser starts, the first request finds nothing.
  return (await ask()) ?? ask();
}

function suitsWebllm({ limits }: GPUAdapter): boolean {
  return (
    limits.maxStorageBuffersPerShaderStage >= 10 &&
    limits.maxComputeWorkgroupStorageSize >= 2 ** 15 &&
    limits.maxBufferSize >= 2 ** 28
  );
}

const GB = 1e9;
/** Browsers round system memory down to a power of two, and many say no more than this. */
const USUAL_MEMORY = 8;
const TRIAL_BUFFER_BYTES = 2 ** 28;

/**
 * A graphics card of a PC with the usual memory is taken to have 8 GB, as most do. Any other GPU may share the
 * system's memory, and can have half of it.
 */
export function guessGpu(
  { vendor, architecture }: Pick<GPUAdapterInfo, 'vendor' | 'architecture'>,
  memory = USUAL_MEMORY,
) {
  const isCard = vendor === 'nvidia' || (vendor === 'intel' && /hp/.test(architecture));
  const gigabytes = isCard ? Math.min(memory, USUAL_MEMORY) : memory / 2;
  return {
    integrated: !isCard && /^(intel|qualcomm|arm|samsung|img-tec)$/.test(vendor),
    // AMD's name covers both kinds, and a card has only its own memory.
    gpuBytes: GB * (vendor === 'amd' ? Math.min(gigabytes, USUAL_MEMORY) : gigabytes),
  };
}

/** Asks the GPU for this much memory, and gives it back at once. That is the only way to find out. */
export async function gpuHolds(bytes: number): Promise<boolean> {
  const gpu = await (await findAdapter())?.requestDevice().catch(() => undefined);
  if (!gpu) return false;
  try {
    // Kept, so that none is collected before the last is made.
    const buffers: GPUBuffer[] = [];
    while (buffers.length * TRIAL_BUFFER_BYTES < bytes) {
      gpu.pushErrorScope('out-of-memory');
      buffers.push(gpu.createBuffer({ size: TRIAL_BUFFER_BYTES, usage: GPUBufferUsage.STORAGE }));
      if (await gpu.popErrorScope()) return false;
    }
    return true;
  } finally {
    gpu.destroy();
  }
}

export async function probeDevice(): Promise<Device> {
  const adapter = await findAdapter();
  const machine = {
    // Firefox gives extensions no shared memory. Elsewhere, half the cores are left to the writer.
    threads: import.meta.env.FIREFOX ? 1 : Math.max(1, navigator.hardwareConcurrency >> 1),
    memory: (navigator as { deviceMemory?: number }).deviceMemory,
    f16: adapter?.features.has('shader-f16') ?? false,
  };
  if (!adapter) return { ...machine, gpuRuntimes: [], noGpu: 'no-webgpu' };
  if (adapter.info.isFallbackAdapter) return { ...machine, gpuRuntimes: [], noGpu: 'software' };
  const gpuRuntimes: Runtime[] = [];
  if (import.meta.env.WITH_WEBLLM && suitsWebllm(adapter)) gpuRuntimes.push('webllm');
  if (machine.f16) gpuRuntimes.push('wllama');
  if (gpuRuntimes.length === 0) return { ...machine, gpuRuntimes, noGpu: 'too-limited' };
  const { description, vendor, architecture } = adapter.info;
  return {
    ...machine,
    ...guessGpu(adapter.info, machine.memory),
    gpuRuntimes,
    gpu: description || `${vendor} ${architecture}`.trim() || 'GPU',
    bufferBytes: Math.min(adapter.limits.maxBufferSize, adapter.limits.maxStorageBufferBindingSize),
  };
}
