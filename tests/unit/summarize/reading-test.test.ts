import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { EngineError } from '../../../lib/engines/engine';
import { serverEngine } from '../../../lib/engines/server';
import { countTokens } from '../../../lib/story/tokens';
import { isRight, splitAnswers } from '../../../lib/summarize/reading-answer';
import { readingResultSchema, readingTestTokens, runReadingTest } from '../../../lib/summarize/reading-test';
import { mockModel } from '../../support/mock-model';
import { scriptedEngine } from '../../support/scripted-engine';

const NAME = /\b(?:Mara|Edith|Nora|Alice|Clara|Judith|Irene|Sofia|Helen|Priya|Lucy|Agnes|Tessa|Ruth|Vera|Naomi)\b/g;

/** Takes the test over HTTP with a reader who is wrong at the given calls. */
async function taken({ wrongAt = [], metered = false } = {}) {
  const mock = await mockModel();
  const progress = [];
  const engine = await serverEngine({ url: mock.url, model: mock.name });
  const complete = (request) => {
    mock.reads = !wrongAt.includes(mock.calls.length);
    return engine.complete(request);
  };
  const { address, model, contextTokens } = engine;
  const onProgress = (...step) => progress.push(step);
  const result = await runReadingTest({ address, model, contextTokens, metered, complete }, { onProgress }).finally(
    mock.close,
  );
  return { result, progress, prompts: mock.calls.map(({ prompt }) => prompt) };
}

describe('the reading test', () => {
  it('passes a good reader, asking each passage both ways round', async () => {
    const { result, progress, prompts } = await taken();
    expect(v.parse(readingResultSchema, result)).toMatchObject({
      model: 'mock-model',
      passed: true,
      right: 48,
      total: 48,
    });
    expect(result.mistake).toBeUndefined();
    expect(progress.at(-1)).toEqual([48, 48]);
    expect(new Set(prompts).size).toBe(48);
    expect(new Set(prompts.map((prompt) => prompt.replace(NAME, 'X'))).size).toBe(24);
  });

  it('allows seven mistakes, and stops at the eighth', async () => {
    const seven = [0, 1, 2, 3, 4, 5, 6];
    expect((await taken({ wrongAt: seven })).result).toMatchObject({ passed: true, right: 41 });
    const { result, prompts } = await taken({ wrongAt: [...seven, 9] });
    expect(result).toMatchObject({
      passed: false,
      right: 2,
      asked: 10,
      mistake: { expected: 'Mara', answer: 'Edith' },
    });
    expect(prompts).toHaveLength(10);
  });

  it('takes six calls when they cost money, none with a passage twice, and says what they will use', async () => {
    const { result, prompts } = await taken({ metered: true });
    expect(result).toMatchObject({ passed: true, right: 48 });
    expect(prompts.map((prompt) => new Set(prompt.match(/^Who.*\?$/gm)).size)).toEqual([8, 8, 8, 8, 8, 8]);
    expect(readingTestTokens(true) / countTokens(prompts.join(''))).toBeCloseTo(1.1, 1);
  });

  const mentions = (names, name) => names.filter((each) => each === name).length;
  it.each([
    ['the first name', (names) => names[0]],
    ['the second name', (names) => [...new Set(names)][1]],
    ['the last name', (names) => names.at(-1)],
    ['the commoner name', (names) => names.toSorted((a, b) => mentions(names, b) - mentions(names, a))[0]],
    ['the rarer name', (names) => names.toSorted((a, b) => mentions(names, a) - mentions(names, b))[0]],
    ['both names', (names) => [...new Set(names)].join(' or ')],
    ['the passage itself', (_, prompt) => prompt],
  ])('fails a model that always gives %s', async (_, trick) => {
    const engine = scriptedEngine([(prompt) => trick(prompt.match(NAME), prompt)]);
    const result = await runReadingTest(engine);
    expect(result.passed).toBe(false);
    expect(engine.prompts).toHaveLength(result.asked);
  });

  it.each([
    ['empty', ''],
    ['cut off', { text: 'Let me see', cutOff: true }],
  ])('has no result when the answers are %s, however much room they get', async (_, reply) => {
    await expect(runReadingTest(scriptedEngine([reply]))).rejects.toMatchObject({ fault: 'unmarked' });
  });

  it('fails a model that goes round in circles, and gives it room to think only once', async () => {
    const engine = scriptedEngine([{ text: 'The answer is the answer. '.repeat(9), cutOff: true }]);
    expect((await runReadingTest(engine)).passed).toBe(false);
    expect(engine.requests.filter(({ maxTokens }) => maxTokens > 1000)).toHaveLength(1);
  });

  it('finds a thinker whose replies come back empty with no sign of why', async () => {
    const engine = scriptedEngine(['', 'Mara', 'Nobody']);
    expect((await runReadingTest(engine)).right).toBe(1);
    expect(engine.thinks).toBe(true);
  });

  it('has no result when a request fails or the writer cancels', async () => {
    const error = new EngineError('timeout', 'No answer');
    await expect(runReadingTest(scriptedEngine(['Mara', error]))).rejects.toBe(error);
    await expect(runReadingTest(scriptedEngine(['Mara']), { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
  });

  it('marks the answer and not the thinking, and leaves room for it from then on', async () => {
    const engine = scriptedEngine([{ text: '<think>Edith', cutOff: true }, '<think>Edith? No.</think>Mara', 'Nobody']);
    expect((await runReadingTest(engine)).right).toBe(1);
    expect(engine.requests.slice(1).every(({ maxTokens }) => maxTokens > 1000)).toBe(true);
  });
});

describe('an answer', () => {
  const passage = 'Edith slid over the ledge. Mara hauled Edith back.';
  const question = { passage, question: 'Who saved the other?', expected: 'Mara', other: 'Edith' };

  it.each([
    'Mara',
    '**MARA**.',
    'It was Mara.',
    'Answer: "Mara"',
    'Mara saved Edith.',
    'Edith was saved by Mara.',
    'Mara, not Edith.',
    'Mara, because Edith fell.',
    'Mara. She hauled Edith back from the ledge.',
  ])('%j is right', (reply) => expect(isRight(reply, question)).toBe(true));

  it.each([
    '',
    'Edith',
    'Tamara',
    'The other woman.',
    'Mara or Edith',
    'Mara and Edith',
    'Edith and Mara saved each other.',
    'Mara, Edith',
    'Mara\nEdith',
    'Mara. Or maybe Edith.',
    'Edith saved Mara.',
    'Mara was saved by Edith.',
    "It wasn't Mara.",
    'Mara fell. Edith saved her.',
    passage,
  ])('%j is wrong', (reply) => expect(isRight(reply, question)).toBe(false));

  it.each([
    ['1. Mara\n2) Nora\n**3:** Clara', ['Mara', 'Nora', 'Clara']],
    ['Here are the 3 answers:\n1. Mara\n3. Clara', ['Mara', '', 'Clara']],
    ['Mara, Nora, Clara', ['Mara', 'Nora', 'Clara']],
    ['Mara\nClara', ['', '', '']],
  ])('is found in the list %j', (reply, answers) => {
    expect(splitAnswers(reply, 3).map((answer) => answer.replaceAll('*', ''))).toEqual(answers);
  });
});
