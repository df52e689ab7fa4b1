import { createHash } from 'node:crypto';
import { retile } from '../../lib/engines/host/mul-mat';

// Our GPU kernel replaces llama.cpp's as each shader is compiled, and leaves alone one that it does not recognise.
// After an upgrade of wllama it could so do nothing, and nobody would know.

/** The sizes of llama.cpp's tiles. They are compiled in and cannot be read out, so the binary is pinned with them. */
const TILES = { TILE_K: 32, TILE_M: 4, TILE_N: 4, WORKGROUP_SIZE_M: 8, WORKGROUP_SIZE_N: 8 };
const CHECKED_BINARY = '79ac5be917b71d50571a4f584436a9f6baf6b6e57719d094ed8bd950e9a65780';

/** llama.cpp's shader for a product with quantised weights, as it would hand it to the GPU. */
function stockShader(binary: string): string {
  const source =
    binary.split('\0').find((text) => text.includes('fn get_local_n') && text.includes('broadcast2')) ?? '';
  return source
    .slice(source.indexOf('struct MulMatParams'))
    .replace(/#ifdef SRC_OVERLAP.*?#else/gs, '')
    .replaceAll('SRC0_TYPE', 'u32')
    .replace(/\w+/g, (word) => (Object.hasOwn(TILES, word) ? `${TILES[word as keyof typeof TILES]}u` : word));
}

function mismatch(llama: Buffer): string | undefined {
  const binary = llama.toString('latin1');
  const stock = stockShader(binary);
  const ours = retile(stock);
  if (ours === stock) return 'its shader for matrix products is not recognised';
  const unknown = [...ours.matchAll(/params\.(\w+)/g)].find(([, name]) => !stock.includes(` ${name}: u32`));
  if (unknown) return `its shader has no ${unknown[0]}`;
  if (!/fn init_shmem_src0\((\w+: u32,? ?){4}\)/.test(binary)) return 'its shader unpacks weights in another way';
  if (createHash('sha256').update(llama).digest('hex') === CHECKED_BINARY) return undefined;
  return 'its tiles may have another size. Compare them with scripts/build/gpu-kernel.ts, and pin the new binary there';
}

export function checkGpuKernel(llama: Buffer): void {
  const cause = mismatch(llama);
  if (cause) throw new Error(`Our GPU kernel no longer applies to wllama: ${cause}.`);
}
