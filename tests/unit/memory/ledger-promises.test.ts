import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plan } from '../../../lib/memory/plan';
import { METHODS } from '../../../lib/memory/settings';
import { countTokens } from '../../../lib/story/tokens';
import { keepsFacts } from '../../support/fact-model';
import { event, LedgerStory } from '../../support/ledger-story';
import { BREAK, message, tagsIn } from '../../support/planned-story';

const PEOPLE = ['Anselm', 'Brida', 'Cuthbert'];
const EVENTS = [
  ...PEOPLE.map((name) => `The sextant passed to ${name}`),
  ...['Underby', 'Drossel'].map((town) => `Hesper moved to ${town}`),
  'Corvin was alive',
  'Corvin was dead',
];
const SUBJECTS = ['sextant', 'Hesper', 'Corvin'];

const place = fc.nat(1000);
const step = fc.oneof(
  fc.record({ type: fc.constant('write'), count: fc.integer({ min: 1, max: 30 }) }),
  fc.record({ type: fc.constantFrom('edit', 'delete', 'branch'), at: place }),
  fc.record({ type: fc.constant('cut'), at: place, count: fc.integer({ min: 2, max: 30 }) }),
  fc.record({ type: fc.constant('undo') }),
);
const play = fc.record({
  length: fc.integer({ min: 30, max: 90 }),
  budget: fc.constantFrom(200, 500, 2000),
  steps: fc.array(fc.tuple(step, fc.constantFrom(0, 2, 500, 500)), { minLength: 3, maxLength: 6 }),
});

async function playOut(method, { length, budget, steps }, check, reply = keepsFacts(2)) {
  let id = 0;
  const fresh = (index) => (id++ % 4 ? message(id, 6, index) : event(id, EVENTS[(id * id + length) % 7], index));
  const run = (from, count) => Array.from({ length: count }, (_, n) => ((from + n) % 11 > 9 ? BREAK : fresh(from + n)));
  const story = new LedgerStory(run(0, length), { method, budget, chapterBuffer: 0, verbatimTurns: 0, turnFactor: 5 });
  const history = [];
  story.reply = reply;
  await story.work();
  for (const [{ type, at = 0, count = 1 }, work] of steps) {
    const now = story.visible;
    const index = 1 + (at % (now.length - 1 || 1));
    const next = {
      write: () => [...now, ...run(now.length, count)],
      edit: () => now.toSpliced(index, 1, fresh(index)),
      delete: () => now.toSpliced(index, 1),
      cut: () => now.toSpliced(index, count),
      branch: () => now.slice(0, index + 1),
      undo: () => history.pop() ?? now,
    }[type]();
    if (type !== 'undo') history.push(now);
    check(story.show(next));
    expect((await story.work(work)).length).toBeLessThan(500);
    check(story);
  }
  return story;
}

function neverStale(story) {
  const { memory } = story.compose();
  const present = new Set(story.visible.flatMap(({ text }) => tagsIn(text)));
  expect(tagsIn([memory.text, ...story.facts].join('\n')).filter((tag) => !present.has(tag))).toEqual([]);
  expect(countTokens(memory.text)).toBeLessThanOrEqual(story.plan.budget);
}

const holds = (...parts) =>
  fc.assert(fc.asyncProperty(...parts), { endOnFailure: true, seed: 20270102, numRuns: +(process.env.RUNS ?? 6) });

describe.each(METHODS)('facts under %s, through random edits, undos and branches', (method) => {
  it('are never stale, never lose the latest state, keep no older one once folded, and cost nothing twice', () =>
    holds(play, async (game) => {
      const story = await playOut(method, game, (story) => {
        neverStale(story);
        const { lines, replaced } = story.plan.ledger;
        const read = [...lines, ...replaced]
          .filter(({ facts }) => facts.length === 1)
          .sort((a, b) => a.order - b.order);
        for (const subject of SUBJECTS) {
          const live = lines.filter((line) => line.subject === subject && /is |lives in/.test(line.statement));
          const latest = read.findLast((line) => line.subject === subject && /is |lives in/.test(line.statement));
          expect(live.at(-1)?.facts.at(-1)).toBe(latest?.id);
          if (live.every(({ folded }) => folded)) expect(live.length).toBeLessThanOrEqual(1);
        }
      });

      await story.work();
      const before = { passages: story.visible, memory: story.compose().memory.stable };
      const at = 1 + (game.length % before.passages.length);
      await story.show(before.passages.toSpliced(at, 1, event(9999, EVENTS[0]))).work();
      expect(await story.show(before.passages).work()).toEqual([]);
      expect(story.compose().memory.stable).toBe(before.memory);
      expect(plan(story.input).ledger.lines.map(({ text }) => text)).toEqual(story.facts);
      const keys = story.calls.map(({ key }) => key);
      expect(new Set(keys).size).toBe(keys.length);
    }));
});

it('cannot be corrupted by any fold or digest reply', () => {
  const number = fc.integer({ min: -1, max: 30 });
  const words = fc.constantFrom('Marcus: is king', 'Corvin: owes 77 crowns', 'Mara: sold the lantern', '', 'BY', '::');
  const line = fc.oneof(
    fc.tuple(number, number, number).map(([a, b, c]) => `DROP ${a} ${b} BY ${c}`),
    fc.tuple(number, number).map(([a, b]) => `DROP ${a} ${b}`),
    fc.tuple(number, number, words).map(([a, b, text]) => `JOIN ${a} ${b}: ${text}`),
    words,
    fc.string(),
  );
  const replies = fc.array(fc.array(line, { maxLength: 25 }), { minLength: 1, maxLength: 4 });
  return holds(play, replies, async (game, garbage) => {
    let turn = 0;
    const reply = (prompt) =>
      prompt.startsWith('<facts>') ? garbage[turn++ % garbage.length].join('\n') : keepsFacts(2)(prompt);
    const check = (story) => {
      neverStale(story);
      expect(story.memory + story.facts.join()).not.toMatch(/Marcus|77 crowns/);
      // Every fact is in a line that is true now, or in the history of one.
      const { lines, replaced } = story.plan.ledger;
      const within = (line) => [line, ...line.replaces.flatMap(within)];
      expect(new Set(lines.flatMap(within))).toEqual(new Set([...lines, ...replaced]));
    };
    await playOut('auto', game, check, reply);
  });
});
