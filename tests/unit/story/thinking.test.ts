import { describe, expect, test } from 'vitest';
import { withoutThinking } from '../../../lib/story/thinking';

const PLAN = 'The user wants a twist.\n\nMaybe Ilse sinks the barge.';
const TOLD = 'Ilse ties up the barge.';

describe('thinking', () => {
  test.each([
    ['<think>', '</think>'],
    ['<Thinking>', '</Thinking>'],
    ['<thought>', '</thought>'],
    ['<reasoning effort="high">', '</reasoning>'],
    ['<seed:think>', '</seed:think>'],
    ['[THINK]', '[/THINK]'],
    ['◁think▷', '◁/think▷'],
    ['<|channel>thought\n', '<channel|>'],
    ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
  ])('%s is removed whole, opened by the template, or cut off', (open, close) => {
    expect(withoutThinking(`${open}${PLAN}${close}${TOLD}`)).toBe(TOLD);
    expect(withoutThinking(`${PLAN}${close}${TOLD}`)).toBe(TOLD);
    expect(withoutThinking(`${TOLD}${open}${PLAN}`)).toBe(TOLD);
  });

  test('the story between two thoughts stays', () => {
    expect(withoutThinking(`<think>a</think>${TOLD}<think>b</think> Rain.`)).toBe(`${TOLD} Rain.`);
  });

  test("the writer's own tags count as a pair at the start of a line, and not as ordinary text", () => {
    const tags = { open: 'Plan:\n', close: '\n---' };
    expect(withoutThinking(`Plan: ${PLAN}\n---${TOLD}\n---\nRain.`, { tags })).toBe(`${TOLD}\n---\nRain.`);
    expect(withoutThinking('She wrote Plan: flee --- and left.', { tags })).toBe('She wrote Plan: flee --- and left.');
    expect(withoutThinking('<think>a</think>b', { tags: { open: '<think>', close: '</think>' } })).toBe('b');
  });

  test('in a whole story, a mark without its partner takes nothing with it', () => {
    const story = `One.</think> Two. <think>cut off. Three. <think>${PLAN}</think>Four.`;
    expect(withoutThinking(story, { pairedOnly: true })).toBe('One.</think> Two. <think>cut off. Three. Four.');
  });

  test('speech in angle brackets is not thinking', () => {
    const told = '<Think of the barge,> the heron says. <thought is slow>';
    expect(withoutThinking(told)).toBe(told);
  });
});
