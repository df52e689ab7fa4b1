import { randomModel } from '../../tests/support/random-model';
import type { Row } from '.';
import { type Call, CountingModel, secondsFor } from './counting-model';
import { launchBuilt } from './engines/built';
import { timeAll } from './engines/spans';
import { playAuto, playLayers, playRolling, readPlay } from './play';

/** All of them would take hours. */
const TIMED_CALLS = 5;

/**
 * Auto's model time beside its rivals', on the built extension's CPU engine. A stand-in plays the story, and calls from
 * all through it are then made in earnest, on random weights, which write exactly as much as the stand-in did.
 */
export default async function ({ data }: { data: string }): Promise<Row[]> {
  const { turns } = readPlay(data);
  const built = await launchBuilt('cpu');
  try {
    const engine = await built.load(await randomModel('135M'));
    const { speed } = engine;

    async function seconds(play: (model: CountingModel) => Promise<unknown>): Promise<number> {
      const model = new CountingModel(engine);
      await play(model);
      const step = model.calls.length / TIMED_CALLS;
      const sample = model.calls.filter((_, index) => Math.floor((index + step / 2) % step) === 0);
      // A number in front keeps the engine from reusing the prompt before.
      const make = (call: Call) =>
        engine.complete({
          messages: [{ role: 'user', content: `${sample.indexOf(call)} ${call.prompt}` }],
          maxTokens: call.written,
          temperature: 0,
        });
      return ((await timeAll(sample, 1, make)) * secondsFor(model.calls, speed)) / secondsFor(sample, speed);
    }

    const minutes = (time: number) => `${(time / 60).toFixed(1)} min`;
    const auto = await seconds((model) => playAuto(turns, model));
    const rivals = {
      rolling: await seconds((model) => playRolling(turns, model)),
      'layers of 60 tokens': await seconds((model) => playLayers(turns, model, 60)),
    };
    return [
      { what: 'Tokens a second, read and written', figure: `${speed.reads.toFixed(0)}, ${speed.writes.toFixed(0)}` },
      { what: `Auto, ${turns.length} turns`, figure: minutes(auto) },
      ...Object.entries(rivals).map(([name, time]) => ({
        what: `Rival ${name}`,
        figure: `${minutes(time)}; Auto takes ${(auto / time).toFixed(2)} of that`,
        target: 'at most 0.5',
      })),
    ];
  } finally {
    await built.close();
  }
}
