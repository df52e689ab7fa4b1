import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readStory } from '../../../lib/story/files';
import { textToPassages } from '../../../lib/story/files/prose';

function read(text, name = 'ferry.txt') {
  const { title, passages } = readStory(name, Buffer.from(text));
  return { title, passages };
}
const texts = (text, name) => read(text, name).passages.map((passage) => passage.text);

function wrap(paragraph, width) {
  const lines = [];
  for (const word of paragraph.split(' ')) {
    if (lines.length > 0 && lines.at(-1).length + word.length < width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.join('\n');
}

const STORY = [
  'Chapter 1',
  'Odo kept the ferry at the bend of the river, where the water ran slow and brown, and he had not missed a crossing in eleven years. The café on the far bank kept a table for him.',
  '“Late again,” said Mara.',
  '***',
  'By evening the fog had come down over the reeds, and the lamp on the landing showed nothing but itself. He rowed by the sound of the weir and counted his strokes aloud.',
  'Chapter 2',
  'In the morning there was a stranger asleep in the boat, with a brass key on a string around her neck and no shoes at all. He let her sleep.',
];
const CLEAN = STORY.join('\n\n');
const WRAPPED = STORY.map((paragraph) => wrap(paragraph, 60)).join('\n\n');

describe('a text file gives the same passages', () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      'from Windows': `\ufeff${WRAPPED.replaceAll('\n', '\r\n')}\r\n`,
      'with old Mac line ends': WRAPPED.replaceAll('\n', '\r'),
      'with one line a paragraph': STORY.join('\n'),
      'with extra blank lines and spaces': `\n\n${STORY.join('  \n \n\n\n\t').replaceAll('. ', '.  ')}\n\n`,
      'with decomposed accents': CLEAN.normalize('NFD'),
      'hard-wrapped': WRAPPED,
      'hard-wrapped and double-spaced': WRAPPED.replaceAll('\n', '\n\n'),
      'hard-wrapped with no blank lines': WRAPPED.replaceAll('\n\n', '\n'),
      'with one blank line after every line': WRAPPED.replace(/\n+/g, '\n\n'),
      'hard-wrapped with indents': STORY.map((paragraph) => wrap(`\t${paragraph}`, 60)).join('\n'),
      'hard-wrapped in part': STORY.map((paragraph, index) => wrap(paragraph, index < 5 ? 60 : 999)).join('\n\n'),
      'with markers typed against the text': WRAPPED.replace('\n\n***\n\n', '\n***\n').replace('2\n\n', '2\n'),
      'with a title page': `THE FERRY\n\nA Novel\n\nby Ann Other\n\nFor my mother.\n\n© 2020. All rights reserved.\n\n${WRAPPED}`,
      'with contents': `The Ferry\n\nContents\n\nChapter 1\nChapter 2\n\n${CLEAN}`,
      'with page numbers in its contents': `CONTENTS\n\nChapter 1. Odo rows ........ 1\nChapter 2. A stranger sleeps in\n  the boat . . . . . 14\n\n${CLEAN}`,
      'with contents and no heading': `The Crossing…………1\nThe Fog…………7\nThe Key…………19\n\n${CLEAN}`,
      'with contents at the end': `${CLEAN}\n\nTable des matières\n\nPréface ..... iii\nLe bac ..... 1\nLa clef 19`,
      'with contents and a list of pictures': `Contents\nThe Fog ..... 1.\nThe Key ..... 9.\n\nILLUSTRATIONS\n"He rowed" . . . Frontispiece\n"She slept." . . . 7\n\n${CLEAN}`,
      'with Japanese contents': `${CLEAN}\n\n目次\n\n一　川………三\n二　岸………十七`,
      'with contents after some text': CLEAN.replace('***', 'Chapter 1 ..... 3\n\nChapter 2 ..... 8\n\n***'),
      'as Notepad saves Unicode': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
      'as Notepad saves big-endian Unicode': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
      'as Word saves plain text': Buffer.from(CLEAN.replace('“', '\x93').replace('”', '\x94'), 'latin1'),
      'with Markdown properties': `---\ntitle: The Ferry\ntags:\n  - river\n---\n${CLEAN}`,
      "with a distributor's licence": `Free to all.\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n${CLEAN}\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nTerms.`,
    }),
  )('%s', (_, text) => expect(texts(text)).toEqual(STORY));

  it('at any width', () => {
    const word = fc.constantFrom('the', 'river', 'ran', 'past', 'Odo', 'slowly,', 'and', 'stopped.', 'I', 'ferryman');
    const paragraph = fc.array(word, { minLength: 40, maxLength: 90 }).map((words) => `Then ${words.join(' ')} again.`);
    fc.assert(
      fc.property(fc.array(paragraph, { minLength: 3 }), fc.integer({ min: 40, max: 130 }), (story, width) => {
        expect(texts(story.map((text) => wrap(text, width)).join('\r\n\r\n'))).toEqual(story);
      }),
      { seed: 3 },
    );
  });

  it('in Japanese, with no spaces added', () => {
    const story = [
      '一',
      '渡し守は毎朝早く起きて川を渡り、向こう岸の茶屋で客を待った。'.repeat(4),
      '「遅いよ」',
      '霧が出た。',
    ];
    const wrapped = story.map((text) => text.match(/.{1,35}/g).join('\n'));
    expect(texts(wrapped.join('\n\n'))).toEqual(story);
    expect(texts(story.join('\n\u3000'))).toEqual(story);
  });

  it('when its first accent comes late', () => {
    expect(texts(`${'Odo rowed on and on.\n'.repeat(30_000)}The café shut.`).at(-1)).toBe('The café shut.');
  });

  it('with no full stops at all', () => {
    const story = Array.from({ length: 20 }, (_, day) => `and on day ${day} we went down to the river`);
    expect(texts(story.join('\n\n'))).toEqual(story);
  });

  it('as an editor that holds the same text', () => {
    expect(textToPassages(STORY.join('\n'))).toEqual(read(WRAPPED).passages);
  });
});

