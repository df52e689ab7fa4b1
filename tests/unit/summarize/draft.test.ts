import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countTokens } from '../../../lib/story/tokens';
import { draftSpan, pickAgain, thin } from '../../../lib/summarize/draft';
import { joinLines } from '../../../lib/summarize/task';
import { anyPassages, isFrom } from '../../support/any-text';
import { ROLE_PLAY } from '../../support/role-play';
import { newStory } from '../../support/test-story';

const prose = (...texts: string[]) => texts.map((text) => ({ text }));
const size = (lines: Parameters<typeof joinLines>[0]) => countTokens(joinLines(lines));
const everySize = (most: number) => Array.from({ length: most - 15 }, (_, at) => at + 16);

const MILL = prose(
  'Chapter 1',
  'Mara was the daughter of the miller of Aldwick. The rain had not stopped for a week.',
  '"Oh!" Mara smiled. "Poor Tomas!"',
  'Tomas crept into the mill at midnight. It was very dark there. He stole the silver key from the miller.',
  '***',
  '"The silver key opens the salt vault," said Mara quietly.',
  'Mara looked at Tomas and nodded slowly. Then Mara said:',
  'Mara followed Tomas to the salt vault and locked the thief inside.',
);

describe('a draft', () => {
  it('tells who is who and what happened, and names the speaker', () => {
    expect(draftSpan(MILL, 68).map(({ text }) => text)).toEqual([
      'Mara was the daughter of the miller of Aldwick.',
      'Tomas crept into the mill at midnight.',
      'He stole the silver key from the miller.',
      'Mara: "The silver key opens the salt vault."',
      'Mara followed Tomas to the salt vault and locked the thief inside.',
    ]);
  });

  it('never has a heading, an outburst, a gesture or a dangling "he", at any size', () => {
    for (const tokens of everySize(90)) {
      const text = joinLines(draftSpan(MILL, tokens));
      expect(text).not.toMatch(/Chapter|\*\*\*|!|smiled|nodded|said:/);
      if (text.includes('He stole')) expect(text).toContain('Tomas crept');
    }
  });

  it('keeps the events of a role-play, and leaves its mannerisms and notes out of character', () => {
    const text = joinLines(draftSpan(ROLE_PLAY, 170));
    expect(text).toContain('Kael: I was carrying a letter for Duke Orsolo');
    expect(text).toContain('Varn betrayed us');
    expect(text).not.toMatch(/amber eyes|OOC|---/);
  });

  it('leaves out a status line that ends every message', () => {
    const status = (at: number) =>
      `\nTravel rations remaining for the party: ${20 - at} loaves.\n[Weather: cold rain over the moor]`;
    const chat = ROLE_PLAY.map(({ speaker, text }, at) => ({ speaker, text: text + status(at) }));
    expect(joinLines(draftSpan(chat, 120))).not.toMatch(/rations|Weather/);
  });

  it('never gives a speech to the writer who only voiced it, even when merged', () => {
    const drafts = everySize(260).flatMap((tokens) => [
      draftSpan(ROLE_PLAY, tokens),
      pickAgain(draftSpan(ROLE_PLAY, 220), tokens),
    ]);
    const lines = drafts.flat().filter(({ text }) => text.includes('I sold the letter'));
    expect(lines.length).toBeGreaterThan(0);
    for (const { text } of lines) expect(text).toMatch(/^Narrator: \*Varn freezes/);
  });

  it.each([
    ['French', '--Oui, dit Mr. Fogg.', 'Mr. Fogg acheta un éléphant pour traverser la forêt avec le guide.'],
    ['Russian', '— Полно, — сказал Пугачев.', 'Вожатый Пугачев получил заячий тулуп от молодого барина.'],
    ['Japanese', '「そうか！」', '山嵐は温泉の町で赤シャツと芸者の密会を発見した。'],
  ])('prefers an event to chatter in %s', (_, chatter, event) => {
    expect(joinLines(draftSpan(prose(chatter, chatter, event, chatter), countTokens(event) + 5))).toBe(event);
  });

  it('fills its tokens, from all along the text', () => {
    const lines = draftSpan(prose(...newStory(400).passages), 1000);
    expect(size(lines)).toBeGreaterThan(940);
    expect(new Set(lines.map(({ passage }) => Math.floor(passage / 80))).size).toBe(5);
  });

  it('cuts a lone sentence that is too long, at a pause', () => {
    const text = 'Mara walked from the mill to the ford, and from the ford to the hills beyond the river.';
    expect(draftSpan(prose(text), 12)).toEqual([{ text: 'Mara walked from the mill to the ford…', passage: 0 }]);
  });

  it("is always within its tokens, in order, in the story's words, and not empty", () => {
    fc.assert(
      fc.property(anyPassages, fc.integer({ min: 1, max: 300 }), (passages, tokens) => {
        const lines = draftSpan(passages, tokens);
        expect(size(lines)).toBeLessThanOrEqual(tokens);
        expect(lines.length > 0).toBe(passages.some(({ text }) => text.replace(/^Mara: /, '').trim() !== ''));
        expect(lines.map(({ passage }) => passage)).toEqual(lines.map(({ passage }) => passage).sort((a, b) => a - b));
        for (const { text, passage } of lines) expect(isFrom(text, passages[passage]), text).toBe(true);
        expect(draftSpan(structuredClone(passages), tokens)).toEqual(lines);
      }),
      { seed: 3, numRuns: 400 },
    );
  });
});

