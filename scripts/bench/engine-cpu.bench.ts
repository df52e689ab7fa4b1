import type { Engine } from '../../lib/engines/engine';
import { DEFAULT_SETTINGS } from '../../lib/memory/settings';
import { summarize } from '../../lib/summarize/summarize';
import { smollm } from '../../tests/support/smollm';
import { launchBuilt } from './engines/built';
import { NO_NATIVE, timeNative } from './engines/native';
import { plainRequest, readSpans, SUMMARY_TOKENS, timeAll } from './engines/spans';
import { stockWllama } from './engines/stock';
import type { Row } from './index';

const SPANS = 4;

/** Time for a summary on the CPU, on the real SmolLM2 135M. */
export default async function ({ data }: { data: string }): Promise<Row[]> {
  const [spans, model] = [readSpans(data, SPANS), await smollm()];
  const built = await launchBuilt('cpu');
  try {
    const loaded = await built.load(model);
    let calls = 0;
    const engine: Engine = {
      ...loaded,
      complete(request) {
        calls++;
        return loaded.complete(request);
      },
    };
    const ours = await timeAll(spans, 1, (passages) =>
      summarize({ kind: 'span', passages, tokens: SUMMARY_TOKENS }, { engine, settings: DEFAULT_SETTINGS, cast: [] }),
    );
    const plainly = await timeAll(spans.map(plainRequest), 1, loaded.complete);
    const wllama = await stockWllama(built.context, model);
    const stock = await timeAll(spans.map(plainRequest), 1, wllama.complete).finally(wllama.close);
    const native = await timeNative(model, spans.map(plainRequest), 'cpu', built.device.threads);
    const each = (seconds: number) => `${(seconds / SPANS).toFixed(1)} s`;
    return [
      {
        what: `A summary, ${built.device.threads} threads, retries included (${calls} calls for ${SPANS})`,
        figure: each(ours),
      },
      { what: 'Our engine, plain prompt', figure: each(plainly) },
      { what: 'Stock wllama, plain prompt', figure: each(stock) },
      { what: 'Native llama.cpp on as many threads, plain prompt', figure: native ? each(native) : NO_NATIVE },
      { what: 'Ours against stock wllama', figure: (ours / stock).toFixed(2), target: 'at most 0.5' },
    ];
  } finally {
    await built.close();
  }
}
