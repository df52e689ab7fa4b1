import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findChapters, isMarker } from '../../../lib/story/chapters';

const P = 'Odo rowed the ferry across the grey river and tied it up on the far bank. '.repeat(4).trim();
const defaults = { chapterBreak: '***', sceneBreaks: true };
const prose = (texts) => texts.map((text) => ({ text }));
const chapters = (texts, settings) => findChapters(prose(texts), { ...defaults, ...settings });
const starts = (texts, settings) => chapters(texts, settings).map(({ from }) => from);
const chat = (...texts) =>
  findChapters(
    texts.map((text) => ({ text, speaker: 'Odo', by: 'model' })),
    defaults,
  ).map(({ from }) => from);

describe('break rows', () => {
  it.each(['***', '* * *', '*     *     *     *     *', '＊＊＊', '⁂', '\\*\\*\\*'])('%s ends a chapter', (row) => {
    expect(starts([P, row, P])).toEqual([0, 2]);
    expect(starts([P, row, P], { chapterBreak: '* * *' })).toEqual([0, 2]);
  });

  it.each(['**', '***Run!***', '---', '...'])('%s does not', (row) => {
    expect(starts([P, row, P])).toEqual([0]);
  });

  it("takes the writer's token in place of stars, literally", () => {
    expect(starts([P, '***', P, '[end]', P, 'e', P], { chapterBreak: '[END]' })).toEqual([0, 4]);
    expect(starts([P, '- - - -', P], { chapterBreak: '---' })).toEqual([0, 2]);
  });

  it('opens an empty chapter after a final break, and none before a first', () => {
    expect(starts(['***', P, '***'])).toEqual([0, 3]);
    expect(starts([])).toEqual([0]);
  });

  it('divides a story that has no sentences', () => expect(starts(['Fog', '***', 'Rain'])).toEqual([0, 2]));

  it('counts a doubled break, or a break and a heading, once', () => {
    expect(starts([P, '***', '***', P])).toEqual([0, 3]);
    expect(chapters([P, '***', 'Chapter 2', P])).toEqual([{ from: 0 }, { from: 2, title: 'Chapter 2' }]);
  });

  it('passes over a pattern of stars, and stars in a poem', () => {
    expect(starts([P, '* * * * *', '* * * *', '* * * * *', P])).toEqual([0]);
    expect(starts([P, 'The tide is out,', 'The boat is dry.', '* * *', 'The gulls go by,', 'And so do I.'])).toEqual([
      0,
    ]);
  });

  it('ignores scene breaks on request, but only in a story with headings', () => {
    const story = ['Chapter 1', P, '***', P, 'Chapter 2', P];
    expect(starts(story)).toEqual([0, 3, 4]);
    expect(starts(story, { sceneBreaks: false })).toEqual([0, 4]);
    expect(starts([P, '***', P], { sceneBreaks: false })).toEqual([0, 2]);
    expect(starts(['# The Ferry', P, '***', P], { sceneBreaks: false })).toEqual([0, 3]);
  });

  it('treats numbered sections of named chapters as scenes', () => {
    const story = ['Chapter 1', 'I', P, 'II', P, 'Chapter 2', 'I', P];
    expect(chapters(story, { sceneBreaks: false }).map(({ title }) => title)).toEqual(['Chapter 1', 'Chapter 2']);
  });
});

