/** The floor: with a quiz question as the next turn, is its answer in the memory? It cannot see that a fact is outdated. */
import type { Engine } from '../../../lib/engines/engine';
import { readMetricWords, readSet, type Sample } from '../data';
import { UsageError } from '../usage-error';
import { CHARACTERS_PER_TOKEN, type Contender, contenders } from './contenders';
import { type Score, withInterval } from './intervals';
import { Metric } from './metric';
import { checkMetric } from './self-check';

const SETS = ['fairytale-chains', 'fairytaleqa', 'locomo', 'narrativeqa'];
const BUDGET = 2000;

interface Options {
  folder: string;
  sets?: string[];
  /** How many stories of each set. */
  most: number;
  engine?: Engine;
  admits(name: string): boolean;
}

export async function reportAnswers({ folder, sets = SETS, most, engine, admits }: Options): Promise<void> {
  const unknown = sets.find((set) => !SETS.includes(set));
  if (unknown) throw new UsageError(`There is no set called "${unknown}".`);
  const metric = new Metric(readMetricWords(folder));
  console.log(checkMetric(folder, metric));
  const samples = sets.map((set) => readSet(folder, set).slice(0, most));

  console.log(
    `\n## Answer recall at 2,000 tokens\n\n| Memory | ${sets.join(' | ')} |\n|---|${'---:|'.repeat(sets.length)}`,
  );
  for (const contender of contenders(metric, engine).filter(({ name }) => admits(name))) {
    const cells: string[] = [];
    for (const set of samples) {
      const scores: Score[] = [];
      for (const sample of set) scores.push(await score(contender, sample, metric));
      cells.push(withInterval(scores));
    }
    console.log(`| ${contender.name} | ${cells.join(' | ')} |`);
  }
}

async function score(contender: Contender, { passages, questions }: Sample, metric: Metric): Promise<Score> {
  const recollect = await contender.build(passages, BUDGET);
  let last = { text: '', terms: [] as string[] };
  let hits = 0;
  for (const asked of questions) {
    const text = (await recollect(asked.question)).slice(0, BUDGET * CHARACTERS_PER_TOKEN);
    if (text !== last.text) last = { text, terms: metric.terms(text) };
    if (metric.recalls(asked, last.terms)) hits++;
  }
  return { hits, of: questions.length };
}
