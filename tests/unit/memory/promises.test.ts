import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plan } from '../../../lib/memory/plan';
import { METHODS } from '../../../lib/memory/settings';
import { countTokens } from '../../../lib/story/tokens';
import { BREAK, message, PlannedStory, tagsIn } from '../../support/planned-story';

const place = fc.nat(1000);
const step = fc.oneof(
  fc.record({ type: fc.constant('write'), count: fc.integer({ min: 1, max: 12 }) }),
  fc.record({ type: fc.constantFrom('edit', 'insert', 'delete', 'fork'), at: place }),
  fc.record({ type: fc.constant('cut'), at: place, count: fc.integer({ min: 2, max: 30 }) }),
  fc.record({ type: fc.constantFrom('swipe', 'undo', 'break') }),
);
const play = fc.record({
  length: fc.integer({ min: 4, max: 160 }),
  budget: fc.constantFrom(120, 400, 900, 2000),
  site: fc.constantFrom(undefined, 1500, 4000, 9000),
  recall: fc.boolean(),
  steps: fc.array(fc.tuple(step, fc.constantFrom(0, 2, 5000)), { minLength: 3, maxLength: 10 }),
});

/** Plays the steps, letting the model do none, some or all of its work after each, and checks after each. */
function playOut(method, { length, budget, site, recall, steps }, check, { model = true } = {}) {
  let nextId = 0;
  const fresh = (index) => message(nextId++, 2 + ((nextId * 5) % 11), index);
  const opening = Array.from({ length }, (_, index) => (index % 13 === 12 ? BREAK : fresh(index)));
  const capacity = site && { promptTokens: site + 500, storyTokens: site, placesAtDepth: true, omits: true };
  const small = { chapterBuffer: 1, keepDetailed: 1, groupSize: 3, verbatimTurns: 4, snippetsPerLayer: 3 };
  let story = new PlannedStory(opening, { method, budget, recall, ...small }, capacity);
  const history = [];
  if (model) story.settle();

  for (const [{ type, at = 0, count = 1 }, work] of steps) {
    const now = story.visible;
    // The first passage stays, since text missing from the start may rightly be remembered as trimmed.
    const index = 1 + (at % (now.length - 1 || 1));
    if (type === 'fork') story = story.fork(index + 1);
    const next = {
      write: () => [...now, ...Array.from({ length: count }, (_, n) => fresh(now.length + n))],
      edit: () => now.toSpliced(index, 1, fresh(index)),
      insert: () => now.toSpliced(index, 0, fresh(index)),
      delete: () => now.toSpliced(index, 1),
      cut: () => now.toSpliced(index, count),
      swipe: () => (now.length > 1 ? now.with(-1, fresh(now.length - 1)) : now),
      break: () => [...now, BREAK],
      fork: () => story.visible,
      undo: () => history.pop() ?? now,
    }[type]();
    if (type !== 'undo') history.push(now);
    check(story.show(next));
    if (model) story.settle(work);
    check(story);
  }
  return story;
}

const holds = (property) =>
  fc.assert(fc.property(play, property), { seed: 20270102, numRuns: Number(process.env.RUNS ?? 25) });

describe.each(METHODS)('%s, through random edits, undos, swipes and forks', (method) => {
  it('leaves no gap, is never stale and keeps to the budget', () =>
    holds((game) => {
      playOut(method, game, (story) => {
        const { timeline, windowStart, budget } = story.plan;
        expect(timeline.map(({ from }) => from)).toEqual([0, ...timeline.map(({ to }) => to)].slice(0, -1));
        expect(timeline.at(-1)?.to ?? 0).toBeGreaterThanOrEqual(windowStart);
        for (const { from, to, text } of timeline) {
          if (story.followed.passages.slice(from, to).some((passage) => passage !== BREAK)) expect(text).not.toBe('');
        }

        const { memory } = story.compose();
        const present = new Set(story.visible.flatMap(({ text }) => tagsIn(text)));
        expect(tagsIn(memory.text).filter((tag) => !present.has(tag))).toEqual([]);
        expect(budget).toBeLessThanOrEqual(game.budget);
        expect(countTokens(memory.text)).toBeLessThanOrEqual(budget);
      });
    }));

  it('never summarises twice, and an undo costs nothing', () =>
    holds((game) => {
      const story = playOut(method, game, () => {});
      story.settle();
      const before = { passages: story.visible, timeline: story.compose().memory.stable };
      story.show(before.passages.toSpliced(1 + (game.length % before.passages.length), 1, message(9999, 6))).settle();

      expect(story.show(before.passages).settle()).toBe(0);
      expect(story.compose().memory.stable).toBe(before.timeline);
      expect(plan(story.input).timeline.map(({ text }) => text)).toEqual(story.plan.timeline.map(({ text }) => text));
      const keys = story.calls.map(({ key }) => key);
      expect(new Set(keys).size).toBe(keys.length);
    }));

  it("holds only the story's own sentences until a model writes", () =>
    holds((game) => {
      const check = (story) => {
        const source = story.visible.map(({ text }) => text).join('\n');
        for (const { section, text } of story.compose().receipt) {
          const told = text.replace(/^Chapters? [\d-]+: |\[\d+ \w+ ago\] |(Mara|Odo): |…/g, '');
          for (const sentence of told.split(/(?<=\.) |\n/)) {
            expect(source.includes(sentence.trim()), `${section}: ${sentence}`).toBe(true);
          }
        }
      };
      playOut(method, game, check, { model: false });
    }));
});
