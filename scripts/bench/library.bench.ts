import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Answer } from '../../lib/platform/rpc';
import type { Requests } from '../../lib/protocol/requests';
import { readStory } from '../../lib/story/files';
import { launch } from '../../tests/support/chromium';
import type { Row } from './index';

const RUNS = 3;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** The built extension, on novels, timed from one of its own pages. */
export default async function library({ data }: { data: string }): Promise<Row[]> {
  const novel = (name: string) => readFileSync(join(data, 'novels/stories', `${name}.txt`), 'utf8');
  const whole = novel('war-and-peace');
  const firstWords = (text: string, words: number) => text.split(/(?<=\s)(?=\S)/, words).join('');
  const stories = [
    { name: 'a tenth of War and Peace', text: firstWords(whole, 56_300) },
    { name: '100,000 words of Dracula', text: firstWords(novel('dracula'), 100_000), target: '500 ms' },
    { name: 'Botchan, in Japanese', text: novel('botchan') },
    { name: 'War and Peace', text: whole, target: '2500 ms' },
  ];

  const browser = await launch();
  try {
    const page = await browser.open('manifest.json');
    const session = await browser.context.newCDPSession(page);
    await session.send('ServiceWorker.enable');
    const sleep = () => session.send('ServiceWorker.stopAllWorkers');
    const rows: Row[] = [];
    let story = '';

    for (const { name, text, target } of stories) {
      const started = performance.now();
      const read = JSON.stringify(readStory('story.txt', Buffer.from(text)));
      // The dashboard reads the file, with the same code.
      const reading = performance.now() - started;
      const url = await page.evaluate((json) => URL.createObjectURL(new Blob([json])), read);
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        await timed(page, 'forget', { story });
        // A new worker, so that no cache or compiled code is left from the last run.
        await sleep();
        await timed(page, 'settings', {});
        const imported = await timed(page, 'importStory', { url });
        story = imported.res.kind === 'story' ? imported.res.story : '';
        times.push(reading + imported.ms + (await timed(page, 'timeline', { story })).ms);
      }
      await timed(page, 'memory', { story });
      rows.push({
        what: `Importing ${name} to whole draft memory, saved`,
        figure: `${median(times).toFixed()} ms`,
        target,
      });
      const heap = `${(await workerHeap(browser.context)).toFixed()} MB`;
      rows.push({
        what: 'The worker’s heap then, with recall ready',
        figure: heap,
        target: text === whole ? '150 MB' : '',
      });
    }

    const row = (what: string, ms: number) =>
      rows.push({ what: `War and Peace: ${what}`, figure: `${ms.toFixed()} ms` });
    const shown = async () => (await timed(page, 'timeline', { story })).ms;
    row('a memory, with recall', (await timed(page, 'memory', { story, query: 'Why did Pierre fight Dolokhov?' })).ms);
    row('search', (await timed(page, 'search', { story, query: 'the old oak' })).ms);
    row('export as Markdown', (await timed(page, 'exportMemory', { story, format: 'markdown' })).ms);
    row('starting a rebuild, with its backup', (await timed(page, 'rebuild', { story, all: true })).ms);
    row('the library, with sizes', (await timed(page, 'library', undefined)).ms);
    // A worker sleeps only after a quiet spell, in which it has saved its drafts.
    await pause(3000);
    await sleep();
    row('its timeline from a worker that slept', await shown());
    for (const method of ['chapters', 'layers', 'rolling', 'auto'] as const) {
      row(
        `switching to ${method}`,
        (await timed(page, 'changeSettings', { story, set: { method } })).ms + (await shown()),
      );
    }
    row('forgetting it', (await timed(page, 'forget', { story })).ms);
    return rows;
  } finally {
    await browser.close();
  }
}

async function timed<Type extends keyof Requests>(page: Page, type: Type, data: Parameters<Requests[Type]>[0]) {
  const { ms, ...answer } = await page.evaluate(
    async (message) => {
      const started = performance.now();
      const reply: Answer = await chrome.runtime.sendMessage(message);
      return { ...reply, ms: performance.now() - started };
    },
    { to: 'library', method: type, args: [data] } as object,
  );
  if ('error' in answer) throw new Error(`${type}: ${answer.error.message}`);
  return { res: answer.value as ReturnType<Requests[Type]>, ms };
}

/** In megabytes, typed arrays included, after collecting garbage. */
async function workerHeap(context: Awaited<ReturnType<typeof launch>>['context']): Promise<number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const worker = (await session?.send('Target.getTargets'))?.targetInfos.find(({ type }) => type === 'service_worker');
  if (!session || !worker) throw new Error('The worker is not running.');
  const { sessionId } = await session.send('Target.attachToTarget', { targetId: worker.targetId });
  const call = (id: number, method: string) =>
    new Promise<{ usedSize: number; backingStorageSize: number }>((resolve) => {
      session.on('Target.receivedMessageFromTarget', ({ message }) => {
        const reply = JSON.parse(message);
        if (reply.id === id) resolve(reply.result);
      });
      void session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
    });
  await call(1, 'HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await call(2, 'Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize) / 2 ** 20;
}