describe('headings', () => {
  it.each([
    ['CHAPTER I.', 'CHAPTER II. The Far Bank'],
    ['Chapter Twenty', 'Chapter Twenty-One: What Odo saw'],
    ['CHAPTER THE FIRST', '**Chapter 2**'],
    ['Prologue', 'Epilogue'],
    ['Chapitre premier', 'Deuxième partie'],
    ['ГЛАВА I', 'Глава вторая'],
    ['第一章 渡し舟', '第２話'],
    ['十', '十一'],
    ['I', 'II'],
    ['1', '2'],
    ['ONE', 'TWO'],
    ['1 The Ferry', '2 The Far Bank'],
    ['Day 1 (morning)', 'Day 2 (noon)'],
    ['## The ferry', '## The far bank'],
  ])('finds %s and %s', (first, second) => {
    expect(starts([first, P, second, P])).toEqual([0, 2]);
  });

  it.each([
    'Chapter 3 was the hardest to write.',
    'Part two of the plan failed.',
    'Book me a room.',
    'I saw Odo.',
    '42',
    'Room 101',
    '#hashtag',
    'Prologue or not, he read it.',
    '第一章を読んだ。',
  ])('is not misled by %s', (line) => {
    expect(starts([P, line, P])).toEqual([0]);
  });

  it('leaves a numbered list alone', () => {
    expect(starts([P, '1. Rope', '2. Lamp', '3. Bread', P, '1. Oars', '2. Nails', P])).toEqual([0]);
  });

  it('opens a part with its first chapter', () => {
    expect(chapters(['BOOK ONE', 'Chapter 1', P, 'BOOK TWO', 'Chapter 1', P]).map(({ from }) => from)).toEqual([0, 3]);
  });

  it('folds a title page and contents into the first chapter', () => {
    const front = ['THE FERRY', 'by Ann Other', 'Contents', 'Chapter 1', 'The crossing.', 'Chapter 2', 'The return.'];
    expect(chapters([...front, 'Chapter 1', P, 'Chapter 2', P])).toEqual([
      { from: 0, title: 'Chapter 1' },
      { from: 9, title: 'Chapter 2' },
    ]);
  });

  it('keeps a preface between the contents and the first chapter', () => {
    const story = ['Chapter 1', 'Chapter 2', 'Chapter 3', P, 'Chapter 1', P];
    expect(chapters(story)).toEqual([{ from: 0 }, { from: 4, title: 'Chapter 1' }]);
  });

  it('passes over contents at the end', () => {
    expect(starts(['Chapitre 1', P, 'Chapitre 2', P, 'Chapitre 1', 'Chapitre 2', 'Chapitre 3'])).toEqual([0, 2]);
  });

  it('gives an untitled opening its own chapter', () => {
    expect(starts(['She ran.', 'Chapter 1', P])).toEqual([0, 1]);
  });
});

describe('in a chat', () => {
  it('finds a marker on the first or last line of a message', () => {
    expect(chat(P, `${P}\n\n***`, P, `* * *\n${P}`, P, `## Dawn\n${P}`, `${P}\nChapter 5`, P)).toEqual([0, 2, 3, 5, 7]);
  });

  it('takes a bare number for an answer', () => {
    expect(chat(P, '1', P, '2', P)).toEqual([0]);
  });
});

it('calls a passage a marker only if it holds no story', () => {
  const texts = ['***', 'Chapter 2', '## Dawn', '***\nChapter 2', `***\n${P}`, 'Day 2 (4 May)', P];
  expect(prose(texts).map((passage) => isMarker(passage, defaults))).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
});

describe('for any story', () => {
  const block = fc.constantFrom([P], [P], ['"Yes."'], [P, '***', P], [P, '## Dawn', P], [P, 'Chapter 7', P]);

  it('moves no chapter when text is added', () => {
    fc.assert(
      fc.property(fc.array(block), fc.array(block), (before, after) => {
        const earlier = starts(before.flat());
        expect(starts([...before, ...after].flat()).slice(0, earlier.length)).toEqual(earlier);
      }),
      { seed: 1 },
    );
  });

  it('starts at 0 and rises', () => {
    const line = fc.oneof(fc.string(), fc.constantFrom(P, '***', 'I', 'II', 'Chapter 1', '1', '2', `***\n${P}\n***`));
    fc.assert(
      fc.property(fc.array(line, { size: 'medium' }), fc.boolean(), (texts, sceneBreaks) => {
        const found = starts(texts, { sceneBreaks });
        expect(found[0]).toBe(0);
        expect(found).toEqual([...new Set(found)].sort((a, b) => a - b));
        expect(found.at(-1)).toBeLessThanOrEqual(texts.length);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it('does not read a passage again', () => {
    let reads = 0;
    const counted = {
      get text() {
        reads++;
        return P;
      },
    };
    findChapters([counted], defaults);
    findChapters([counted, { text: P }], defaults);
    expect(reads).toBe(1);
  });
});
