/** How much work Auto gives a model. It counts tokens and does not time them, so the figures hold for any engine. */
import { readStory } from '../../lib/story/files';
import { type KeyedPassage, keyPassage } from '../../lib/story/passage';
import { readMetricWords, readSet, type Sample } from '../eval/data';
import { remember } from '../eval/erstwhile';
import { Metric } from '../eval/metric';
import type { Row } from '.';
import { CountingModel } from './counting-model';
import { playAuto, playLayers, playRolling } from './play';

const TURNS = 200;
/** How many tokens an engine reads in the time that it takes to write one. */
const ENGINES = { CPU: 7, GPU: 50 };
const RIVALS: Record<string, typeof playRolling> = {
  rolling: playRolling,
  'layers of 60 tokens': (turns, engine) => playLayers(turns, engine, 60),
  'layers of 110 tokens': (turns, engine) => playLayers(turns, engine, 110),
};

export default async function modelTime({ data }: { data: string }): Promise<Row[]> {
  return [...(await reading(data)), ...(await playing(data))];
}

async function reading(data: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const set of ['crd3', 'locomo', 'fairytale-chains', 'narrativeqa']) {
    const model = new CountingModel();
    const stories = readSet(data, set).slice(0, 5).map(passagesOf);
    for (const passages of stories) await remember(passages, {}, model);
    const figure = (model.read / tokensOf(stories.flat())).toFixed(2);
    rows.push({ what: `Text read per story token, ${set}`, figure, target: 'at most 1.2' });
  }
  return rows;
}

async function playing(data: string): Promise<Row[]> {
  const samples = readSet(data, 'fairytale-chains').slice(0, 2);
  const turns = intoTurns(samples.flatMap(passagesOf));
  const metric = new Metric(readMetricWords(data));
  const questions = samples.flatMap((sample) => sample.questions);
  const recallOf = (memoryFor: (query: string) => string) => {
    const found = questions.filter((each) => metric.recalls(each, metric.terms(memoryFor(each.question))));
    return `${((100 * found.length) / questions.length).toFixed(0)}%`;
  };
  const work = ({ calls, read, written }: CountingModel) => `${calls} calls, ${read} read, ${written} written`;

  const ours = new CountingModel();
  const auto = await playAuto(turns, ours);
  const rows: Row[] = [
    { what: `Auto, ${TURNS} turns of ${Math.round(tokensOf(turns.flat()) / TURNS)} tokens`, figure: work(ours) },
    {
      what: 'Timeline changes per span that left the window',
      figure: `${auto.changes} / ${auto.spans}`,
      target: 'at most 1',
    },
    { what: 'Answer recall, Auto', figure: recallOf(auto.memoryFor) },
  ];
  for (const [name, play] of Object.entries(RIVALS)) {
    const theirs = new CountingModel();
    const memory = await play(turns, theirs);
    rows.push({ what: `Rival ${name}`, figure: work(theirs) });
    for (const [engine, cost] of Object.entries(ENGINES)) {
      const time = ({ read, written }: CountingModel) => read + cost * written;
      const what = `Auto's time over ${name}, where writing costs ${cost} times reading (${engine})`;
      rows.push({ what, figure: (time(ours) / time(theirs)).toFixed(2), target: 'at most 0.5' });
    }
    rows.push({ what: `Answer recall, ${name}`, figure: recallOf(() => memory), target: "at most Auto's" });
  }
  return rows;
}

function passagesOf({ name, text }: Sample): KeyedPassage[] {
  return readStory(`${name}.txt`, Buffer.from(text)).passages.map(keyPassage);
}

function tokensOf(passages: readonly KeyedPassage[]): number {
  return passages.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** Prose as a chat: each turn is an equal number of paragraphs, the first by the writer, and there are no chapters. */
function intoTurns(passages: readonly KeyedPassage[]): KeyedPassage[][] {
  const told = passages.filter(({ text }) => /\p{L}/u.test(text));
  const startOf = (turn: number) => Math.round((turn * told.length) / TURNS);
  return Array.from({ length: TURNS }, (_, turn) => {
    const [input = '', ...reply] = told.slice(startOf(turn), startOf(turn + 1)).map(({ text }) => text);
    return [keyPassage({ text: input, by: 'writer' }), keyPassage({ text: reply.join('\n'), by: 'model' })];
  });
}
