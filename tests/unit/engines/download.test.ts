import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { addFile } from '../../../lib/engines/add-file';
import { download } from '../../../lib/engines/download';
import { filesOf, findOnHuggingFace } from '../../../lib/engines/hugging-face';
import { dropModel, modelFiles, problemOf, storedFile } from '../../../lib/engines/model-files';
import { startHuggingFace } from '../../support/hugging-face';

const WEIGHTS = Buffer.from(Array.from({ length: 200_000 }, (_, n) => (n * n) % 251));
const hub = await startHuggingFace({
  'o/r/m-F16.gguf': Buffer.alloc(9),
  'o/r/mmproj-F16.gguf': Buffer.alloc(9),
  'o/r/big/m-Q8_0-00001-of-00002.gguf': Buffer.alloc(5),
  'o/r/big/m-Q8_0-00002-of-00002.gguf': Buffer.alloc(6),
  'o/r/m-Q4_K_M.gguf': WEIGHTS,
  'o/plain/model.safetensors': Buffer.alloc(9),
});
const id = hub.idOf('o/r/m-Q4_K_M.gguf');
const files = await filesOf(id);
let room = 0;

async function resume({ faults = {}, signal = new AbortController().signal, onProgress = () => {} } = {}) {
  Object.assign(hub, { faults, requests: [] });
  await modelFiles.models.update(id, { state: 'downloading', problem: undefined });
  await download({ id, signal, onProgress });
  const model = await modelFiles.models.get(id);
  return { ...model, problem: problemOf(model)?.message };
}
const isWhole = async () => WEIGHTS.equals(Buffer.from(await (await storedFile(id, files[0].url)).arrayBuffer()));

async function startOver() {
  room = 1e9;
  await dropModel(id);
  await modelFiles.models.add({ id, files, received: 0, state: 'paused' });
}

vi.stubGlobal('navigator', { storage: { estimate: async () => ({ quota: room, usage: 0 }) } });
beforeEach(startOver);
afterAll(hub.close);

describe('a model on the hub', () => {
  const names = async (typed) =>
    (await findOnHuggingFace(hub.url + typed)).map(({ name, bytes }) => `${name} ${bytes}`);

  it('is listed with its size, the best choice first and its parts together', async () => {
    expect(await names('/o/r')).toEqual(['m-Q4_K_M 200000', 'm-Q8_0 11', 'm-F16 9']);
    expect(await filesOf((await findOnHuggingFace(`${hub.url}/o/r:q8_0`))[0].id)).toHaveLength(2);
  });

  it.each(['/o/r:F16', '/o/r/m-F16.gguf', '/o/r/blob/main/m-F16.gguf', '/o/r/resolve/main/m-F16.gguf?download=true'])(
    'can be named as %s',
    async (typed) => expect(await names(typed)).toEqual(['m-F16 9']),
  );

  it.each([
    ['/o', /owner\/name/],
    ['/o/missing', /no public model/],
    ['/o/plain', /no GGUF file/],
    ['/o/r:Q2_K', /matches Q2_K/],
  ])('%s is refused with the cause', (typed, cause) => expect(names(typed)).rejects.toThrow(cause));
});

describe('a download', () => {
  it('that is cut off anywhere goes on from there, and ends whole', () =>
    fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.nat(WEIGHTS.length - 1), { maxLength: 3 }),
        fc.boolean(),
        async (cuts, ignoreRange) => {
          await startOver();
          let received = 0;
          for (const stopAt of cuts.sort((a, b) => a - b)) {
            const model = await resume({ faults: { stopAt } });
            expect(model).toMatchObject({ state: 'paused', problem: expect.stringMatching(/cut off.*resume/) });
            received = model.received;
          }
          expect(await resume({ faults: { ignoreRange } })).toMatchObject({ state: 'ready', received: WEIGHTS.length });
          expect(hub.requests.map(({ from }) => from)).toEqual([received]);
          expect(await isWhole()).toBe(true);
        },
      ),
      { seed: 2, numRuns: 20 },
    ));

  it('that is cancelled keeps what came, and reports no problem', async () => {
    await resume({ faults: { stopAt: 5000 } });
    const cancel = new AbortController();
    const ended = resume({ faults: { stopAt: 5000, stall: true }, signal: cancel.signal });
    await expect.poll(() => hub.requests).toHaveLength(1);
    cancel.abort();
    await ended;
    expect(await modelFiles.models.get(id)).toEqual({ id, files, state: 'paused', received: 5000 });
  });

  it('that is corrupt is thrown away, and can be made again', async () => {
    expect(await resume({ faults: { corrupt: true } })).toMatchObject({
      received: 0,
      problem: expect.stringMatching(/damaged/),
    });
    expect(await modelFiles.pieces.count()).toBe(0);
    expect((await resume()).state).toBe('ready');
  });

  it('that the hub refuses says so', async () => {
    expect((await resume({ faults: { status: 503 } })).problem).toMatch(/503.*later/);
  });

  it('does not start without room', async () => {
    room = 1000;
    expect((await resume()).problem).toMatch(/not enough room/);
    expect(hub.requests).toEqual([]);
  });

  it('stops when the disk fills, and goes on once there is room', async () => {
    vi.spyOn(modelFiles.pieces, 'add').mockRejectedValueOnce(new DOMException('', 'QuotaExceededError'));
    expect(await resume()).toMatchObject({ received: 0, problem: expect.stringMatching(/not enough room/) });
    await resume();
    expect(await isWhole()).toBe(true);
  });
});

describe('a file from the disk', () => {
  const add = (name, ...parts) => addFile(new File(parts, name), () => {});

  it('is told apart from another of the same name', async () => {
    const first = await add('m.gguf', 'GGUF one');
    expect(await add('m.gguf', 'GGUF one')).toBe(first);
    expect(await add('m.gguf', 'GGUF two')).not.toBe(first);
    expect(await (await storedFile(first, 'm.gguf')).text()).toBe('GGUF one');
  });

  it('must be a whole GGUF', async () => {
    await expect(add('m.safetensors', '{}')).rejects.toThrow(/not a GGUF/);
    await expect(add('m-00001-of-00002.gguf', 'GGUF')).rejects.toThrow(/one part/);
  });
});
