// Runs first in wllama's worker. wllama would write its options into a blob script, which extensions may not run.
const RUN_OPTIONS = JSON.parse(self.name);

if (RUN_OPTIONS.noWebGPU) {
  Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => null } });
} else if (navigator.gpu) {
  const fail = (reason) => postMessage({ verb: 'signal.abort', args: ['exception', reason, '', null] });
  const requestAdapter = navigator.gpu.requestAdapter.bind(navigator.gpu);
  const { requestDevice } = GPUAdapter.prototype;

  // The faster of a laptop's two GPUs. Just after the browser starts, the first request finds none.
  navigator.gpu.requestAdapter = async (options) => {
    const ask = () => requestAdapter({ ...options, powerPreference: 'high-performance' });
    return (await ask()) ?? ask();
  };

  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    postMessage({ verb: 'console.log', args: ['erstwhile: on the GPU'] });
    // llama.cpp only logs a lost device, and goes on to write whatever is left in its buffers.
    device.lost.then(() => fail('the GPU was lost'));
    // Firefox settles GPU work on a 100 ms timer, unless something is submitted (bug 1870699).
    if (navigator.userAgent.includes('Firefox')) setInterval(() => device.queue.submit([]), 4);
    return device;
  };
}
