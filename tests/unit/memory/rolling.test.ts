import { describe, expect, it } from 'vitest';
import { joinLines } from '../../../lib/summarize/task';
import { chat, PlannedStory, tagsIn } from '../../support/planned-story';

function rolled(messages, settings) {
  const story = new PlannedStory(chat(messages), { method: 'rolling', window: 1500, ...settings });
  story.answer = ({ to }) => ({ lines: [{ text: `Told up to ${to}.`, passage: 0 }] });
  story.settle();
  return story;
}

const summaryOf = (story) => story.plan.timeline[0].text;

describe('Rolling', () => {
  it('starts only when the story outgrows the window', () => {
    const story = rolled(60, { window: 10_000 });
    expect([story.calls.length, story.memory]).toEqual([0, '']);
  });

  it('keeps one summary, each step reading the one before and at most a buffer of new text', () => {
    const story = rolled(120);
    expect(story.kinds).toEqual(['model']);
    story.calls.slice(1).forEach(({ task, from }, index) => {
      expect(from).toBe(0);
      expect(joinLines(task.previous)).toBe(`Told up to ${story.calls[index].to}.`);
      expect(task.passages.reduce((sum, { tokens }) => sum + tokens, 0)).toBeLessThanOrEqual(1024);
    });
  });

  it('drafts a story of hundreds of spans from end to end, each sentence with its own passage', () => {
    const story = new PlannedStory(chat(1200), { method: 'rolling', rollingBuffer: 300 });
    const [{ children, lines }] = story.plan.timeline;
    expect(children.length).toBeGreaterThan(200);
    expect(lines.map(({ text }) => tagsIn(text))).toEqual(lines.map(({ passage }) => [`p${passage}x`]));
    expect(new Set(lines.map(({ passage }) => Math.floor(passage / 400))).size).toBe(3);
  });

  it('steps back with no call when turns are deleted', () => {
    const earlier = summaryOf(rolled(80));
    const story = rolled(120);
    expect(story.show(chat(80)).settle()).toBe(0);
    expect(summaryOf(story)).toBe(earlier);
  });

  it('restores the previous summary, step by step', () => {
    const story = rolled(120);
    const steps = story.calls.map(({ to }) => `Told up to ${to}.`);
    const now = steps.indexOf(summaryOf(story));
    expect(summaryOf(story.act({ type: 'restore-previous' }))).toBe(steps[now - 1]);
    expect(summaryOf(story.act({ type: 'restore-previous' }))).toBe(steps[now - 2]);
  });

  it("goes on from the writer's edit, or from an imported summary", () => {
    const story = rolled(120);
    story.act({ type: 'edit', node: story.plan.timeline[0], text: 'Odo is a spy.' });
    expect(summaryOf(story)).toBe('Odo is a spy.');
    expect(joinLines(story.show(chat(160)).plan.jobs[0].task.previous)).toBe('Odo is a spy.');

    const imported = new PlannedStory(chat(120), { method: 'rolling' }).act({
      type: 'import-summary',
      text: 'They met.',
      to: 70,
    });
    expect(imported.plan.jobs[0].task).toMatchObject({ offset: 70, previous: [{ text: 'They met.' }] });
  });

  it('covers what arrives with a draft while paused', () => {
    const story = rolled(120).set({ rollingPaused: true }).show(chat(200));
    expect(story.settle()).toBe(0);
    expect(story.kinds).toEqual(['model', 'draft']);
    expect(story.plan.covered).toBeGreaterThanOrEqual(story.plan.windowStart);
  });

  it('is one draft of the same length with no model', () => {
    const { timeline } = new PlannedStory(chat(200), { method: 'rolling' }).plan;
    expect(timeline).toMatchObject([{ from: 0, to: 200, kind: 'draft' }]);
    expect(timeline[0].tokens).toBeLessThanOrEqual(200);
  });
});
