// The few pieces of WebAssembly's text format that the CPU kernels are put together from.

/** A row of weights, or a row of activations. */
export type Row = 'x' | 'y';

export const times = <T>(count: number, each: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => each(index));

export const get = (name: string) => `(local.get $${name})`;
export const set = (name: string, value: string) => `(local.set $${name} ${value})`;
export const load = (row: Row, offset: number, how = 'v128.load') => `(${how} offset=${offset} align=1 ${get(row)})`;

export const sum = (sessions: string, terms: string[]) =>
  terms.reduce((total, term) => `(${sessions}.add ${total} ${term})`);
export const addTo = (name: string, type: string, term: string) => set(name, sum(type, [get(name), term]));

export const bytes = (value: number) => `(i8x16.splat (i32.const ${value}))`;

/** `count` bits of each byte, moved from bit `from` to bit `to`. */
export function bits(vector: string, from: number, count: number, to = 0): string {
  const shifted = `(i16x8.${from > to ? 'shr_u' : 'shl'} ${vector} (i32.const ${Math.abs(from - to)}))`;
  return `(v128.and ${from === to ? vector : shifted} ${bytes((2 ** count - 1) << to)})`;
}

/** Sixteen bytes, each from a place in `first` (0 to 15) or in `second` (16 to 31). */
export const shuffle = (places: number[], first: string, second = first) =>
  `(i8x16.shuffle ${places.join(' ')} ${first} ${second})`;

/** Eight sums of two products of bytes. With weights from 0 to 63 nothing overflows, so all processors agree. */
export const byteDot = (activations: string, weights: string) =>
  `(i16x8.relaxed_dot_i8x16_i7x16_s ${activations} ${weights})`;

/** Four sums of two products of 16-bit numbers. */
export const dot = (a: string, b: string) => `(i32x4.dot_i16x8_s ${a} ${b})`;

/** Four sums of two 16-bit numbers. */
export const inPairs = (vector: string) => `(i32x4.extadd_pairwise_i16x8_s ${vector})`;
