import { parseArgs } from 'node:util';
import { type Engine, EngineError } from '../../lib/engines/engine';
import { serverEngine } from '../../lib/engines/server';
import { InputError } from '../../lib/errors';
import { contenders } from './contenders';
import { readMetricWords, readSet } from './data';
import { type Score, withInterval } from './intervals';
import { Metric } from './metric';
import { recordedEngine } from './recorded-engine';
import { sampleSentences } from './samples';
import { checkMetric } from './self-check';
import { TRIALS } from './trials';

const USAGE = `Usage: npm run -s eval -- DATA [--trial ${Object.keys(TRIALS).join('|')}]... [--set NAME]... [--only TEXT] [--stories N] [--server URL [--model NAME] [--record PREFIX] | --replay PREFIX]`;
const SAMPLED_STORIES = 3;

function readArguments() {
  const text = { type: 'string' } as const;
  const list = { type: 'string', multiple: true } as const;
  const options = {
    trial: list,
    set: list,
    only: text,
    stories: text,
    server: text,
    model: text,
    record: text,
    replay: text,
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [folder] = positionals;
  if (!folder || positionals.length > 1) throw new InputError(USAGE);
  if (values.record && !values.server) throw new InputError('--record needs --server.');
  if (values.replay && values.server) throw new InputError('--replay takes the place of --server.');
  if (values.stories && !/^[1-9]\d*$/.test(values.stories))
    throw new InputError('--stories must be a whole number above 0.');
  const trials = (values.trial ?? Object.keys(TRIALS)).map((name) => {
    const trial = TRIALS[name];
    if (!trial) throw new InputError(`There is no trial called "${name}".`);
    return { ...trial, sets: trial.sets.filter((set) => values.set?.includes(set) ?? true) };
  });
  const unknown = values.set?.find((set) => !trials.some(({ sets }) => sets.includes(set)));
  if (unknown) throw new InputError(`No chosen trial uses a set called "${unknown}".`);
  return { ...values, folder, trials: trials.filter(({ sets }) => sets.length > 0) };
}

async function main(): Promise<void> {
  const { folder, trials, only = '', stories, server, model, record, replay } = readArguments();
  const metric = new Metric(readMetricWords(folder));
  console.log(checkMetric(folder, metric));

  const live = server ? await serverEngine({ url: server, model }) : undefined;
  const prefix = record ?? replay;
  const recording = prefix ? recordedEngine(prefix, { live }) : undefined;
  const engine: Engine | undefined = recording ?? live;
  console.log(engine ? `Summaries are by ${engine.model}.` : 'No model: every summary is picked from the story.');
  const samplesOf = (set: string) => readSet(folder, set).slice(0, Number(stories ?? Infinity));

  try {
    for (const { title, sets, admits, score } of trials) {
      const samples = sets.map(samplesOf);
      console.log(`\n## ${title}\n\n| Memory | ${sets.join(' | ')} |\n|---|${'---:|'.repeat(sets.length)}`);
      for (const contender of contenders(metric, engine)) {
        if (admits?.(contender) === false || !contender.name.toLowerCase().includes(only.toLowerCase())) continue;
        const cells: string[] = [];
        for (const set of samples) {
          const scores: Score[] = [];
          for (const sample of set) scores.push(await score(contender, sample, { metric, samplesOf }));
          cells.push(withInterval(scores));
        }
        console.log(`| ${contender.name} | ${cells.join(' | ')} |`);
      }
    }
    console.log('\n## Sentences beside their source\n');
    for (const set of new Set(trials.flatMap(({ sets }) => sets))) {
      for (const sample of samplesOf(set).slice(0, SAMPLED_STORIES))
        console.log(await sampleSentences(sample, metric, engine));
    }
  } finally {
    recording?.save();
  }
  if (recording?.pending) {
    throw new InputError(
      `${recording.pending} prompts had no recorded reply, so these figures do not count. They are in ${prefix}.prompts.json.`,
    );
  }
}

main().catch((error) => {
  const isExpected = error instanceof InputError || error instanceof EngineError || /^ERR_PARSE_ARGS/.test(error.code);
  console.error(isExpected ? error.message : error);
  process.exitCode = 2;
});
