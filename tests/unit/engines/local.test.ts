import 'fake-indexeddb/auto';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { catalogue, recommend } from '../../../lib/engines/catalogue';
import { gpuHolds, guessGpu } from '../../../lib/engines/device';
import { EngineError } from '../../../lib/engines/engine';
import { openLocal, waysToRun } from '../../../lib/engines/local';
import { modelFiles, problemOf } from '../../../lib/engines/model-files';

const GPU = {
  gpu: 'nvidia ada',
  gpuRuntimes: ['webllm', 'wllama'],
  f16: true,
  threads: 4,
  memory: 16,
  gpuBytes: 8e9,
  bufferBytes: 2e9,
};
const [LARGE_MLC, LARGE_GGUF, SMALL_MLC, SMALL_GGUF] = catalogue(GPU).map(({ id }) => id);
const REQUEST = { messages: [], maxTokens: 9, temperature: 0 };

const nameOf = ({ id, on, slots }) =>
  id.startsWith('webllm') ? 'webllm' : on === 'cpu' ? 'cpu' : slots > 1 ? 'gpu' : 'lean gpu';
const have = (...ids) => modelFiles.models.bulkPut(ids.map((id) => ({ id, files: [], received: 0, state: 'ready' })));

/** A machine whose engines answer with their own name. `lose` holds how many more calls each will fail. */
function machine({ unsound = [], lose = {}, device = GPU } = {}) {
  const state = { examined: [], takeovers: 0, status: undefined };
  const host = {
    async examine(setup) {
      state.examined.push(nameOf(setup));
      if (unsound.includes(nameOf(setup))) throw new EngineError('self-check', 'it wrote nonsense');
      if (setup.on === 'cpu') return { contextTokens: 4096, speed: { reads: 20, writes: 9, secondsPerSpan: 86 } };
      return { contextTokens: 2048, speed: { reads: 900, writes: 50, secondsPerSpan: 4 } };
    },
    async complete(setup) {
      if (lose[nameOf(setup)]-- > 0) throw new EngineError('device-lost', 'the GPU was lost');
      return { text: nameOf(setup), cutOff: false };
    },
    async stop() {},
  };
  const report = (status) => Object.assign(state, { status });
  return Object.assign(state, {
    open: (id) => openLocal(id, { device, host, report, onTakeover: () => state.takeovers++ }),
  });
}
const writer = async (engine) => (await engine.complete(REQUEST)).text;

beforeEach(() => Promise.all([modelFiles.models.clear(), modelFiles.trials.clear()]));

describe('a model in the browser', () => {
  it('must be downloaded', () => expect(machine().open(SMALL_GGUF)).rejects.toMatchObject({ fault: 'not-downloaded' }));

  it('is checked and timed once on a device', async () => {
    await have(SMALL_GGUF);
    const here = machine();
    await Promise.all([here.open(SMALL_GGUF), here.open(SMALL_GGUF)]);
    expect(await here.open(SMALL_GGUF)).toMatchObject({ speed: { reads: 900 }, contextTokens: 2048 });
    expect(here.examined).toEqual(['gpu']);
    const elsewhere = machine({ device: { ...GPU, gpu: 'another' } });
    await elsewhere.open(SMALL_GGUF);
    expect(elsewhere.examined).toEqual(['gpu']);
  });

  it('goes to the next engine that has it when the self-check fails, and says why', async () => {
    await have(SMALL_MLC, SMALL_GGUF);
    const here = machine({ unsound: ['webllm'] });
    const engine = await here.open(SMALL_MLC);
    expect([engine.address, await writer(engine)]).toEqual([SMALL_GGUF, 'gpu']);
    expect(here.status.fellBack).toBe('WebLLM on the GPU failed: it wrote nonsense. wllama on the GPU has taken over.');
  });

  it('fails, with the first cause, when no other engine has it', async () => {
    await have(SMALL_MLC, LARGE_MLC);
    await expect(machine({ unsound: ['webllm'] }).open(SMALL_MLC)).rejects.toThrow(/WebLLM.*nonsense.*Choose another/);
  });

  it('stays on a GPU that comes back', async () => {
    await have(SMALL_GGUF);
    const here = machine({ lose: { gpu: 1 } });
    expect([await writer(await here.open(SMALL_GGUF)), here.takeovers]).toEqual(['gpu', 0]);
  });

  it('moves to the CPU when the GPU stays lost, without losing a call', async () => {
    await have(SMALL_GGUF);
    const here = machine({ lose: { gpu: Infinity, 'lean gpu': Infinity } });
    const engine = await here.open(SMALL_GGUF);
    expect(await Promise.all([engine, engine, engine].map(writer))).toEqual(['cpu', 'cpu', 'cpu']);
    expect(engine).toMatchObject({ parallel: 1, contextTokens: 4096, speed: { reads: 20 } });
    expect(here.status).toMatchObject({ running: { on: 'cpu' }, fellBack: expect.stringMatching(/GPU was lost/) });
    expect(here.examined).toEqual(['gpu', 'lean gpu', 'cpu']);
  });

  it('never lets another form of the model write under the name that passed the reading test', async () => {
    await have(SMALL_MLC, SMALL_GGUF);
    const here = machine({ lose: { webllm: Infinity } });
    await expect(writer(await here.open(SMALL_MLC))).rejects.toMatchObject({ fault: 'device-lost' });
    expect([here.takeovers, (await here.open(SMALL_MLC)).address]).toEqual([2, SMALL_GGUF]);
  });

  it('gives up when every way is lost', async () => {
    await have(SMALL_GGUF);
    const engine = await machine({ lose: { gpu: Infinity, 'lean gpu': Infinity, cpu: Infinity } }).open(SMALL_GGUF);
    await expect(writer(engine)).rejects.toThrow(/Choose another model or a server/);
  });
});

