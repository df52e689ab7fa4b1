import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cleanPassages, leftOutOf } from '../../../../lib/story/cleaning';
import { compilePattern } from '../../../../lib/story/cleaning/patterns';
import { keyOf, keyPassage } from '../../../../lib/story/passage';
import { chatOf, cleanedReplies, fromBot } from '../../../support/cleaned';

const TOLD = 'Ilse ties up the barge.';
const rules = (patterns = [], broughtBack = []) => ({
  patterns: patterns.map((text) => ({ text })),
  broughtBack: broughtBack.map((text) => ({ text })),
});
const cleaned = (text, own?) => cleanPassages([fromBot(text)], own)[0];
const afresh = (passages) => cleanPassages(passages.map((passage) => ({ ...passage })));

describe('a key', () => {
  it.each([
    TOLD,
    `<think>Sink it.</think>\n${TOLD}`,
    `<div>${TOLD}<br><b>Rain.</b></div><!-- x -->`,
    `![map](a.png) ${TOLD}`,
  ])('is the hash where the summariser reads what it always did: %j', (text) =>
    expect(keyOf(cleaned(text))).toBe(fromBot(text).hash),
  );

  it('is that of the story text where it reads less, and the hash and tokens stay', () => {
    for (const panel of ['HP: 3/9', 'HP: 4/9', '<|channel>thought x<channel|>']) {
      const { hash, tokens } = fromBot(`${panel}\n${TOLD}`);
      expect(cleaned(`${panel}\n${TOLD}`)).toMatchObject({ hash, tokens, key: fromBot(TOLD).hash });
    }
  });

  it('changes with a rule in an aside, and with thinking that is brought back', () => {
    const ruled = (rule) => keyOf(cleanPassages([keyPassage({ by: 'writer', text: `I row. (OOC: ${rule})` })])[0]);
    expect(ruled('no gore')).not.toBe(ruled('no spiders'));
    const text = `<think>I hate him.</think> ${TOLD}`;
    const back = cleaned(text, rules([], ['<think>I hate him.</think>']));
    expect(back.text).toBe(text);
    expect(keyOf(back)).not.toBe(keyOf(cleaned(text)));
  });
});

const SCRAPS = [
  TOLD,
  'HP: 3/9',
  'Ort: Wehr\nZahl: 4',
  '1. Run.\n2. Hide.',
  '[ Day 2 | Lock ]',
  '[ Day 3 | Lock ]',
  '(OOC: hi)',
  '<think>',
  '</think>',
  '```',
  '<status>',
  '</status>',
  '---',
  '{{user}}',
  '<b>',
  '&amp;',
  '((',
  'What do you do?',
];
const anyText = fc.array(fc.constantFrom(...SCRAPS), { minLength: 1, maxLength: 3 }).map((scraps) => scraps.join('\n'));

describe('as a story goes on', () => {
  it('a new turn changes an earlier passage once at most, and only a near one', () => {
    const property = fc.property(fc.array(anyText, { minLength: 12, maxLength: 20 }), (replies) => {
      const chat = chatOf(replies.map((reply) => `${TOLD}\n\n${reply}`));
      let before = [];
      for (let length = 1; length <= chat.length; length++) {
        const now = cleanPassages(chat.slice(0, length));
        for (const [at, old] of before.entries()) {
          if (at < length - 12) expect(now[at]).toBe(old);
          // What has gone never comes back.
          else expect(now[at].text.length).toBeLessThanOrEqual(old.text.length);
        }
        before = now;
      }
    });
    fc.assert(property, { seed: 7, numRuns: 25 });
  });

  it.each([
    ['a chat', (text, at) => keyPassage({ text, speaker: at % 2 ? 'Ilse' : 'Bram', by: at % 2 ? 'model' : 'writer' })],
    ['prose', (text) => keyPassage({ text })],
  ])('edits, undo and forks of %s come out as a first reading would', (_, passageOf) => {
    const edit = fc.tuple(fc.nat(600), fc.nat(3), fc.array(anyText, { maxLength: 3 }));
    const property = fc.property(fc.array(edit, { minLength: 12, maxLength: 20 }), (edits) => {
      let story = Array.from({ length: 600 }, (_, at) => passageOf(`Mile ${at} went by.`, at));
      for (const [at, count, texts] of edits) {
        story = story.toSpliced(at, count, ...texts.map((text, n) => passageOf(text, at + n)));
        cleanPassages(story);
      }
      for (const version of [story, story.slice(0, 450), story])
        expect(cleanPassages(version)).toEqual(afresh(version));
    });
    fc.assert(property, { seed: 7, numRuns: 10 });
  });

  it('one that needs no cleaning is the same object', () => {
    const chat = chatOf([TOLD, 'She said: "Go."']);
    expect(cleanPassages(chat)).toBe(chat);
  });
});

describe("the writer's rules", () => {
  it.each(['[SECRET: ...]', '[secret:…]', '/\\[SECRET:[^\\]]*\\]/'])('%s takes out each match', (pattern) => {
    expect(cleaned(`[SECRET: a\nb] ${TOLD} [SECRET: c]`, rules([pattern])).text).toBe(TOLD);
  });

  it('a gap at the end stops with the line', () => {
    expect(cleaned(`Psst ... he is her father\n${TOLD}`, rules(['Psst ...'])).text).toBe(TOLD);
  });

  it.each([
    ['...', /any text/],
    ['/.*/', /any text/],
    ['/(/', /not a valid/],
    ['/a(?=b)/', /look ahead/],
    ['/(a{30}){30}/', /repeats too much/],
    ['x'.repeat(201), /at most 200/],
  ])('%s is refused', (pattern, cause) => expect(() => compilePattern(pattern)).toThrow(cause));

  it('what is brought back is story, and is still listed', () => {
    const own = rules([], ['HP: 3/9']);
    expect(cleanedReplies([`HP: 3/9\n${TOLD}`, `HP: 4/9\n${TOLD}`], own).map(({ text }) => text)).toEqual([
      `HP: 3/9\n${TOLD}`,
      TOLD,
    ]);
    expect(leftOutOf([fromBot(`HP: 3/9\n${TOLD}`)], 0, own)).toEqual([{ text: 'HP: 3/9', reason: 'status' }]);
  });
});

// In quadratic time or worse, any of these would take minutes.
it.each([
  'a',
  '<a b="c" ',
  '<div>',
  '<!--',
  '```a',
  '((a',
  '(OOC: ',
  '1. a\n',
  'a: 1\n',
  '| a ',
  ' ',
  '\n',
  '---\n',
  '*',
  '<think>',
  '![a](',
  'Time: ',
  ')',
])('a long run of %j is cleaned at once, even under a pattern that would backtrack', (scrap) => {
  const text = `(OOC: x)\nHP: 1/2\n${scrap.repeat(100_000 / scrap.length)}!`;
  const started = process.cpuUsage();
  cleanPassages([fromBot(text), keyPassage({ text })], rules(['/(a+)+b$/']));
  expect(process.cpuUsage(started).user).toBeLessThan(3_000_000);
});
