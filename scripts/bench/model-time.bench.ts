/** How much work Auto gives a model. It counts tokens and does not time them: `timed-play` does that. */
import { tokensOf } from '../../lib/memory/tree';
import { Metric } from '../eval/answers/metric';
import { readMetricWords, readSet } from '../eval/data';
import { remember } from '../eval/erstwhile';
import type { Row } from '.';
import { CountingModel, secondsFor, total } from './counting-model';
import { passagesOf, playAuto, playLayers, playRolling, readPlay } from './play';

/** Tokens a second, of the order measured for wllama on a CPU, and for either engine on a fast GPU. */
const DEVICES = {
  'a CPU': { contextTokens: 4096, speed: { reads: 75, writes: 38 } },
  'a GPU': { contextTokens: 4096, speed: { reads: 1600, writes: 32 } },
  'a GPU shared by four spans': { contextTokens: 3584, speed: { reads: 1600, writes: 32 } },
};
const RIVALS: Record<string, typeof playRolling> = {
  rolling: playRolling,
  'layers of 110 tokens': (turns, engine) => playLayers(turns, engine, 110),
  'layers of 60 tokens': (turns, engine) => playLayers(turns, engine, 60),
};

export default async function modelTime({ data }: { data: string }): Promise<Row[]> {
  return [...(await reading(data)), ...(await playing(data))];
}

async function reading(data: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const set of ['crd3', 'locomo', 'fairytale-chains', 'narrativeqa']) {
    const model = new CountingModel();
    const stories = readSet(data, set).slice(0, 5).map(passagesOf);
    for (const passages of stories) await remember(passages, { recallByMeaning: false }, model);
    const figure = (total(model.calls, 'read') / tokensOf(stories.flat())).toFixed(2);
    rows.push({ what: `Text read per story token, ${set}`, figure, target: 'at most 2.0' });
  }
  return rows;
}

async function playing(data: string): Promise<Row[]> {
  const { turns, questions } = readPlay(data);
  const metric = new Metric(readMetricWords(data));
  function work({ calls }: CountingModel, memoryFor: (query: string) => string): string {
    const found = questions.filter((each) => metric.recalls(each, metric.terms(memoryFor(each.question))));
    const recall = ((100 * found.length) / questions.length).toFixed(0);
    return `${calls.length} calls, ${total(calls, 'read')} read, ${total(calls, 'written')} written, recall ${recall}%`;
  }

  const rows: Row[] = [{ what: 'Played', figure: `${turns.length} turns, ${tokensOf(turns.flat())} tokens` }];
  const rivals = new Map<string, CountingModel>();
  for (const [name, play] of Object.entries(RIVALS)) {
    const model = new CountingModel();
    const memory = await play(turns, model);
    rivals.set(name, model);
    rows.push({ what: `Rival ${name}`, figure: work(model, () => memory), target: "recall at most Auto's" });
  }
  for (const [device, traits] of Object.entries(DEVICES)) {
    const model = new CountingModel(traits);
    const { memoryFor, changes, spans } = await playAuto(turns, model);
    rows.push(
      { what: `Auto on ${device}`, figure: work(model, memoryFor) },
      {
        what: '… timeline changes per span that left the window',
        figure: `${changes} / ${spans}`,
        target: 'at most 1',
      },
    );
    for (const [name, rival] of rivals) {
      const share = secondsFor(model.calls, traits.speed) / secondsFor(rival.calls, traits.speed);
      rows.push({ what: `… its time over ${name}`, figure: share.toFixed(2), target: 'at most 0.5' });
    }
  }
  return rows;
}
