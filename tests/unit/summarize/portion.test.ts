import fc from 'fast-check';
import { expect, it } from 'vitest';
import { portionFor } from '../../../lib/summarize/portion';
import { sentencesFrom } from '../../support/mock-model';
import { BREAK, message, PlannedStory } from '../../support/planned-story';
import { summarised } from '../../support/scripted-engine';

it.each([
  ['a server, which is not timed', 32_768, undefined, undefined, 1],
  ['a GPU that waits between output tokens', 4096, [1600, 23], 2400, 1],
  ['a GPU that shares its context among four spans', 3584, [2500, 120], 2400, 1],
  ['a weak GPU that is slow to read', 3584, [80, 10], 1500, 0.6],
  ['a weak GPU that is slow to write', 3584, [100, 5], 2400, 1],
  ['a CPU, which spends its time reading', 4096, [12, 7], 1500, 0.6],
  ['a CPU that is quick enough to read all', 4096, [300, 90], 1500, 1],
  ['a model with a small context', 2048, [900, 50], 1200, 1],
])('chooses the span and how much of it is read for %s', (_, contextTokens, rates, span, share) => {
  const engine = { contextTokens, speed: rates && { reads: rates[0], writes: rates[1] } };
  expect([portionFor(engine).span?.tokens, portionFor(engine).share]).toEqual([span, share]);
});

it('cuts uneven turns and chapters into spans that take one call each', async () => {
  const speed = fc.record({ reads: fc.integer({ min: 5, max: 3000 }), writes: fc.integer({ min: 2, max: 150 }) });
  const engines = fc.record({ contextTokens: fc.constantFrom(2048, 2560, 4096), speed });
  const lengths = fc.array(fc.integer({ min: 0, max: 24 }), { minLength: 30, maxLength: 50 });
  await fc.assert(
    fc.asyncProperty(engines, lengths, async (traits, sentences) => {
      const story = new PlannedStory(sentences.map((count, id) => (count ? message(id, count) : BREAK)));
      story.span = portionFor(traits).span;
      expect(story.plan.jobs.length).toBeGreaterThan(0);
      for (const { task } of story.plan.jobs)
        expect((await summarised(task, [sentencesFrom], { traits })).prompts).toHaveLength(1);
    }),
    { seed: 5, numRuns: 25 },
  );
});
