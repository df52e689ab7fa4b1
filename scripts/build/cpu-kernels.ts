// On a CPU, nearly all of a model's time goes into dot products of a row of weights with a row of activations.
// wllama's build has only llama.cpp's portable C for them, which widens every byte to 32 bits before it multiplies.
// Ours take sixteen bytes at a time. They have the same names and signatures, and give the same sums, to rounding.
import loadWabt from 'wabt';
import { functionsOf, readNumber } from './wasm-functions';
import { addTo, get, load, sum, times } from './wasm-text';
import { type Format, VECTORS, weightFormats } from './weight-formats';

/** Half-precision numbers, as attention's cache holds. Their bits move into floats, and a factor mends the exponent. */
function halves(size: number): Format {
  const product = (x: string, y: string) => `(f32x4.mul ${y} (f32x4.mul (f32x4.splat (f32.const 0x1p112))
    (v128.and (i32x4.shl ${x} (i32.const 13)) (i32x4.splat (i32.const 0x8fffe000)))))`;
  const four = (index: number) => product(load('x', 8 * index, 'v128.load16x4_s'), load('y', 16 * index));
  const one = product(`(i32x4.splat ${load('x', 0, 'i32.load16_s')})`, load('y', 0, 'v128.load32_zero'));
  return { size, x: 2 * size, y: 4 * size, code: size === 1 ? one : sum('f32x4', times(size / 4, four)) };
}

/** Takes blocks of each format in turn, for as long as a whole one is left. */
function dotProduct(name: string, formats: Format[]): string {
  const loop = ({ size, x, y, code }: Format) => {
    const fits = `(i32.ge_s ${get('n')} (i32.const ${size}))`;
    return `(if ${fits} (then (loop $next
      ${addTo('sums', 'f32x4', `(block (result v128) ${code})`)}
      ${addTo('x', 'i64', `(i64.const ${x})`)} ${addTo('y', 'i64', `(i64.const ${y})`)}
      ${addTo('n', 'i32', `(i32.const ${-size})`)}
      (br_if $next ${fits}))))`;
  };
  const sessions = times(4, (index) => `(f32x4.extract_lane ${index} ${get('sums')})`);
  return `(func $ggml_vec_dot_${name}
    (param $n i32) (param $result i64) (param i64) (param $x i64) (param i64) (param $y i64) (param i64 i32)
    ${['sums', ...VECTORS].map((vector) => `(local $${vector} v128)`).join(' ')}
    ${formats.map(loop).join('')}
    (f32.store ${get('result')} ${sum('f32', sessions)}))`;
}

/** Every activation is rounded, and the C library's way has branches that no processor can predict. */
const ROUND = `(func $roundf (param $x f32) (result f32)
  (f32.trunc (f32.add ${get('x')} (f32.copysign (f32.const 0x1.fffffep-2) ${get('x')}))))`;

/** A half-precision number times four, as an index to a table of floats. The table's address follows. */
const LOOKS_UP_HALF = Buffer.of(0x42, 0x02, 0x86, 0x2a, 0x02);

/** Where llama.cpp keeps the value of every half-precision number. */
export function tableOfHalves(llama: Buffer): number {
  const body = functionsOf(llama).get('ggml_vec_dot_q8_0_q8_0');
  if (!body?.includes(LOOKS_UP_HALF)) throw new Error('wllama has changed: it no longer has its table of halves.');
  return readNumber(body.subarray(body.indexOf(LOOKS_UP_HALF) + LOOKS_UP_HALF.length));
}

/** Function bodies to put in place of llama.cpp's own, by name. */
export async function cpuKernels(llama: Buffer): Promise<Map<string, Buffer>> {
  const kernels = [
    ...Object.entries(weightFormats(tableOfHalves(llama))).map(([name, format]) => dotProduct(name, [format])),
    dotProduct('f16_f32', [halves(16), halves(1)]),
    ROUND,
  ];
  const text = `(module (memory i64 1) ${kernels.join('')})`;
  const module = (await loadWabt()).parseWat('kernels', text, { memory64: true, relaxed_simd: true });
  return functionsOf(Buffer.from(module.toBinary({ write_debug_names: true }).buffer));
}
