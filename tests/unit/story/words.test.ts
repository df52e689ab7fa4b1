import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitSentences } from '../../../lib/story/sentences';
import { quote, statementsOf } from '../../../lib/story/statements';
import { termsOf } from '../../../lib/story/terms';
import { anyText } from '../../support/any-text';

describe('sentences', () => {
  it.each([
    ['Mara left.|Did Tomas?|No!'],
    ['Mr. Fogg met Dr. Seward and Lt. I. V. Hendricks.|So did I.|Nobody else came.'],
    ['"Why?" he asked.|"Why?" Mara asked.|"Why?"|Mara sat down.'],
    ['It cost 3.50 crowns... or so.|Fine.'],
    ['*I sit up slowly*|Thanks, I *really* mean it.|*She takes the cup*'],
    ['then varn lied.|he knew the route'],
    ['« Partons ! »|Il sortit.'],
    ['— Кто там? — спросил он.|Никто не ответил.'],
  ])('parts %s', (marked) => {
    expect(splitSentences(marked.replaceAll('|', ' '))).toEqual(marked.split('|'));
  });

  it('parts Japanese, but not between a speech and its verb', () => {
    expect(splitSentences('雨だ。「行こう。」と清が云った。')).toEqual(['雨だ。', '「行こう。」と清が云った。']);
  });

  it('ends a sentence at a line break, unless the line was only wrapped', () => {
    expect(splitSentences('Stats\nMara ran to\nthe mill.')).toEqual(['Stats', 'Mara ran to\nthe mill.']);
  });

  it('loses nothing but white space', () => {
    const bare = (text: string) => text.replace(/\s/g, '');
    fc.assert(
      fc.property(anyText, (text) => {
        expect(bare(splitSentences(text).join(''))).toBe(bare(text));
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});

describe('terms', () => {
  it.each([
    ['stole', 'steals'],
    ['died', 'dying'],
    ['wolves', 'wolf'],
    ['women', 'woman'],
    ['Mára’s', 'MARA'],
    ["l'homme cachait", 'les hommes cachés'],
    ['тулупе', 'тулуп'],
    ['ёлка', 'елки'],
  ])('takes %s and %s for the same', (a, b) => {
    expect(termsOf(a)).not.toEqual([]);
    expect(termsOf(a)).toEqual(termsOf(b));
  });

  it('drops words of grammar, but not English words that are grammar in French', () => {
    expect(termsOf("She didn't, and il y était, и он был")).toEqual([]);
    expect(termsOf('his son won')).toEqual(['son', 'win']);
  });

  it('finds words in Japanese without spaces', () => {
    expect(termsOf('山嵐は赤シャツを殴った')).toEqual(['山嵐', '赤', 'シャツ', '殴']);
  });
});

describe('statements', () => {
  const quoted = (text: string, speaker?: string) => {
    const passage = { text, speaker };
    return statementsOf(passage).map((statement) => quote(passage, statement));
  };

  it('pairs the marks of a sentence lifted from a speech, an action or brackets', () => {
    expect(quoted('“It is late. We don’t stay. Come.”')).toEqual(['“It is late.”', '“We don’t stay.”', '“Come.”']);
    expect(quoted('*I nod. I go out.*', 'Kael')).toEqual(['Kael: *I nod.*', 'Kael: *I go out.*']);
    expect(quoted("We chose 'Scout' for the pup. It stuck.")).toEqual(["We chose 'Scout' for the pup.", 'It stuck.']);
    expect(quoted("'The twins' boat is gone. Run.'")).toEqual(["'The twins' boat is gone.'", "'Run.'"]);
    expect(quoted('(Bill had left. Nobody saw.)')).toEqual(['(Bill had left.)', '(Nobody saw.)']);
  });

  it('puts the speaker in front when the paragraph has one voice', () => {
    expect(quoted('"It is late," said Mara. "We leave now."')).toEqual([
      '"It is late," said Mara.',
      'Mara: "We leave now."',
    ]);
  });

  it.each([
    '"Who is there?" asked Mara. "Only the miller."',
    '"It is late," said Mara. At last Tomas rose. "We leave now."',
    '"It is late," said Mara. "Yes," he said. "We leave now."',
    '"It is late," said Mara. "Is it?" "We leave now."',
  ])('names no speaker when there may be two: %s', (text) => {
    expect(quoted(text).join(' ')).not.toContain('Mara:');
  });

  it('parts a long sentence at a semicolon only before a whole clause', () => {
    const first = 'The miller had hidden the key under the third stone of the old bridge in the spring';
    expect(quoted(`${first}; he told nobody of it, not even his own daughter, for twenty years.`)).toEqual([
      `${first}.`,
      'He told nobody of it, not even his own daughter, for twenty years.',
    ]);
    expect(quoted(`${first}; meaning to come back for it before the river rose again in autumn.`)).toHaveLength(1);
  });

  it('reads a megabyte with no stop or space in it in bounded pieces', () => {
    for (const unit of ['.', 'a', '"', '* ', 'Aa ', '🐺', ', "A']) {
      const lengths = statementsOf({ text: unit.repeat(1e6 / unit.length) }).map(({ text }) => text.length);
      expect(lengths.reduce((most, length) => Math.max(most, length))).toBeLessThanOrEqual(600);
    }
  });
});
