import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkGpuKernel } from '../../../scripts/build/gpu-kernel';

const llama = readFileSync('node_modules/@wllama/wllama/esm/wasm/wllama.wasm');

it('applies to the wllama that is packaged', () => expect(() => checkGpuKernel(llama)).not.toThrow());

it.each([
  ['TILE_SRC0_SHMEM', 'TILE_A', /not recognised/],
  ['stride_03', 'stride_04', /no params\.stride_03/],
  ['init_shmem_src0', 'load_tile', /unpacks weights/],
  ['TILE_K=', 'TILE_Q=', /another size/],
])('fails the build when %s has become %s', (from, to, cause) => {
  const upgraded = Buffer.from(llama.toString('latin1').replaceAll(from, to), 'latin1');
  expect(() => checkGpuKernel(upgraded)).toThrow(cause);
});
