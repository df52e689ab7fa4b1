import { describe, expect, it } from 'vitest';
import { withInterval } from '../../../scripts/eval/intervals';
import { Metric } from '../../../scripts/eval/metric';
import { extractor, keywordSearch, layers, rollingSummary } from '../../../scripts/eval/rivals';
import { newStory, QUESTION } from '../../support/test-story';

const metric = new Metric({ stop: ['the', 'who', 'a', 'had', 'where'], forms: { sank: 'sink' } });

describe('answer recall', () => {
  const recalls = (memory: string) =>
    metric.recalls({ question: 'Who sank the ferry?', answers: ['Odo'] }, metric.terms(memory));

  it('wants a one-word answer beside two words of the question, within twenty terms', () => {
    expect(recalls('Ódo sinks ferries.')).toBe(true);
    expect(recalls('Odo took the ferry.')).toBe(false);
    expect(recalls(`Odo ${'fog '.repeat(17)}sank the ferry`)).toBe(true);
    expect(recalls(`Odo ${'fog '.repeat(18)}sank the ferry`)).toBe(false);
  });
});

describe('plot overlap', () => {
  it('counts a pair no more often than the memory has it, and averages the summaries', () => {
    expect(metric.overlap('Odo sank.', ['Odo sank, Odo sank, Odo.', 'Odo sinks.'])).toBe((1 / 4 + 1) / 2);
  });
});

describe('an interval', () => {
  it('pools the questions, and is as wide as the stories differ', () => {
    expect(
      withInterval([
        { hits: 1, of: 2 },
        { hits: 5, of: 10 },
      ]),
    ).toBe('50.0 ±0.0');
    expect(
      withInterval([
        { hits: 0, of: 10 },
        { hits: 30, of: 30 },
      ]),
    ).toBe('75.0 ±50.0');
  });
});

describe('the rivals', () => {
  it('use most of their budget and no more', async () => {
    const { passages, hidingPlace } = newStory(400);
    const story = passages.join('\n');
    const found = keywordSearch(story, 2000, metric)(`${QUESTION} Odo?`);
    const summaries = [rollingSummary, layers].map((rival) => rival(story, 2000, extractor(metric)));
    expect(found).toContain(hidingPlace);
    for (const memory of [found, ...(await Promise.all(summaries))]) {
      expect(memory.length).toBeGreaterThan(1000);
      expect(memory.length).toBeLessThanOrEqual(2000);
    }
  });
});
