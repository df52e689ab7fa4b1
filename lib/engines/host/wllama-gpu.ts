import { retile } from './mul-mat';

/** Without half precision, wllama moves to the CPU and says nothing. Its worker logs this when it has not. */
export const ON_GPU = 'erstwhile: on the GPU';
export const GPU_LOST = 'erstwhile: GPU lost';

/** Runs first in wllama's worker, and stands between llama.cpp and WebGPU. */
export function mindWllamaGpu({ noWebGPU }: { noWebGPU?: boolean }): void {
  if (noWebGPU || !navigator.gpu) {
    Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => null } });
    return;
  }
  const requestAdapter = navigator.gpu.requestAdapter.bind(navigator.gpu);
  const { requestDevice } = GPUAdapter.prototype;

  // The faster of a laptop's two GPUs. Just after the browser starts, the first request finds none.
  navigator.gpu.requestAdapter = async (options) => {
    const ask = () => requestAdapter({ ...options, powerPreference: 'high-performance' });
    return (await ask()) ?? ask();
  };

  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    postMessage({ verb: 'console.log', args: [ON_GPU] });
    // llama.cpp only logs a lost device, and goes on to write whatever is left in its buffers.
    void device.lost.then(() => postMessage({ verb: 'signal.abort', args: ['exception', GPU_LOST, '', null] }));
    // Firefox settles GPU work on a 100 ms timer, unless something is submitted (bug 1870699).
    if (import.meta.env.FIREFOX) setInterval(() => device.queue.submit([]), 4);
    const compile = device.createShaderModule.bind(device);
    device.createShaderModule = (shader) => compile({ ...shader, code: retile(shader.code) });
    return device;
  };
}
