import { describe, expect, it } from 'vitest';
import { tokensOf } from '../../../lib/memory/tree';
import { countTokens } from '../../../lib/story/tokens';
import { pickAgain } from '../../../lib/summarize/draft';
import { book, chat, message, PlannedStory, tagsIn } from '../../support/planned-story';

describe('Auto', () => {
  it('sends nothing and calls no model while the site can send the whole story', () => {
    const story = new PlannedStory(chat(20), {}, { promptTokens: 16_000, storyTokens: 15_000 });
    expect(story.settle()).toBe(0);
    expect(story.memory).toBe('');
  });

  it("takes at most 30% of the site's prompt, and no more than its field holds", () => {
    expect(new PlannedStory(chat(200), {}, { promptTokens: 4000, storyTokens: 3000 }).plan.budget).toBe(1200);
    expect(
      new PlannedStory(chat(200), {}, { promptTokens: 4000, storyTokens: 3000, fieldTokens: 500 }).plan.budget,
    ).toBe(500);
  });

  it('gives half the budget to the timeline, and all of it without recall', () => {
    const story = new PlannedStory(chat(600));
    expect(countTokens(story.compose().memory.stable)).toBeGreaterThan(900);
    expect(countTokens(story.compose().memory.stable)).toBeLessThanOrEqual(1000);
    expect(countTokens(story.set({ recall: false }).memory)).toBeGreaterThan(1850);
  });

  it('keeps the turning point of a summary that it has to shorten', () => {
    const story = new PlannedStory(chat(100), { budget: 300 });
    const lines = [
      'Bram showed the ledger to Doctor Varga at Dunmow Lock.',
      'Ilse confessed to Bram that her haste had killed Tom Ferrar.',
      'Odo went into the water and did not come up.',
    ].map((text) => ({ text, passage: 0 }));
    story.answer = () => ({ lines, turningPoint: lines[2], facts: [] });
    story.settle();
    const shortened = story.plan.timeline.filter((entry) => entry.kind === 'model' && entry.lines.length < 3);
    expect(shortened).not.toEqual([]);
    for (const { text } of shortened) expect(text).toContain('Odo went into the water');
  });

  it('ends its spans where chapters end, joining tiny ones', () => {
    const story = new PlannedStory(book(8));
    expect(story.shape.map(([, to]) => to)).toEqual([8, 16, 24, 32]);
  });

  it('cuts spans to the size that suits the model, where the window can hold one while it grows', () => {
    function usualSpan(tokens, capacity?) {
      const story = Object.assign(new PlannedStory(chat(300, 10), {}, capacity), { span: { tokens } });
      const sizes = story.plan.jobs.map(({ task }) => tokensOf(task.passages)).sort((a, b) => a - b);
      return sizes[sizes.length >> 1];
    }
    const [roomy, tight] = [8000, 4000].map((tokens) => ({ promptTokens: tokens, storyTokens: tokens - 1000 }));
    for (const [suited, capacity, size] of [
      [2400, undefined, 2400],
      [2400, roomy, 2400],
      [2400, tight, 1500],
      [1100, tight, 1100],
    ]) {
      expect(usualSpan(suited, capacity)).toBeGreaterThanOrEqual(size);
      expect(usualSpan(suited, capacity)).toBeLessThan(size + 350);
    }
  });

  it('writes nothing again when the size of spans changes', () => {
    const story = new PlannedStory(chat(300, 10));
    story.settle();
    const { memory } = story;
    for (const tokens of [2400, 1100]) {
      expect(Object.assign(story, { span: { tokens } }).settle()).toBe(0);
      expect(story.memory).toBe(memory);
    }
  });

  it.each([
    [60, 600],
    [150, 600],
    [1000, 300],
  ])('keeps the timeline of %i messages full when the budget is lowered to %i', (messages, budget) => {
    const story = new PlannedStory(chat(messages, 10), { recall: false });
    story.settle();
    expect(story.set({ budget }).settle()).toBeLessThan(8);
    expect(tokensOf(story.plan.timeline)).toBeGreaterThan(budget * 0.7);
    expect(countTokens(story.memory)).toBeLessThanOrEqual(budget);
  });

  it('merges seldom in play, although a young story’s long summaries free much room when they merge', () => {
    const messages = chat(300, 10);
    const story = new PlannedStory([], { budget: 1000, recall: false, window: 2000 });
    for (let length = 2; length <= messages.length; length += 2) story.show(messages.slice(0, length)).settle();
    const merges = story.calls.filter(({ task }) => task.kind === 'merge');
    expect(merges.length).toBeGreaterThan(3);
    expect(merges.length).toBeLessThanOrEqual(story.calls.length / 4);
  });

  it('costs few calls on a thousand messages, and almost none after a change', () => {
    const messages = chat(1000, 10);
    const story = new PlannedStory(messages, { window: 3000 });
    expect(story.settle()).toBeLessThanOrEqual(150);
    expect(new Set(story.kinds)).toEqual(new Set(['model']));

    expect(story.show(messages.with(4, message(5000, 10, 4))).settle()).toBeLessThanOrEqual(6);
    expect(story.show(messages).settle()).toBe(0);
    expect(story.show(messages.toSpliced(8, 2)).settle()).toBeLessThanOrEqual(7);
    story.show(messages);
    for (const length of [301, 500, 777]) expect(story.fork(length).settle()).toBeLessThanOrEqual(4);
  });

  it.each([1500, 2400])('changes its timeline once for each span of %i, and never shows a draft in play', (tokens) => {
    const messages = chat(400, 10);
    const story = Object.assign(new PlannedStory(messages.slice(0, 2), { window: 4000 }), { span: { tokens } });
    const timelines = new Set();
    const covered = new Set();
    for (let length = 4; length <= messages.length; length += 2) {
      story.show(messages.slice(0, length));
      expect(story.kinds).not.toContain('draft');
      timelines.add(story.compose().memory.stable);
      story.settle();
      timelines.add(story.compose().memory.stable);
      covered.add(story.plan.covered);
    }
    expect(covered.size).toBeGreaterThan(40_000 / tokens);
    expect(timelines.size).toBeLessThanOrEqual(covered.size);
  });

  it('recalls an old passage for the latest turn, but none that the site still sends', () => {
    const story = new PlannedStory(chat(600), { window: 2000 });
    expect(tagsIn(story.compose('What happened at dock p123x?').memory.text)).toContain('p123x');
    expect(tagsIn(story.compose('What happened at dock p599x?').memory.recalled)).not.toContain('p599x');
  });

  it('covers for the fullest turn, but recalls nothing that a usual turn sends', () => {
    const capacity = { promptTokens: 8000, storyTokens: 4000 };
    const recalls = (story) => tagsIn(story.compose('What happened at dock p540x?').memory.recalled).includes('p540x');
    const story = new PlannedStory(chat(600), {}, { ...capacity, usualTokens: 7000 });
    expect(story.plan.covered).toBeGreaterThan(540);
    expect([recalls(new PlannedStory(chat(600), {}, capacity)), recalls(story)]).toEqual([true, false]);
  });

  it('keeps the draft of a span that the model fails at, merges past it, and tries again with a new model', () => {
    const story = new PlannedStory(chat(600, 10));
    story.answer = ({ from, layer }) => (from === 0 && layer === 1 ? { rejected: 'refusal' } : undefined);
    story.settle();
    expect(story.plan.timeline[0].kind).toBe('model');
    expect(story.calls.filter(({ from, layer }) => from === 0 && layer === 1)).toHaveLength(1);

    story.style = 'another model';
    expect(story.plan.jobs.map(({ from, layer }) => [from, layer])).toEqual([[0, 1]]);
  });
});

it('does not shorten a summary to a sentence whose "her" is then someone else', () => {
  const lines = [
    'Nettie buried Brother Tobiah at Keld.',
    'Afterwards, in the cold and with much grumbling, the warden went up to ring the bell.',
    'Wren gave her the key of Saint Orla, and promised Nettie the skates.',
  ].map((text) => ({ text, passage: 0 }));
  for (let tokens = 12; tokens <= 60; tokens++) {
    for (const turningPoint of [undefined, lines[2]]) {
      const kept = pickAgain(lines, tokens, turningPoint);
      expect(kept.includes(lines[2]) && !kept.includes(lines[1]), `${tokens} tokens`).toBe(false);
    }
  }
});
