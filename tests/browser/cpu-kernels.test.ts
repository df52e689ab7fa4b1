import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import loadWabt from 'wabt';
import { cpuKernels, tableOfHalves } from '../../scripts/build/cpu-kernels';
import { functionsOf, withFunctions } from '../../scripts/build/wasm-functions';
import { launch } from '../support/chromium';
import { launchFirefox } from '../support/firefox';

const stock = readFileSync('node_modules/@wllama/wllama/esm/wasm/wllama.wasm');
const NAMES = [...(await cpuKernels(stock)).keys()];

/** For each pair of formats: the numbers in a block, and each row's bytes with the places of its half-precision scales. */
const Q8 = { bytes: 34, halves: [0] };
const Q8_K = { bytes: 292, halves: [] };
const FORMATS = {
  q8_0_q8_0: { size: 32, x: Q8, y: Q8 },
  q4_0_q8_0: { size: 32, x: { bytes: 18, halves: [0] }, y: Q8 },
  q4_K_q8_K: { size: 256, x: { bytes: 144, halves: [0, 2] }, y: Q8_K },
  q5_K_q8_K: { size: 256, x: { bytes: 176, halves: [0, 2] }, y: Q8_K },
  q6_K_q8_K: { size: 256, x: { bytes: 210, halves: [208] }, y: Q8_K },
  f16_f32: { size: 1, x: { bytes: 2, halves: [0] }, y: { bytes: 4, halves: [] } },
};

/** A binary's kernels on their own, where a test can call them. */
async function kernelsOf(binary) {
  const signature = (name) =>
    name === 'roundf' ? '(param f32) (result f32)' : '(param i32 i64 i64 i64 i64 i64 i64 i32)';
  const text = `(module (memory (export "memory") i64 64) (global (mut i64) (i64.const 4096))
    ${NAMES.map((name) => `(func $${name} (export "${name}") ${signature(name)} unreachable)`).join('')})`;
  const shell = (await loadWabt()).parseWat('shell', text, { memory64: true }).toBinary({ write_debug_names: true });
  const functions = functionsOf(binary);
  return [...withFunctions(Buffer.from(shell.buffer), new Map(NAMES.map((name) => [name, functions.get(name)])))];
}

/** Runs in the page: seeded rows of several lengths, some of them all at their limits, through one binary's kernels. */
async function run({ kernels, table, formats }) {
  const { exports } = (await WebAssembly.instantiate(Uint8Array.from(kernels))).instance;
  const view = new DataView(exports.memory.buffer);
  for (let bits = 0; bits < 2 ** 16; bits++) {
    view.setUint16(0, bits);
    view.setFloat32(table + 4 * bits, view.getFloat16(0), true);
  }
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };

  function fill(start, { bytes, halves }, blocks, byte) {
    for (let at = start; at < start + bytes * blocks; at += bytes) {
      for (let offset = 0; offset < bytes; offset++) view.setInt8(at + offset, byte ?? random() * 256);
      for (const offset of halves) view.setFloat16(at + offset, (random() - 0.5) * 10 ** (-5 * random()), true);
      if (halves.length === 0) view.setFloat32(at, random() - 0.5, true);
      for (let run = 0; bytes === 292 && run < 16; run++) {
        const total = new Int8Array(view.buffer, at + 4 + 16 * run, 16).reduce((a, b) => a + b);
        view.setInt16(at + 260 + 2 * run, total, true);
      }
    }
  }

  const results = {};
  for (const [name, { size, x, y }] of Object.entries(formats)) {
    results[name] = [];
    for (const blocks of [0, 1, 2, 3, 15, 16, 17, 64, 131]) {
      for (const [xByte, yByte] of [[], [], [], [-1, -128], [-1, 127], [-128, -128], [127, -128]]) {
        fill(10_000, x, blocks, xByte);
        fill(100_000, y, blocks, yByte);
        view.setFloat32(0, Number.NaN, true);
        exports[`ggml_vec_dot_${name}`](size * blocks, 0n, 0n, 10_000n, 0n, 100_000n, 0n, 1);
        results[name].push(view.getFloat32(0, true));
      }
    }
  }
  const nearHalves = Array.from({ length: 600 }, (_, n) => [0, 6e-8, -6e-8].map((by) => ((n - 300) / 2) * (1 + by)));
  results.rounded = [...nearHalves.flat(), 2 ** 23 - 0.5, 2 ** 23 + 1, 1e30].map((value) => `${exports.roundf(value)}`);
  return results;
}

describe.each([
  ['Chromium', launch, 'chrome-mv3'],
  ['Firefox', launchFirefox, 'firefox-mv3'],
])('the packaged CPU kernels in %s', (_, start, build) => {
  let browser, theirs, ours;
  beforeAll(async () => {
    const packaged = readFileSync(`.output/${build}/wllama/wllama.wasm`);
    for (const name of NAMES) expect(functionsOf(packaged).get(name)).not.toEqual(functionsOf(stock).get(name));
    browser = await start();
    const page = await (browser.context ?? browser.browser).newPage();
    const resultsOf = async (binary) =>
      page.evaluate(run, { kernels: await kernelsOf(binary), table: tableOfHalves(stock), formats: FORMATS });
    [theirs, ours] = [await resultsOf(stock), await resultsOf(packaged)];
  });
  afterAll(() => browser?.close());

  it.each(Object.keys(FORMATS))('give llama.cpp’s own sums for %s', (name) => {
    expect(new Set(theirs[name]).size).toBeGreaterThan(50);
    for (const [index, sum] of theirs[name].entries()) {
      expect(Math.abs(ours[name][index] - sum)).toBeLessThanOrEqual(1e-3 * Math.abs(sum));
    }
  });

  it('round as the C library does', () => {
    expect(ours.rounded).toEqual(theirs.rounded);
  });
});