describe('picking again', () => {
  it('leaves a summary that fits as it is', () => {
    const lines = [{ text: 'He ran!', passage: 4 }];
    expect(pickAgain(lines, 20)).toEqual(lines);
  });

  it('never keeps a "she" without the sentence that names her', () => {
    const texts = [
      'The harvest failed for the third year running.',
      'Ines reached the harbour before the storm.',
      'She poisoned the captain and stole the captain’s ship.',
      'The crew buried the captain at sea.',
    ];
    const kept = everySize(45).map((tokens) =>
      joinLines(
        pickAgain(
          texts.map((text, passage) => ({ text, passage })),
          tokens,
        ),
      ),
    );
    const withHer = kept.filter((text) => text.includes('She poisoned'));
    expect(withHer.length).toBeGreaterThan(0);
    for (const text of withHer) expect(text).toContain('Ines reached');
  });

  it('keeps something of every part', () => {
    const lines = draftSpan(prose(...newStory(400).passages), 700);
    const quarters = pickAgain(lines, 170).map(({ passage }) => Math.floor(passage / 100));
    expect(new Set(quarters).size).toBe(4);
  });

  it('is always within its tokens, and not empty', () => {
    fc.assert(
      fc.property(anyPassages, fc.integer({ min: 1, max: 100 }), (passages, tokens) => {
        const lines = draftSpan(passages, 300);
        const fewer = pickAgain(lines, tokens);
        expect(size(fewer)).toBeLessThanOrEqual(tokens);
        expect(fewer.length > 0).toBe(lines.length > 0);
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

describe('thinning', () => {
  it('keeps each passage and its speaker, and about the share asked for', () => {
    const thinned = thin(ROLE_PLAY, 0.5);
    const length = (passages: { text: string }[]) => passages.map(({ text }) => text).join('').length;
    expect(thinned.map(({ speaker }) => speaker)).toEqual(ROLE_PLAY.map(({ speaker }) => speaker));
    expect(length(thinned) / length(ROLE_PLAY)).toBeGreaterThan(0.35);
    expect(length(thinned) / length(ROLE_PLAY)).toBeLessThanOrEqual(0.5);
    expect(thinned[1].text).toBe('I was carrying a letter for Duke Orsolo when the wolves came.');
  });
});

describe('a story that repeats itself', () => {
  it('has its refrain once', () => {
    const refrain = 'All work and no play makes Jack a dull boy.';
    expect(joinLines(draftSpan(prose(...Array(130).fill(refrain)), 200))).toBe(refrain);
  });
});
