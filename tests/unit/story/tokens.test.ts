import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countTokens, exactTokens, lengthWithin } from '../../../lib/story/tokens';
import counts from '../../fixtures/tokens/counts.json';

const sample = (name) => readFileSync(`tests/fixtures/tokens/${name}.txt`, 'utf8');
const anyText = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.lorem());

// The counts are seven real tokenizers', written by scripts/tokens/fit.py. No rate was fitted to these texts.
describe('the token estimate against real tokenizers', () => {
  it.each(Object.keys(counts))('is at most a twentieth short of the costliest, and not far over, on %s', (name) => {
    const costliest = Math.max(...Object.values(counts[name])) / countTokens(sample(name));
    expect(costliest).toBeLessThanOrEqual(1.05);
    expect(costliest).toBeGreaterThan(0.75);
  });

  it.each(['english', 'english-roleplay'])('does not starve %s under any of them', (name) => {
    expect(Math.min(...Object.values(counts[name])) / countTokens(sample(name))).toBeGreaterThan(0.83);
  });
});

describe('the token estimate', () => {
  it('never counts under a quarter of the length, nor more for joining two texts between words', () => {
    fc.assert(
      fc.property(anyText, fc.constantFrom(' ', '\n', '。', '*'), anyText, (a, gap, b) => {
        expect(countTokens(a)).toBeGreaterThanOrEqual(a.length / 4);
        expect(exactTokens(a + gap + b)).toBeLessThanOrEqual(exactTokens(a) + exactTokens(gap + b) + 1e-9);
        expect(countTokens(a + gap + b)).toBeLessThanOrEqual(countTokens(a + gap) + countTokens(b));
      }),
      { seed: 1 },
    );
  });

  it('finds a start of a text that just fits', () => {
    fc.assert(
      fc.property(anyText, fc.nat(20), (text, tokens) => {
        const length = lengthWithin(text, tokens);
        expect(exactTokens(text.slice(0, length))).toBeLessThanOrEqual(tokens);
        if (length < text.length) expect(exactTokens(text.slice(0, length + 1))).toBeGreaterThan(tokens);
      }),
      { seed: 1 },
    );
  });
});
