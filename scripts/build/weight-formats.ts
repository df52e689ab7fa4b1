// How one block of each common GGUF format is multiplied with the activations that llama.cpp pairs it with.
import { addTo, bits, byteDot, bytes, dot, get, inPairs, load, type Row, set, shuffle, sum, times } from './wasm-text';

export interface Format {
  /** The numbers in a block, and the bytes that it takes in each row. */
  size: number;
  x: number;
  y: number;
  /** Leaves four floats, whose sum is the block's product. */
  code: string;
}

/** The vectors that a block's code may use. */
export const VECTORS = ['whole', 'scales', 'minimums', 'a', 'b', 'fifth0', 'fifth1'];

/** Reads a half-precision number into all four lanes. */
type Half = (row: Row, offset: number) => string;

const scaled = (whole: string, a: string, b: string) =>
  `(f32x4.mul (f32x4.convert_i32x4_s ${whole}) (f32x4.mul ${a} ${b}))`;

/** A scale, then 32 signed bytes. */
function eightBits(half: Half): Format {
  const widened = (side: string, name: string) => `(i16x8.extend_${side}_i8x16_s ${get(name)})`;
  const eight = (side: string) => dot(widened(side, 'a'), widened(side, 'b'));
  const sixteen = (part: number) => `(block (result v128)
    ${set('a', load('x', 2 + 16 * part))} ${set('b', load('y', 2 + 16 * part))}
    ${sum('i32x4', ['low', 'high'].map(eight))})`;
  return { size: 32, x: 34, y: 34, code: scaled(sum('i32x4', times(2, sixteen)), half('x', 0), half('y', 0)) };
}

/** A scale, then 16 bytes. Their low halves are the first 16 weights, each 8 too large. */
function fourBits(half: Half): Format {
  const sixteen = (part: number) => `(block (result v128) ${set('b', load('y', 2 + 16 * part))}
    (i16x8.sub ${byteDot(get('b'), bits(get('a'), 4 * part, 4))} ${byteDot(get('b'), bytes(8))}))`;
  const code = set('a', load('x', 2)) + scaled(inPairs(sum('i16x8', times(2, sixteen))), half('x', 0), half('y', 0));
  return { size: 32, x: 18, y: 34, code };
}

// The K formats come in blocks of 256. Their activations are a float scale, 256 bytes, and the sum of each 16.
const K = { size: 256, y: 292 };
const K_SCALE = load('y', 0, 'v128.load32_splat');
const activations = (sixteen: number) => load('y', 4 + 16 * sixteen);
const activationSums = (eight: number) => load('y', 260 + 16 * eight);

/** Adds products to the block's total, times one of the eight scales in hand. */
const addScaled = (products: string, index: number) =>
  addTo(
    'whole',
    'i32x4',
    dot(
      products,
      shuffle(
        times(16, (at) => 2 * index + (at % 2)),
        get('scales'),
      ),
    ),
  );

/** Of eight six-bit numbers, four lie whole from `first`. The rest have two bits above those, and four from 12 on. */
function sixBits(first: number, lowBit: number): string {
  const from = (start: number) =>
    shuffle(
      times(16, (at) => start + (at % 4)),
      get('a'),
    );
  const rest = `(v128.or ${bits(from(12), lowBit, 4)} ${bits(from(first), 6, 2, 4)})`;
  const inOrder = times(16, (at) => (at < 4 ? at : 16 + (at % 4)));
  return `(i16x8.extend_low_i8x16_u ${shuffle(inOrder, bits(from(first), 0, 6), rest)})`;
}

/** Eight runs of 32 four-bit weights, each with a scale and a minimum. Q5_K keeps a fifth bit for each apart. */
function runsOf32(half: Half, { hasFifth }: { hasFifth: boolean }): Format {
  const start = hasFifth ? 48 : 16;
  function run(index: number): string {
    const sixteen = (part: number) => {
      const four = bits(get(part ? 'b' : 'a'), 4 * (index % 2), 4);
      const weights = hasFifth ? `(v128.or ${four} ${bits(get(`fifth${part}`), index, 1, 4)})` : four;
      return byteDot(activations(2 * index + part), weights);
    };
    const at = start + 16 * index;
    const loads = index % 2 ? '' : set('a', load('x', at)) + set('b', load('x', at + 16));
    return loads + addScaled(sum('i16x8', times(2, sixteen)), index);
  }
  const sumsOf32 = `(i16x8.narrow_i32x4_s ${inPairs(activationSums(0))} ${inPairs(activationSums(1))})`;
  const code = `
    ${set('a', load('x', 0))} ${set('scales', sixBits(4, 0))} ${set('minimums', sixBits(8, 4))}
    ${hasFifth ? set('fifth0', load('x', 16)) + set('fifth1', load('x', 32)) : ''}
    ${set('whole', bytes(0))} ${times(8, run).join('')}
    (f32x4.sub
      ${scaled(get('whole'), half('x', 0), K_SCALE)}
      ${scaled(dot(get('minimums'), sumsOf32), half('x', 2), K_SCALE)})`;
  return { ...K, x: start + 128, code };
}

/** Sixteen runs of 16 weights, each with a scale. A weight has four bits here and two there, and is 32 too large. */
function runsOf16(half: Half): Format {
  function eightRuns(eight: number): string {
    const run = (index: number) => {
      const four = bits(load('x', 64 * eight + 16 * (index % 4)), index < 4 ? 0 : 4, 4);
      const two = bits(load('x', 128 + 32 * eight + 16 * (index % 2)), 2 * (index >> 1), 2, 4);
      return addScaled(byteDot(activations(8 * eight + index), `(v128.or ${four} ${two})`), index);
    };
    const excess = `(i32x4.shl ${dot(get('scales'), activationSums(eight))} (i32.const 5))`;
    return `${set('scales', load('x', 192 + 8 * eight, 'v128.load8x8_s'))} ${times(8, run).join('')}
      ${set('whole', `(i32x4.sub ${get('whole')} ${excess})`)}`;
  }
  const code = set('whole', bytes(0)) + times(2, eightRuns).join('') + scaled(get('whole'), half('x', 208), K_SCALE);
  return { ...K, x: 210, code };
}

/** By llama.cpp's names for the pair of formats. `table` is where it keeps the value of every half-precision number. */
export function weightFormats(table: number): Record<string, Format> {
  const half: Half = (row, offset) =>
    `(v128.load32_splat offset=${table} (i64.shl ${load(row, offset, 'i64.load16_u')} (i64.const 2)))`;
  return {
    q8_0_q8_0: eightBits(half),
    q4_0_q8_0: fourBits(half),
    q4_K_q8_K: runsOf32(half, { hasFifth: false }),
    q5_K_q8_K: runsOf32(half, { hasFifth: true }),
    q6_K_q8_K: runsOf16(half),
  };
}
