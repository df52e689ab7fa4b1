/** How long a turn queues behind our summaries on a mock of a one-at-a-time server. Needs the Chrome build. */
import { setTimeout as pause } from 'node:timers/promises';
import { type Answer, remote } from '../../lib/platform/rpc';
import type { Handlers } from '../../lib/protocol/requests';
import { launch } from '../../tests/support/chromium';
import { enginesOf } from '../../tests/support/engines';
import { LOOPBACK_ONLY, serve } from '../../tests/support/loopback';
import { mockProvider } from '../../tests/support/mock-providers';
import { scriptedSite } from '../../tests/support/pages';
import type { Row } from '.';
import { novelMessages } from './novel-messages';

const SENDS = 10;
const SUMMARY_MS = 20_000;
const TURN = { messages: [{ role: 'user', content: 'Where is Pierre?' }], busyMs: 0 };

async function until(isSo: () => unknown): Promise<void> {
  while (!(await isSo())) await pause(20);
}

export default async function givingWay({ data }: { data: string }): Promise<Row[]> {
  const [extension, site] = await Promise.all([
    launch({ args: [LOOPBACK_ONLY] }),
    serve((_, response) => response.end()),
  ]);
  const helper = await extension.open('manifest.json');
  const library = remote<Handlers>((call) =>
    helper.evaluate((message) => chrome.runtime.sendMessage<unknown, Answer>(message), { to: 'library', ...call }),
  );
  const tab = await scriptedSite(extension, helper, site.origin, 'sillytavern');
  await tab.show(novelMessages(data, 300));
  await tab.turn('Where is Pierre?');
  const story = (await library.tab({ tabId: tab.tabId })).story?.id;

  const rows: Row[] = [];
  for (const [kind, name] of [
    ['koboldcpp', 'KoboldCpp'],
    ['ollama', 'Ollama'],
  ] as const) {
    const server = await mockProvider(kind);
    const { models } = await enginesOf(helper).picker.addServer({ url: server.url });
    const model = models.find(({ paid }) => !paid)?.id ?? '';
    // The test is taken with no story waiting, so that every summary is still to be written.
    await library.takeReadingTest({ model });
    await until(async () => (await library.readingTest({ model })).state === 'tested');
    server.busyMs = SUMMARY_MS;
    let served = server.waits.length;
    await library.changeSettings({ story, set: { model } });

    const waits: number[] = [];
    while (waits.length < SENDS) {
      await until(() => server.waits.length > served);
      // The turn leaves as the page says that it is sending. A real site takes longer to build its prompt.
      const turn = { method: 'POST', body: JSON.stringify(TURN) };
      await Promise.all([tab.send({ type: 'generating', on: true }), fetch(`${server.url}/chat/completions`, turn)]);
      waits.push(server.waits.at(-1)?.ms ?? Number.NaN);
      served = server.waits.length;
      await tab.send({ type: 'generating', on: false });
    }
    const figure = `${Math.max(...waits).toFixed(0)} ms`;
    rows.push({ what: `A turn's wait behind our summary, mock ${name}, worst of ${SENDS}`, figure, target: '200 ms' });
    await library.changeSettings({ story, reset: ['model'] });
    await server.close();
  }
  await Promise.all([extension.close(), site.close()]);
  return rows;
}
