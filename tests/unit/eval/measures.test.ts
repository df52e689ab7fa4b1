import { describe, expect, it } from 'vitest';
import { withInterval } from '../../../scripts/eval/answers/intervals';
import { Metric } from '../../../scripts/eval/answers/metric';
import { extractor, keywordSearch, layers, rollingSummary } from '../../../scripts/eval/answers/rivals';
import { verdictsIn } from '../../../scripts/eval/continuity/judge';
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

describe('a judge’s verdict', () => {
  const items = ['Odo is dead.', 'Marit has the key.'].map((memory, id) => ({ id, memory }));
  const reply = (...verdicts) => ['```json', ...verdicts.map((one) => JSON.stringify(one)), '```'].join('\n');

  it('counts only if its quotes are in that item’s own memory', () => {
    const quoting = (id) => ({ id, verdict: 'right', quotes: ['odo is DEAD'] });
    expect(verdictsIn(reply(quoting(0), quoting(1)), items)).toEqual(['right', 'unsupported']);
  });

  it('needs no quote to say that a fact is missing, and is not assumed where none was given', () => {
    expect(verdictsIn(reply({ id: 1, verdict: 'missing' }), items)).toEqual(['unsupported', 'missing']);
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
