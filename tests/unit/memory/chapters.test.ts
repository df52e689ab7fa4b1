import { describe, expect, it } from 'vitest';
import { keyPassage } from '../../../lib/story/passage';
import { book, PlannedStory, tagged, tagsIn } from '../../support/planned-story';

const WIDE = { method: 'chapters', window: 1_000_000 };
const chaptersOf = (story) =>
  story.plan.timeline.map(({ chapters: [first, last] }) => (first === last ? first : `${first}-${last}`));

function settled(passages, settings, capacity) {
  const story = new PlannedStory(passages, { ...WIDE, ...settings }, capacity);
  story.settle();
  return story;
}

describe('Chapters', () => {
  it('keeps the last seven chapters word for word, and with a buffer of 0 summarises each as it ends', () => {
    expect(chaptersOf(settled(book(7)))).toEqual([]);
    expect(chaptersOf(settled(book(10)))).toEqual([1, 2, 3]);
    expect(chaptersOf(settled([...book(3), tagged(99)], { chapterBuffer: 0 }))).toEqual([1, 2, 3]);
  });

  it('condenses in groups at the threshold, keeping the newest detailed, in story order', () => {
    expect(chaptersOf(settled(book(9), { chapterBuffer: 0 }))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    const story = settled(book(14), { chapterBuffer: 0 });
    expect(chaptersOf(story)).toEqual(['1-5', '6-10', 11, 12, 13, 14]);
    expect(story.compose().memory.stable).toMatch(/Chapters 1-5: .*\nChapters 6-10: .*\nChapter 11: /);
  });

  it('then merges the oldest ranges until it fits', () => {
    expect(chaptersOf(settled(book(53), { chapterBuffer: 0 }))).toEqual([
      '1-25',
      '26-30',
      '31-35',
      '36-40',
      '41-45',
      '46-50',
      51,
      52,
      53,
    ]);
  });

  it('covers the buffer with drafts when the site sends less than the buffer assumes', () => {
    const story = settled(book(10), { window: 800 });
    expect(chaptersOf(story)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(story.kinds).toEqual([...Array(3).fill('model'), ...Array(5).fill('draft')]);
  });

  it('asks the site to leave covered chapters out, unless the writer keeps them', () => {
    const story = settled(book(10), { window: 0 }, { promptTokens: 90_000, storyTokens: 90_000, omits: true });
    expect(story.compose().memory.omit).toBe(12);
    expect(story.set({ keepCovered: true }).compose().memory.omit).toBe(0);
  });

  it('condenses a range by hand, with its own limit and prompt', () => {
    const story = settled(book(6), { chapterBuffer: 0 });
    story.act({ type: 'condense', from: 4, to: 16, tokens: 60, prompt: 'Only the thefts.' });
    expect(story.settle()).toBe(1);
    expect(story.calls.at(-1).task).toMatchObject({ kind: 'merge', tokens: 60, prompt: 'Only the thefts.' });
    expect(chaptersOf(story)).toEqual([1, '2-4', 5, 6]);
    expect(chaptersOf(story.show(story.visible.with(4, tagged(500))))).toEqual([1, '2-4', 5, 6]);
  });

  it('uncondenses with no call, and leaves it so as the story grows', () => {
    const story = settled(book(14), { chapterBuffer: 0 });
    story.act({ type: 'uncondense', node: story.plan.timeline[0] });
    expect(story.settle()).toBe(0);
    expect(chaptersOf(story)).toEqual([1, 2, 3, 4, 5, '6-10', 11, 12, 13, 14]);

    story.show(book(60)).settle();
    expect(chaptersOf(story).slice(0, 6)).toEqual([1, 2, 3, 4, 5, '6-10']);
    expect(chaptersOf(story.act({ type: 'recondense', from: 0, to: 4 }))[0]).toBe('1-25');
  });

  it('regenerates a changed chapter by default', () => {
    const story = settled(book(4), { chapterBuffer: 0 });
    expect(story.show(story.visible.with(5, tagged(500))).settle()).toBe(1);
  });

  it.each([
    ['regenerate', 1, 'model'],
    ['keep', 0, 'edited'],
  ])('flags a changed chapter and sends a draft until the writer says %s', (type, calls, kind) => {
    const story = settled(book(4), { chapterBuffer: 0, changedChapters: 'ask' });
    const old = story.plan.timeline[1].text;
    expect(story.show(story.visible.with(5, tagged(500))).settle()).toBe(0);
    expect(story.plan.timeline[1]).toMatchObject({ kind: 'draft', changed: true, previous: old });
    expect(tagsIn(story.memory)).not.toContain('p4x');

    expect(story.act({ type, node: story.plan.timeline[1] }).settle()).toBe(calls);
    expect(story.plan.timeline[1].kind).toBe(kind);
    expect(story.plan.timeline[1].changed).toBeFalsy();
  });

  it('remembers chapters 1-20 after they are cut, and calls the first visible one 21', () => {
    const story = settled(book(27));
    const before = story.compose().memory.stable;
    expect(story.show(book(7, 20)).settle()).toBe(0);
    expect(story.compose().memory.stable).toBe(before);
    expect(chaptersOf(story.show(book(8, 20))).at(-1)).toBe(21);
  });

  it('numbers from the trim anchor, or from a numbered heading', () => {
    expect(chaptersOf(settled(book(2), { chapterBuffer: 0, trimAnchor: 21 }))).toEqual([21, 22]);
    const headed = [21, 22, 23].flatMap((n) => [
      keyPassage({ text: `Chapter ${n}` }),
      tagged(n, 20),
      tagged(n + 50, 20),
    ]);
    expect(chaptersOf(settled(headed, { chapterBuffer: 0 }))).toEqual([21, 22]);
  });

  it.each([
    ['Roman numerals', ['CHAPTER XXI', 'CHAPTER XXII'], [21, 22]],
    ['words', ['Chapter Nine', 'Chapter Ten: The Ford'], [9, 10]],
    ['kanji', ['第十一章', '第十二章'], [11, 12]],
    ['scenes', ['Chapter 1', '***', '***', 'Chapter 2', '***'], [1, 1, 1, 2, 2]],
    ['a chapter left out', ['Chapter 1', 'Chapter 3'], [1, 3]],
    ['breaks in place of some headings', ['Chapter 1', '***', 'Chapter 3'], [1, 2, 3]],
    ['one heading and then breaks', ['Chapter 4', '***', '***'], [4, 5, 6]],
    ['an interlude and an epilogue', ['Chapter 1', 'Interlude', 'Chapter 2', 'Epilogue'], [1, 1, 2, 3]],
    ['a count that starts again', ['Chapter 1', 'Chapter 2', 'Chapter 1'], [1, 2, 3]],
    ['parts', ['Part Two', '***', 'Part Three'], [1, 2, 3]],
  ])('calls chapters what the story does: %s', (_, markers, numbers) => {
    const passages = markers.flatMap((text, n) => [keyPassage({ text }), tagged(n, 20)]);
    expect(chaptersOf(settled(passages, { window: 0 }))).toEqual(numbers);
  });

  it('gives no number to a trimmed chapter that the anchor leaves none for', () => {
    const story = settled(book(6), { chapterBuffer: 0, trimAnchor: 2 }).show(book(3, 3));
    expect(story.plan.timeline.map(({ chapters }) => chapters?.[0])).toEqual([undefined, undefined, 1, 2, 3, 4]);
  });
});
