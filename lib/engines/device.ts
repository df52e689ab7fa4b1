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
  return { ...machine, gpuRuntimes, gpu: description || `${vendor} ${architecture}`.trim() || 'GPU' };
}
