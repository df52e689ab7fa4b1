import { readMetricExamples, readSet } from '../data';
import { UsageError } from '../usage-error';
import type { Metric } from './metric';

/** What the data's own notes say the last 8,000 characters of each story recall, by the set's number of questions. */
const DOCUMENTED = [
  { set: 'fairytale-chains', questions: 2277, recalled: 138 },
  { set: 'fairytaleqa', questions: 1566, recalled: 600 },
  { set: 'locomo', questions: 411, recalled: 72 },
  { set: 'narrativeqa', questions: 229, recalled: 59 },
];

/** Stops the run if our metric is not the documented one. Returns a sentence that says what was checked. */
export function checkMetric(folder: string, metric: Metric): string {
  const examples = readMetricExamples(folder);
  const wrong = examples.find((example) => metric.recalls(example, metric.terms(example.memory)) !== example.recalled);
  if (wrong) throw new UsageError(`The metric disagrees with the example "${wrong.memory}".`);

  const checked = DOCUMENTED.filter(({ set, questions, recalled }) => {
    const results = readSet(folder, set).flatMap(({ text, questions: asked }) => {
      const end = metric.terms(text.replace(/\s+/g, ' ').trim().slice(-8000));
      return asked.map((question) => metric.recalls(question, end));
    });
    // Other stories have other counts.
    if (results.length !== questions) return false;
    const count = results.filter(Boolean).length;
    if (count !== recalled) throw new UsageError(`The metric counts ${count} on ${set}, where ${recalled} is right.`);
    return true;
  });
  return `The metric agrees with ${examples.length} examples and ${checked.length} documented counts.`;
}
