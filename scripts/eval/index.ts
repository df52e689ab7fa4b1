import '../locale';
import { parseArgs } from 'node:util';
import type { Engine } from '../../lib/engines/engine';
import { serverEngine } from '../../lib/engines/server';
import { CodedError } from '../../lib/errors';
import { reportAnswers } from './answers';
import { reportContinuity } from './continuity';
import { readContinuity } from './continuity/data';
import { recordedEngine } from './recorded-engine';
import { UsageError } from './usage-error';

const MEASURES = ['continuity', 'answers'];
const USAGE = `Usage: npm run -s eval -- DATA [--measure ${MEASURES.join('|')}] [--set NAME]... [--only TEXT] [--stories N] [--server URL [--model NAME]] [--replies FOLDER] [--judge-server URL [--judge-model NAME]] [--verdicts FOLDER]`;

function readArguments() {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      measure: { ...text, default: 'continuity' },
      set: { ...text, multiple: true },
      only: { ...text, default: '' },
      stories: text,
      server: text,
      model: text,
      replies: text,
      'judge-server': text,
      'judge-model': text,
      verdicts: { ...text, default: 'test-results/verdicts' },
    },
  });
  const [folder] = positionals;
  if (!folder || positionals.length > 1 || !MEASURES.includes(values.measure)) throw new UsageError(USAGE);
  if (values.stories && !/^[1-9]\d*$/.test(values.stories))
    throw new UsageError('--stories must be a whole number above 0.');
  return { ...values, folder };
}

const connect = async (url?: string, model?: string) => (url ? serverEngine({ url, model }) : undefined);

async function main(): Promise<void> {
  const { folder, measure, set: sets, only, stories: most, server, model, replies, ...judge } = readArguments();
  const live = await connect(server, model);
  const recording = replies ? recordedEngine(replies, live) : undefined;
  const engine: Engine | undefined = recording ?? live;
  const admits = (name: string) => name.toLowerCase().includes(only.toLowerCase());
  console.log(engine ? `The model is ${engine.model}.` : 'There is no model.');

  let verdicts = 0;
  if (measure === 'answers') await reportAnswers({ folder, sets, most: Number(most ?? Infinity), engine, admits });
  else {
    const { instructions, stories: all } = readContinuity(folder);
    const stories = all.filter(({ name }) => sets?.includes(name) ?? true);
    if (stories.length === 0) throw new UsageError(`There is no story called "${sets?.[0]}".`);
    const judging = recordedEngine(judge.verdicts, await connect(judge['judge-server'], judge['judge-model']));
    await reportContinuity({ instructions, stories, engine, judging, admits });
    verdicts = judging.pending;
  }

  const missing = [
    recording?.pending && `${recording.pending} prompts in ${replies}`,
    verdicts && `${verdicts} sheets in ${judge.verdicts}`,
  ].filter(Boolean);
  if (missing.length > 0)
    throw new UsageError(`${missing.join(' and ')} have no reply yet, so these figures do not count.`);
}

try {
  await main();
  process.exit(0);
} catch (error) {
  const isExpected =
    error instanceof UsageError || error instanceof CodedError || /^ERR_PARSE_ARGS/.test(Object(error).code);
  console.error(isExpected ? Object(error).message : error);
  process.exit(2);
}