describe('the recommended model', () => {
  it.each([
    ['none without a GPU', { gpuRuntimes: [] }, [], undefined],
    ['the large one on WebLLM for a strong GPU', {}, [], LARGE_MLC],
    ['a GGUF where WebLLM is not packaged', { gpuRuntimes: ['wllama'] }, [], LARGE_GGUF],
    ['the small one for an integrated GPU', { integrated: true }, [], SMALL_MLC],
    ['the large one once that GPU proves quick', { integrated: true }, [[SMALL_MLC, 5]], LARGE_MLC],
    ['the small one once the large proves slow', {}, [[LARGE_MLC, 90]], SMALL_MLC],
    ['the small one on a GPU that holds no more', { gpuBytes: 4e9 }, [], SMALL_MLC],
    ['none on a GPU that holds neither', { gpuBytes: 2e9 }, [], undefined],
    ['the small one once the large has failed', { gpuRuntimes: ['webllm'] }, [[LARGE_MLC, Infinity]], SMALL_MLC],
    ['none once the small one has failed', { gpuRuntimes: ['webllm'] }, [[SMALL_MLC, Infinity]], undefined],
    ['the other engine once one has failed', {}, [[LARGE_MLC, Infinity]], LARGE_GGUF],
    [
      'the engine that timed faster',
      {},
      [
        [LARGE_MLC, 9],
        [LARGE_GGUF, 3],
      ],
      LARGE_GGUF,
    ],
  ])('is %s', (_, device, timed, id) => expect(recommend({ ...GPU, ...device }, new Map(timed))).toBe(id));
});

describe('what a device is offered', () => {
  const offered = (device) => catalogue({ ...GPU, ...device }).map(({ name, runtime }) => `${name} ${runtime}`);
  const ways = (id, device, bytes = 0) =>
    waysToRun({ id, files: [{ bytes }] }, { ...GPU, ...device }).map(
      ({ on, slots, context }) => `${on} ${slots}×${context}`,
    );

  it.each([
    ['nvidia', 'ada', 8, ['Qwen3 8B webllm', 'Qwen3 8B wllama', 'Qwen3 4B webllm', 'Qwen3 4B wllama']],
    ['apple', 'metal-3', 8, ['Qwen3 4B webllm', 'Qwen3 4B wllama']],
    ['intel', 'gen-12lp', 4, []],
  ])('follows the memory of a GPU by %s (%s, %i GB)', (vendor, architecture, memory, names) =>
    expect(offered(guessGpu({ vendor, architecture }, memory))).toEqual(names),
  );

  it('is nothing that only its CPU could run, or that no buffer of its GPU holds', () => {
    expect(offered({ gpuRuntimes: ['webllm'], f16: false, gpuBytes: 6e9 })).toEqual(['Qwen3 4B webllm']);
    expect(offered({ bufferBytes: 2 ** 27 })).toEqual([]);
  });

  it('is as many slots and as long a context as its memory holds', () => {
    expect(ways(SMALL_GGUF, { gpuBytes: 8e9 })).toEqual(['gpu 4×8192', 'gpu 1×4096', 'cpu 1×4096']);
    expect(ways(SMALL_GGUF, { gpuBytes: 4e9 })).toEqual(['gpu 1×4096', 'cpu 1×4096']);
    expect(ways(LARGE_GGUF, { gpuBytes: 8e9 })).toEqual(['gpu 4×3584', 'gpu 1×4096']);
    expect(ways(LARGE_MLC, { gpuBytes: 8e9 })).toEqual(['gpu 1×8192', 'gpu 1×4096']);
    expect(ways('file:1/huge.gguf', { gpuRuntimes: [] }, 9e9)).toEqual([]);
  });

  it('still includes a way to run the 1.7B that it has downloaded', async () => {
    const id = 'webllm:https://huggingface.co/mlc-ai/Qwen3-1.7B-q4f16_1-MLC';
    await have(id);
    expect(await writer(await machine().open(id))).toBe('webllm');
  });

  it('is checked by asking the GPU for the memory, which is given back', async () => {
    let [taken, destroyed] = [0, 0];
    const gpu = {
      pushErrorScope() {},
      createBuffer({ size }) {
        taken += size;
      },
      popErrorScope: async () => (taken > 4e9 ? new Error('out of memory') : null),
      destroy() {
        [taken, destroyed] = [0, destroyed + 1];
      },
    };
    vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => ({ requestDevice: async () => gpu }) } });
    vi.stubGlobal('GPUBufferUsage', {});
    onTestFinished(() => void vi.unstubAllGlobals());
    expect([await gpuHolds(3.5e9), await gpuHolds(5.7e9), destroyed]).toEqual([true, false, 2]);
  });
});

it('shows why a download stopped under the first release, which kept it as a sentence', () =>
  expect(problemOf({ problem: 'The download was cut off.' }).message).toBe('The download was cut off.'));
