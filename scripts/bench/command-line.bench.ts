import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { bigStories, timeMemory, timeWithServer } from './big-stories';
import type { Row } from './index';

/** Whole runs of `npm run -s memory`, from typing to exit. */
export default async function commandLine({ data }: { data: string }): Promise<Row[]> {
  const { folder, tiny, tenth, omnibus, japanese } = bigStories(data);
  const store = ['--store', join(folder, 'store.json')];
  const queries = Array.from({ length: 200 }, (_, n) => ['--query', `What did Anne say of the letter on day ${n}?`]);
  const rows: Row[] = [];
  const row = (what: string, ms: number) => rows.push({ what, figure: `${(ms / 1000).toFixed(1)} s` });
  try {
    await timeMemory(tiny);
    row('Eight paragraphs', await timeMemory(tiny));
    row('A tenth of the omnibus', await timeMemory(tenth));
    row('8,000 paragraphs of Japanese', await timeMemory(japanese));
    for (const method of ['auto', 'chapters', 'layers', 'rolling']) {
      row(`The omnibus, ${method}`, await timeMemory(omnibus, '--set', `method=${method}`));
    }
    const byKeyword = ['--set', 'recallByMeaning=false'];
    row('The omnibus, 200 queries by keyword', await timeMemory(omnibus, ...byKeyword, ...queries.flat()));
    row('A tenth, 200 queries by meaning too', await timeMemory(tenth, ...queries.flat()));
    const small = await timeWithServer(tenth);
    row(`A tenth, ${small.summaries} summaries from a mock server`, small.ms);
    const large = await timeWithServer(omnibus, ...store);
    row(`The omnibus, ${large.summaries} summaries from a mock server, with a store`, large.ms);
    row('The omnibus again from that store', await timeMemory(omnibus, ...store));
    return rows;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
