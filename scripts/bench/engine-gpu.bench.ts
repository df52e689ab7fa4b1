import type { CompletionRequest, Engine } from '../../lib/engines/engine';
import { DEFAULT_SETTINGS } from '../../lib/memory/settings';
import type { Passage } from '../../lib/story/passage';
import { countTokens } from '../../lib/story/tokens';
import { summarize } from '../../lib/summarize/summarize';
import { randomModel } from '../../tests/support/random-model';
import { launchBuilt } from './engines/built';
import { NO_NATIVE, timeNative } from './engines/native';
import { plainRequest, readSpans, SUMMARY_TOKENS, textOf, timeAll } from './engines/spans';
import { stockWebllm, stockWllama } from './engines/stock';
import type { Row } from './index';

const SPANS = 24;
/** The others take one span at a time, so a few tell their rate. */
const STOCK_SPANS = 4;

/** What the summariser first asks of an engine like this one. Its checks would reject what random weights write. */
function firstRequest(engine: Engine, passages: Passage[]): Promise<CompletionRequest> {
  return new Promise((resolve, reject) => {
    const complete = (request: CompletionRequest) => {
      resolve({ ...request, maxTokens: SUMMARY_TOKENS });
      return Promise.reject(new Error('Only the request is wanted.'));
    };
    const options = { engine: { ...engine, complete }, settings: DEFAULT_SETTINGS, cast: [] };
    summarize({ kind: 'span', passages, tokens: SUMMARY_TOKENS }, options).catch(reject);
  });
}

const rate = (spans: Passage[][], seconds: number) => countTokens(textOf(spans.flat())) / seconds;

/** Story tokens a second in catching up on a real GPU. The weights are random, so every reply runs to its limit. */
export default async function ({ data }: { data: string }): Promise<Row[]> {
  const [first = [], ...spans] = readSpans(data, SPANS + 1);
  const few = spans.slice(0, STOCK_SPANS);
  const built = await launchBuilt('gpu');
  const rows: Row[] = [];

  async function stockRate(stock: Awaited<ReturnType<typeof stockWllama>>) {
    await stock.complete(plainRequest(first));
    const seconds = await timeAll(few, 1, async (span) => {
      const wrote = await stock.complete(plainRequest(span));
      if (wrote < SUMMARY_TOKENS - 1) throw new Error(`A reply stopped after ${wrote} tokens, so the lengths differ.`);
    });
    await stock.close();
    return rate(few, seconds);
  }

  try {
    if (!built.device.gpuRuntimes.includes('wllama'))
      return [{ what: 'Catching up on a GPU', figure: 'not run: no GPU' }];
    for (const size of ['0.5B', '1.7B'] as const) {
      const model = await randomModel(size);
      const engine = await built.load(model);
      const requests = await Promise.all(spans.map((span) => firstRequest(engine, span)));
      const read = countTokens(requests.flatMap(({ messages }) => messages.map(({ content }) => content)).join(''));
      if (read < countTokens(textOf(spans.flat()))) throw new Error('The summariser did not send whole spans.');
      await engine.complete(await firstRequest(engine, first));
      const ours = rate(spans, await timeAll(requests, engine.parallel, engine.complete));
      const beside = (name: string, theirs: number, target?: string) =>
        rows.push({
          what: `${size}, ${name}`,
          figure: `${theirs.toFixed(0)}; ours is ${(ours / theirs).toFixed(1)} times that`,
          target,
        });
      rows.push({ what: `${size}, story tokens a second on ${built.device.gpu}`, figure: ours.toFixed(0) });
      beside('stock wllama', await stockRate(await stockWllama(built.context, model)), '3 times');
      const webllm = process.env.STOCK_WEBLLM;
      if (size === '0.5B' && webllm)
        beside('stock WebLLM', await stockRate(await stockWebllm(built.context, webllm)), '3 times');
      const native = await timeNative(model, few.map(plainRequest), 'gpu');
      if (native) beside('native llama.cpp', rate(few, native));
      else rows.push({ what: `${size}, native llama.cpp`, figure: NO_NATIVE });
    }
    return rows;
  } finally {
    await built.close();
  }
}
