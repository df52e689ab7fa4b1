import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ResolvedPublicFile } from 'wxt';
import { patch } from './patch';

// wllama starts its workers from blobs, which Manifest V3 forbids, and can load a fallback from a CDN.
// Here its workers become packaged files, and the loaders go.

const root = dirname(createRequire(import.meta.url).resolve('@wllama/wllama/package.json'));

function embedded(name: string): string {
  const source = readFileSync(join(root, 'src/workers-code/generated.ts'), 'utf8');
  const literal = new RegExp(`const ${name} = (".*");`).exec(source)?.[1];
  if (!literal) throw new Error(`wllama has changed: ${name} is no longer in it.`);
  return JSON.parse(literal);
}

export function wllamaFiles(): ResolvedPublicFile[] {
  const runtime = embedded('WLLAMA_EMSCRIPTEN_CODE');
  const worker = [
    readFileSync(new URL('wllama-prelude.js', import.meta.url), 'utf8'),
    `function wModuleInit() { ${patch(runtime, 'var Module', 'var ___Module')}; return Module; }`,
    embedded('LLAMA_CPP_WORKER_CODE'),
  ];
  return [
    { relativeDest: 'wllama/worker.js', contents: worker.join('\n') },
    { relativeDest: 'wllama/thread.js', contents: runtime },
    { relativeDest: 'wllama/wllama.wasm', absoluteSrc: join(root, 'esm/wasm/wllama.wasm') },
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