describe('the opening of a file', () => {
  it.each([
    'The Ferry\nby Ann Other\n\n',
    '# The Ferry\n\n',
    'The Ferry\n=========\n\n',
    'Title: The Ferry\nAuthor: Ann\n\n',
  ])('gives its title: %j', (page) =>
    expect(read(page + STORY[1], 'a.md')).toEqual({ title: 'The Ferry', passages: [{ text: STORY[1] }] }),
  );

  it.each([
    'She ran.',
    'By then Odo was gone.',
    'By God.',
    'For my part, I left.',
    'Published in haste, the book failed.',
    'hello there',
    'Dear Mara,',
  ])('is kept if it is story: %s', (line) => {
    expect(texts(`${line}\n\n${STORY[1]}`)).toEqual([line, STORY[1]]);
    expect(texts(`${line}\n\n${CLEAN}`)).toEqual([line, ...STORY]);
  });

  it.each([
    ['Ann Other\n\nTHE FERRY', 'THE FERRY'],
    ['ANN B. OTHER\n\nSlow Water\n\n(1873)', 'Slow Water'],
    ['Slow Water\n\nANN OTHER', 'Slow Water'],
    ['Анна Иванова\n\nПАРОМ', 'ПАРОМ'],
    ['Ann Other\n12 Mill Lane\n\nJane Gray\n\nby Ann Other', 'Jane Gray'],
    ['By Ann Other\n\nJane Gray', 'Jane Gray'],
    ['Ann Other\n\nJane Gray', 'ferry'],
  ])('never takes the author for the title: %j', (page, title) =>
    expect(read(`${page}\n\n${CLEAN}`).title).toBe(title),
  );

  it.each([
    ['Rope ........ 4', 'Oars ........ 12', 'Tar ........ 15'],
    ['Rent ........ $23,000.00', 'Postage ........ 1,105.00'],
    ['Contents:', 'Two ropes and a key.', 'Room 4', 'Room 9'],
  ])('takes no list in the story for its contents: %s', (...list) => {
    expect(texts([...STORY, ...list].join('\n\n'))).toEqual([...STORY, ...list]);
  });

  it('may ask a question, given a byline', () => {
    expect(read(`Who Rows?\nby Ann Other\n\n${STORY[1]}`)).toEqual({
      title: 'Who Rows?',
      passages: [{ text: STORY[1] }],
    });
  });

  it("falls back on the file's name", () => expect(read(CLEAN, 'drafts/My ferry.v2.txt').title).toBe('My ferry.v2'));
});

describe('speakers', () => {
  it('are found in a transcript', () => {
    expect(read('Odo: Get in.\n\nMara Lind: Why: is it late?\n\n***\n\nOdo: Yes.').passages).toEqual([
      { speaker: 'Odo', text: 'Get in.' },
      { speaker: 'Mara Lind', text: 'Why: is it late?' },
      { text: '***' },
      { speaker: 'Odo', text: 'Yes.' },
    ]);
  });

  it('are not found in prose with a colon', () => {
    expect(read(`${CLEAN}\n\nHe said: no.`).passages.at(-1)).toEqual({ text: 'He said: no.' });
  });

  it('keep unpunctuated lines apart', () => {
    const lines = Array.from(
      { length: 20 },
      (_, i) => `${i % 2 ? 'odo' : 'mara'}: and then we went down to the river ${i}`,
    );
    expect(read(lines.join('\n')).passages).toHaveLength(20);
  });
});
