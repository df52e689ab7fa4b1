/** Whether catching up costs CPU time in proportion to the story. The model is a stand-in that answers at once. */
import '../locale';
import type { Engine } from '../../lib/engines/engine';
import { addStoryFile } from '../../lib/library/imports';
import { Library } from '../../lib/library/library';
import type { Settings } from '../../lib/memory/settings';
import { storeInMemory } from '../../lib/store/in-memory';
import { keepsFacts } from '../../tests/support/fact-model';
import { summarise } from '../memory/server-run';
import type { Row } from '.';
import { novelMessages } from './novel-messages';

const METHODS = ['auto', 'chapters', 'layers', 'rolling'] as const;

async function cpuSeconds(messages: readonly string[], method: Settings['method']): Promise<number> {
  const reply = keepsFacts();
  const engine: Engine = {
    address: 'mock',
    model: 'mock',
    contextTokens: 8192,
    parallel: 4,
    metered: false,
    complete: async ({ messages }) => ({ text: reply(messages.at(-1)?.content ?? ''), cutOff: false }),
  };
  const overrule = { model: 'server:mock' };
  const library = await Library.start(storeInMemory(), { openModel: async () => engine, tests: false, overrule });
  library.scheduler.pause(true);
  const before = process.cpuUsage();
  const passages = messages.map((text, at) => ({ text, by: at % 2 ? ('model' as const) : ('writer' as const) }));
  const story = await addStoryFile(library, 'story', { title: '', passages }, { method });
  library.watchers.set(process, story);
  await summarise(library, story);
  library.scheduler.stop();
  story.close();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export default async function catchUp({ data }: { data: string }): Promise<Row[]> {
  const messages = novelMessages(data, 10_000);
  // Texts are cached, so each run has its own. The first is for the compiler.
  await cpuSeconds(messages.slice(-500), 'auto');
  const rows: Row[] = [];
  for (const method of METHODS) {
    const first = (count: number) => messages.slice(0, count).map((text) => `${text} So ${method} ${count}.`);
    const small = await cpuSeconds(first(1000), method);
    const large = await cpuSeconds(first(10_000), method);
    rows.push({
      what: `10,000 messages against 1,000, ${method}`,
      figure: `${large.toFixed(1)} s against ${small.toFixed(1)} s: ${(large / small).toFixed()} times`,
      target: '11 times',
    });
  }
  return rows;
}
