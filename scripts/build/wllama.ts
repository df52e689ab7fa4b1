import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ResolvedPublicFile } from 'wxt';
import { cpuKernels } from './cpu-kernels';
import { checkGpuKernel } from './gpu-kernel';
import { patch } from './patch';
import { withFunctions } from './wasm-functions';

// wllama starts its workers from blobs, which Manifest V3 forbids, and can load a fallback from a CDN.
// Here its workers become packaged files, and the loaders go.

const root = dirname(createRequire(import.meta.url).resolve('@wllama/wllama/package.json'));

function embedded(name: string): string {
  const source = readFileSync(join(root, 'src/workers-code/generated.ts'), 'utf8');
  const literal = new RegExp(`const ${name} = (".*");`).exec(source)?.[1];
  if (!literal) throw new Error(`wllama has changed: ${name} is no longer in it.`);
  return JSON.parse(literal);
}

/** `cache_ram_mib` being read and tested for zero, and then the same with a zero and padding for the read. */
const READS_CACHE_SIZE = '\x20\x00\x28\x02\xac\x2d\x22\x14\x45';
const READS_ZERO = '\x41\x00\x01\x01\x01\x01\x22\x14\x45';

/**
 * llama.cpp's server copies each finished prompt's cache off the GPU, and keeps up to 8 GB of them. No span is ever
 * read twice, so that costs us time and memory for nothing. wllama does not pass on `--cache-ram 0`, so this sets it.
 */
function withoutPromptCache(llama: Buffer): Buffer {
  return Buffer.from(patch(llama.toString('latin1'), READS_CACHE_SIZE, READS_ZERO), 'latin1');
}

async function tunedBinary(cache: string): Promise<string> {
  const path = join(cache, 'wllama.wasm');
  const stock = readFileSync(join(root, 'esm/wasm/wllama.wasm'));
  checkGpuKernel(stock);
  const llama = withoutPromptCache(stock);
  mkdirSync(cache, { recursive: true });
  writeFileSync(path, withFunctions(llama, await cpuKernels(llama)));
  return path;
}

export async function wllamaFiles(cache: string): Promise<ResolvedPublicFile[]> {
  const runtime = embedded('WLLAMA_EMSCRIPTEN_CODE');
  const worker = [
    `import '/wllama-prelude.js';`,
    'const RUN_OPTIONS = JSON.parse(self.name);',
    `function wModuleInit() { ${patch(runtime, 'var Module', 'var ___Module')}; return Module; }`,
    embedded('LLAMA_CPP_WORKER_CODE'),
  ];
  return [
    { relativeDest: 'wllama/worker.js', contents: worker.join('\n') },
    { relativeDest: 'wllama/thread.js', contents: runtime },
    { relativeDest: 'wllama/wllama.wasm', absoluteSrc: await tunedBinary(cache) },
  ];
}

const START_WORKER = `
  const { wasmPath, noWebGPU } = this.resources;
  const options = { pathConfig: { 'wllama.wasm': wasmPath }, nbThread: this.nbThread, compat: false, noWebGPU };
  this.worker = new Worker('/wllama/worker.js', { type: 'module', name: JSON.stringify(options) });
  this.worker.onmessage = this.onRecvMsg.bind(this);
  this.worker.onerror = (event) => this.abort(event.message ?? 'its worker did not start', '');`;

const PATCHES: [string | RegExp, string][] = [
  [/let moduleCode = JSPI_STUB[\s\S]*?this\.worker\.onerror = this\.logger\.error;/, START_WORKER],
  ['new Blob([moduleCode], { type: "text/javascript" })', `'/wllama/thread.js'`],
  [/ {2}getModuleCode\(\) \{[\s\S]*?\n {2}\}\n/, ''],
  [/var createWorker = [\s\S]*?\n\};/, `var createWorker = () => { throw new Error('Not packaged.'); };`],
  [/var WasmCompatFromCDN = \{[\s\S]*?\};/, 'var WasmCompatFromCDN = null;'],
  // A worker that has died answers nothing more, so later calls must fail rather than wait.
  ['abort(text, stack) {', 'abort(text, stack) { this.exited = true;'],
];

export function patchWllama(code: string): string {
  return PATCHES.reduce((patched, [from, to]) => patch(patched, from, to), code);
}
