import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readStory } from '../../lib/story/files';
import { mockModel } from '../../tests/support/mock-model';

/** Files to time, in a new folder. The omnibus is fifteen novels as one story: 755,000 words in 15,000 paragraphs. */
export function bigStories(data: string) {
  const folder = mkdtempSync(join(tmpdir(), 'erstwhile-bench-'));
  function write(name: string, text: string): string {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }
  const books = join(data, 'narrativeqa/stories');
  const omnibus = readdirSync(books)
    .sort()
    .map((book) => readFileSync(join(books, book), 'utf8'))
    .join('\n\n');
  const paragraphs = readStory('omnibus.txt', Buffer.from(omnibus)).passages.map(({ text }) => text);
  const messages = paragraphs.map((mes, at) => JSON.stringify({ name: at % 2 ? 'Narrator' : 'Wren', mes }));
  // The data has one Japanese novel, so its sentences are dealt out again and again, each time in a new order.
  const sentences = readFileSync(join(data, 'novels/stories/botchan.txt'), 'utf8').match(/[^。\n]+。/g) ?? [];
  const japanese = Array.from({ length: 8000 }, (_, at) =>
    [at, at + 1, at + Math.floor(at / 100) + 2].map((n) => sentences[n % sentences.length]).join(''),
  );
  return {
    folder,
    write,
    tiny: write('tiny.txt', paragraphs.slice(0, 8).join('\n\n')),
    tenth: write('tenth.txt', omnibus.slice(0, omnibus.length / 10)),
    omnibus: write('omnibus.txt', omnibus),
    chat: write('chat.jsonl', messages.join('\n')),
    japanese: write('japanese.txt', japanese.join('\n')),
  };
}

/** Runs the command line, and gives the milliseconds that it took. */
export async function timeMemory(...args: string[]): Promise<number> {
  const started = performance.now();
  await promisify(execFile)('npm', ['run', '-s', 'memory', '--', ...args], { maxBuffer: Infinity });
  return performance.now() - started;
}

/** The same, with a mock server that answers at once. */
export async function timeWithServer(...args: string[]): Promise<{ ms: number; summaries: number }> {
  const mock = await mockModel();
  try {
    return { ms: await timeMemory(...args, '--server', mock.url), summaries: mock.summaryCalls.length };
  } finally {
    await mock.close();
  }
}
