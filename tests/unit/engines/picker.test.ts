import 'fake-indexeddb/auto';
import { beforeEach, expect, it, vi } from 'vitest';
import { gpuHolds } from '../../../lib/engines/device';
import { host } from '../../../lib/engines/host-link';
import { filesOf, findOnHuggingFace } from '../../../lib/engines/hugging-face';
import { modelFiles } from '../../../lib/engines/model-files';
import { createPicker } from '../../../lib/engines/picker';

vi.mock('../../../lib/engines/device');
vi.mock('../../../lib/engines/hugging-face');
vi.mock('../../../lib/engines/host-link', () => ({ host: { download: vi.fn(async () => {}) } }));
vi.mock('../../../lib/engines/wire', () => ({ announceChange() {} }));

const GPU = { gpu: 'card', gpuRuntimes: ['webllm'], f16: true, threads: 4, gpuBytes: 8e9, bufferBytes: 2e9 };

function pickerOn(device) {
  const probed = { ...device };
  return createPicker({ device: async () => probed, status() {}, onModelsChanged() {} });
}
const names = ({ models }) => models.map(({ name }) => name);

beforeEach(async () => {
  vi.clearAllMocks();
  await modelFiles.models.clear();
});

it('downloads nothing that the GPU turns out not to hold, and then offers the smaller model', async () => {
  vi.mocked(filesOf).mockResolvedValue([{ url: 'weights', bytes: 2e9 }]);
  vi.mocked(gpuHolds).mockImplementation(async (bytes) => bytes < 4e9);
  const picker = pickerOn(GPU);
  await expect(picker.download((await picker.view()).recommended)).rejects.toThrow(/no room for Qwen3 8B.*about 6 GB/);
  expect(host.download).not.toHaveBeenCalled();
  const after = await picker.view();
  expect(names(after)).toEqual(['Qwen3 4B']);
  await picker.download(after.recommended);
  expect(host.download).toHaveBeenCalledWith(after.recommended);
});

it('lists no file from the hub that is too large for a device with only its CPU', async () => {
  const [small, large] = [2.5e9, 5e9].map((bytes) => ({ name: `${bytes / 1e9} GB`, bytes }));
  const picker = pickerOn({ gpuRuntimes: [], threads: 4 });
  vi.mocked(findOnHuggingFace).mockResolvedValueOnce([large, small]).mockResolvedValueOnce([large]);
  expect(await picker.findOnHuggingFace('o/r')).toEqual([small]);
  await expect(picker.findOnHuggingFace('o/r')).rejects.toThrow('5 GB is too large');
});

it('lists the 1.7B only for a writer who has it', async () => {
  const picker = pickerOn(GPU);
  expect(names(await picker.view())).toEqual(['Qwen3 8B', 'Qwen3 4B']);
  const id = 'webllm:https://huggingface.co/mlc-ai/Qwen3-1.7B-q4f16_1-MLC';
  await modelFiles.models.put({ id, files: [], received: 0, state: 'ready' });
  expect((await picker.view()).models.at(-1)).toMatchObject({ name: 'Qwen3 1.7B', state: 'ready' });
});
