import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ResolvedPublicFile } from 'wxt';
import { WEBLLM_LIBRARIES } from '../../lib/engines/catalogue';
import { patch } from './patch';

// WebLLM fetches each model's compiled library from GitHub, which stores count as remote code, and inlines two more
// as base64, which they count as obfuscation. Here all of them become packaged files.

/** Libraries link only with the WebLLM release that this folder is named for. */
export const PINNED = 'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base';
const INLINED = /wasmBinaryFile="data:application\/octet-stream;base64,([^"]+)"(.*?)getBinarySync\(binaryFile\)/g;

const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');

async function fetchOnce(url: string, cache: string): Promise<string> {
  const path = join(cache, `${sha256(url)}.wasm`);
  if (existsSync(path)) return path;
  const response = await fetch(url, { signal: AbortSignal.timeout(60_000) });
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok || !bytes.subarray(0, 4).equals(Buffer.from('\0asm'))) {
    throw new Error(`no WebAssembly came (${response.status})`);
  }
  mkdirSync(cache, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, bytes);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** The upstream folder could be rewritten, so a release records what it got, and every later build must get the same. */
function checkAgainst(lock: string, files: { name: string; path: string }[], record: boolean): void {
  const hashes = Object.fromEntries(files.map(({ name, path }) => [name, sha256(readFileSync(path))]));
  const recorded: Record<string, string> = existsSync(lock) ? JSON.parse(readFileSync(lock, 'utf8')) : {};
  const changed = files.find(({ name }) => recorded[name] && recorded[name] !== hashes[name]);
  if (changed) throw new Error(`${changed.name} is not the file that ${lock} records.`);
  if (record) writeFileSync(lock, `${JSON.stringify(hashes, null, 2)}\n`);
}

interface Options {
  env: NodeJS.ProcessEnv;
  cache: string;
  lock: string;
  warn(message: string): void;
}

/** The model libraries to package. With none, the build goes on without WebLLM, unless it is a release. */
export async function webllmLibraries({ env, cache, lock, warn }: Options): Promise<ResolvedPublicFile[]> {
  if (env.ERSTWHILE_WITHOUT_WEBLLM === '1') return [];
  const base = env.ERSTWHILE_WEBLLM_URL ?? PINNED;
  const release = env.ERSTWHILE_RELEASE === '1';
  const files = await Promise.all(
    WEBLLM_LIBRARIES.map(async (name) => ({ name, path: await fetchOnce(`${base}/${name}`, cache) })),
  ).catch((error: Error) => {
    const cause = `WebLLM's model libraries could not be had from ${base}: ${error.message}.`;
    if (release) throw new Error(`${cause} To release without that engine, pass --without-webllm.`);
    warn(`${cause} This build leaves WebLLM out, and runs models with wllama.`);
    return [];
  });
  checkAgainst(lock, files, release && base === PINNED);
  return files.map(({ name, path }) => ({ relativeDest: `webllm/${name}`, absoluteSrc: path }));
}

/** WebLLM's tokenizer and grammar modules, written out under `cache`. */
export function webllmModules(cache: string): ResolvedPublicFile[] {
  const code = readFileSync(createRequire(import.meta.url).resolve('@mlc-ai/web-llm'), 'utf8');
  return [...code.matchAll(INLINED)].map(([, base64 = ''], index) => {
    const absoluteSrc = join(cache, `module-${index}.wasm`);
    writeFileSync(absoluteSrc, Buffer.from(base64, 'base64'));
    return { relativeDest: `webllm/module-${index}.wasm`, absoluteSrc };
  });
}

export function patchWebllm(code: string): string {
  let index = 0;
  const unpacked = code.replace(
    INLINED,
    (_, __, between: string) =>
      `wasmBinaryFile=""${between}fetch("/webllm/module-${index++}.wasm").then((response)=>response.arrayBuffer())`,
  );
  if (index === 0) throw new Error('WebLLM has changed: its inlined modules are no longer where they were.');
  const withoutList = patch(
    unpacked,
    /const prebuiltAppConfig = \{[\s\S]*?\n\};/,
    'const prebuiltAppConfig = { model_list: [] };',
  );
  return patch(withoutList, /const modelLibURLPrefix = ".*";/, 'const modelLibURLPrefix = "";');
}
