import 'fake-indexeddb/auto';
import { beforeEach, describe, expect, it } from 'vitest';
import { catalogue, recommend } from '../../../lib/engines/catalogue';
import { EngineError } from '../../../lib/engines/engine';
import { openLocal } from '../../../lib/engines/local';
import { modelFiles } from '../../../lib/engines/model-files';

const GPU = { gpu: 'nvidia ada', gpuRuntimes: ['webllm', 'wllama'], f16: true, threads: 4, memory: 16 };
const [LARGE_MLC, LARGE_GGUF, SMALL_MLC] = catalogue(GPU).map(({ id }) => id);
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
  it('must be downloaded', () => expect(machine().open(LARGE_GGUF)).rejects.toMatchObject({ fault: 'not-downloaded' }));

  it('is checked and timed once on a device', async () => {
    await have(LARGE_GGUF);
    const here = machine();
    await Promise.all([here.open(LARGE_GGUF), here.open(LARGE_GGUF)]);
    expect(await here.open(LARGE_GGUF)).toMatchObject({ speed: { reads: 900 }, contextTokens: 2048 });
    expect(here.examined).toEqual(['gpu']);
    const elsewhere = machine({ device: { ...GPU, gpu: 'another' } });
    await elsewhere.open(LARGE_GGUF);
    expect(elsewhere.examined).toEqual(['gpu']);
  });

  it('goes to the next engine that has it when the self-check fails, and says why', async () => {
    await have(LARGE_MLC, LARGE_GGUF);
    const here = machine({ unsound: ['webllm'] });
    const engine = await here.open(LARGE_MLC);
    expect([engine.address, await writer(engine)]).toEqual([LARGE_GGUF, 'gpu']);
    expect(here.status.fellBack).toBe('WebLLM on the GPU failed: it wrote nonsense. wllama on the GPU has taken over.');
  });

  it('fails, with the first cause, when no other engine has it', async () => {
    await have(LARGE_MLC, SMALL_MLC);
    await expect(machine({ unsound: ['webllm'] }).open(LARGE_MLC)).rejects.toThrow(/WebLLM.*nonsense.*Choose another/);
  });

  it('stays on a GPU that comes back', async () => {
    await have(LARGE_GGUF);
    const here = machine({ lose: { gpu: 1 } });
    expect([await writer(await here.open(LARGE_GGUF)), here.takeovers]).toEqual(['gpu', 0]);
  });

  it('moves to the CPU when the GPU stays lost, without losing a call', async () => {
    await have(LARGE_GGUF);
    const here = machine({ lose: { gpu: Infinity, 'lean gpu': Infinity } });
    const engine = await here.open(LARGE_GGUF);
    expect(await Promise.all([engine, engine, engine].map(writer))).toEqual(['cpu', 'cpu', 'cpu']);
    expect(engine).toMatchObject({ parallel: 1, contextTokens: 4096, speed: { reads: 20 } });
    expect(here.status).toMatchObject({ running: { on: 'cpu' }, fellBack: expect.stringMatching(/GPU was lost/) });
    expect(here.examined).toEqual(['gpu', 'lean gpu', 'cpu']);
  });

  it('never lets another form of the model write under the name that passed the reading test', async () => {
    await have(LARGE_MLC, LARGE_GGUF);
    const here = machine({ lose: { webllm: Infinity } });
    await expect(writer(await here.open(LARGE_MLC))).rejects.toMatchObject({ fault: 'device-lost' });
    expect([here.takeovers, (await here.open(LARGE_MLC)).address]).toEqual([1, LARGE_GGUF]);
  });

  it('gives up when every way is lost', async () => {
    await have(LARGE_GGUF);
    const engine = await machine({ lose: { gpu: Infinity, 'lean gpu': Infinity, cpu: Infinity } }).open(LARGE_GGUF);
    await expect(writer(engine)).rejects.toThrow(/Choose another model or a server/);
  });
});

describe('the recommended model', () => {
  it.each([
    ['none without a GPU', { gpuRuntimes: [] }, [], undefined],
    ['the large one on WebLLM for a strong GPU', {}, [], LARGE_MLC],
    ['a GGUF where WebLLM is not packaged', { gpuRuntimes: ['wllama'] }, [], LARGE_GGUF],
    ['the small one for an integrated GPU', { gpu: 'intel gen-12lp' }, [], SMALL_MLC],
    ['the large one once that GPU proves quick', { gpu: 'intel xe-2hpg' }, [[SMALL_MLC, 5]], LARGE_MLC],
    ['the small one once the large proves slow', {}, [[LARGE_MLC, 90]], SMALL_MLC],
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
