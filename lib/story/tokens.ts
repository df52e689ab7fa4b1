import fitted from './token-rates.json';

/** The edge of a word, the 26 letters in either case, and any digit. */
const KINDS = 28;
const EDGE = 0;

const RATE = new Uint8Array(0x10000);
fitted.starts.forEach((start, i) => {
  RATE.fill(fitted.rates[i] ?? 0, start, fitted.starts[i + 1]);
});

/** What one kind of character adds after another. Pairs that English seldom has are where tokenizers cut. */
const PAIR = Uint8Array.from(fitted.pairs.join(''), (digit) => Number.parseInt(digit, 36));

const KIND = Uint8Array.from({ length: 0x80 }, (_, code) => {
  const value = Number.parseInt(String.fromCharCode(code), 36);
  return Number.isNaN(value) ? EDGE : value < 10 ? KINDS - 1 : value - 9;
});

/**
 * Estimates tokens without a tokenizer, which would weigh a megabyte and still not be the site's.
 * It never counts fewer than one token for four characters, and joining texts never costs more than their sum,
 * unless the join falls inside a word. The rates follow the costliest of several tokenizers: see docs/quality.md.
 */
export function countTokens(text: string): number {
  return Math.ceil(exactTokens(text));
}

/** The estimate before it is rounded up, for adding up many short texts. */
export function exactTokens(text: string): number {
  let cost = 0;
  let before = EDGE;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const kind = code < 0x80 ? (KIND[code] as number) : EDGE;
    cost += (RATE[code] as number) + (PAIR[before * KINDS + kind] as number);
    before = kind;
  }
  return Math.max((cost + (PAIR[before * KINDS] as number)) / fitted.unit, text.length / 4);
}

/** The length of a start of the text that fits, and that one more character would take over. */
export function lengthWithin(text: string, tokens: number): number {
  let [fits, over] = [0, Math.min(text.length, Math.floor(tokens * 4)) + 1];
  while (over - fits > 1) {
    const middle = (fits + over) >> 1;
    if (exactTokens(text.slice(0, middle)) <= tokens) fits = middle;
    else over = middle;
  }
  return fits;
}
