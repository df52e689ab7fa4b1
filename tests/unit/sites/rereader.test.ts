import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { Rereader } from '../../../lib/sites/request/rereader';
import { koboldPassages } from '../../../lib/story/files/kobold-text';
import { newStory } from '../../support/test-story';

const { passages } = newStory(4000);
const TEXTS = {
  prose: passages.join('\n'),
  chat: passages.map((text, i) => `${i % 2 ? 'Odo' : 'You'}: ${text}`).join('\n'),
  instruct: passages.map((text, i) => `\n{{[${i % 2 ? 'OUT' : 'IN'}PUT]}}\n${text}\nAnd more.`).join(''),
};

it.each(Object.entries(TEXTS))('reads %s after any edits as it would afresh', (_, original) => {
  const typed = fc.constantFrom('', 'x', '\n', '\n{{[INPUT]}}\n');
  const edit = fc.tuple(fc.nat(100), fc.constantFrom(0, 1, 200_000), typed);
  const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
    const reader = new Rereader(koboldPassages, '{{[INPUT]}}');
    let text = original;
    reader.read(text);
    for (const [percent, removed, added] of edits) {
      const at = Math.floor((text.length * percent) / 100);
      text = text.slice(0, at) + added + text.slice(at + removed);
      expect(JSON.stringify(reader.read(text)) === JSON.stringify(koboldPassages(text))).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});

it('parses one block for a new turn or an edit, and none for no change', () => {
  const parse = vi.fn(koboldPassages);
  const reader = new Rereader(parse);
  reader.read(TEXTS.prose);
  const longer = `${TEXTS.prose}\nThe end.`;
  parse.mockClear();
  for (const text of [TEXTS.prose, longer, longer.replace('On day 1500 ', 'Later ')]) reader.read(text);
  expect(parse).toHaveBeenCalledTimes(2);
});

it('parses the rest again after an edit to the opening only if that changes how the story is read', () => {
  const parse = vi.fn(koboldPassages);
  const reader = new Rereader(parse);
  reader.read(TEXTS.chat);
  parse.mockClear();
  reader.read(TEXTS.chat.replace('On day 20 ', 'Later '));
  expect(parse).toHaveBeenCalledOnce();
  const prose = TEXTS.chat.replace(/^\w+: (?=On day 1?\d?\d )/gm, '');
  expect(reader.read(prose)).toEqual(koboldPassages(prose));
});
