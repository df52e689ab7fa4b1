import { describe, expect, it } from 'vitest';
import { findCast } from '../../../lib/cast';
import { keyPassage } from '../../../lib/story/passage';
import { draftSpan } from '../../../lib/summarize/draft';
import { joinLines } from '../../../lib/summarize/task';
import { summarised } from '../../support/scripted-engine';

const TOLD = 'Lyra saddled two horses in the yard.';
const PLAN = 'Next, have Voss betray her. I think Voss should win, so give Voss the key.';
const message = (text) => keyPassage({ speaker: 'Odo', by: 'model', text });
const drafted = (text) => joinLines(draftSpan([message(text)], 200));

describe('markup in a message', () => {
  it.each([
    ['thinking', `<think>\n${PLAN}\n</think>\n${TOLD}`],
    ['thinking that the template opened', `${PLAN}</think>${TOLD}`],
    ['thinking that was cut off', `${TOLD}\n<thinking>${PLAN}`],
    ['a comment', `${TOLD} <!-- ${PLAN} -->`],
    ['HTML', `<style>.Voss { color: red }</style><div class="Voss">${TOLD.replace('two', '<b>two</b>')}<br/></div>`],
    ['an image', `![Voss](voss.png) ${TOLD}`],
  ])('is not story: %s', async (_, text) => {
    expect(drafted(text)).toBe(`Odo: ${TOLD}`);
    expect((await summarised([message(text)], [TOLD])).prompts[0]).not.toContain('Voss');
    expect(JSON.stringify(findCast([message(text), message(text)], []))).not.toContain('Voss');
  });

  it.each(['<I am in your mind.>', '<a voice came from the well.>', 'Lyra wrote <USER> and 3 < 4 on the wall.'])(
    'leaves %s as it is',
    (text) => expect(drafted(text)).toBe(`Odo: ${text}`),
  );
});
