import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { OPENING, withBlock, withoutBlock } from '../../../lib/sites/field/block';

const seeded = { seed: 5, numRuns: 500 };
const textOf = (...extra: string[]) =>
  fc.string({ unit: fc.constantFrom('Odo', ' ', '\n', '\n\n', '.', '[', ']', '$&', '船', ...extra), maxLength: 20 });
const own = textOf();
const memory = textOf(OPENING, '[End of Erstwhile 0000]', withBlock('', 'Odo'));

describe('the marked block', () => {
  it("gives back the writer's text exactly, whatever the memory holds", () => {
    fc.assert(
      fc.property(own, memory, (own, memory) => {
        expect(withoutBlock(withBlock(own, memory))).toBe(own);
      }),
      seeded,
    );
  });

  it('is still ours after a site has changed its line ends', () => {
    expect(withoutBlock(withBlock('Mine.', 'One.\nTwo.').replaceAll('\n', '\r\n'))).toBe('Mine.');
  });

  it('keeps what the writer adds after it, with or without a new line', () => {
    const value = withBlock('Mine.', 'Ours.');
    expect(withoutBlock(`${value}More.`)).toBe('Mine.\nMore.');
    expect(withoutBlock(`${value}\n\nMore.`)).toBe('Mine.\n\nMore.');
    expect(withoutBlock(`${withBlock('', 'Ours.')}\nMore.`)).toBe('More.');
  });

  it('goes once for each copy that was pasted', () => {
    expect(withoutBlock(withBlock(withBlock('Mine.', 'Old.'), 'New.'))).toBe('Mine.');
  });

  it.each([
    ['corrected a line', (value) => value.replace('Odo rowed', 'Marit rowed'), 'Mine.\nMarit rowed.'],
    ['deleted the opening', (value) => value.replace(OPENING, ''), 'Mine.'],
    ['deleted the closing and written on', (value) => value.replace(/\[End.*/, 'More.'), 'Mine.\nMore.'],
  ])('takes out only our own lines when the writer has %s', (_, change, kept) => {
    const value = withBlock('Mine.', 'Odo rowed.\nIt rained.');
    const ours = new Set<string>();
    withoutBlock(value, ours);
    expect(withoutBlock(change(value), ours)).toBe(kept);
  });
});
