import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { launch, newProfile } from '../support/chromium';
import { enginesOf } from '../support/engines';
import { probeOf } from '../support/extension-probe';
import { startHuggingFace } from '../support/hugging-face';
import { LOOPBACK_ONLY } from '../support/loopback';
import { mockModel } from '../support/mock-model';
import { button, unfold } from '../support/pages';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { smollm } from '../support/smollm';
import { recordTraffic } from '../support/traffic';

const CHAT = [
  'Mara came to the harbour at dawn. She was looking for her brother Tom.',
  'The old ferryman told Mara that Tom had sailed to the island. He lent her a small boat.',
  'Mara rowed to the island in the rain. She found an empty hut on the shore.',
  'Mara opened the door of the hut and saw a letter. The letter said that Tom was in the lighthouse.',
  'Mara climbed the stairs of the lighthouse. She found Tom asleep beside the lamp.',
  'Tom woke up and thanked Mara. They rowed home together that night.',
  'The next morning was bright.',
  'Gulls stood on the roof.',
];
const SETTINGS = {
  method: 'layers',
  turnFactor: 1,
  verbatimTurns: 1,
  snippetTokens: 30,
  temperature: 0,
  recall: false,
  // Given the usual instruction, a model this small goes on with the story, and the checks reject all that it writes.
  spanPrompt: 'Say in one sentence what Mara did.',
};
const SLOW = { timeout: 150_000, interval: 250 };

const profile = newProfile();
const logs = [];
let tavern, hub, server, browser, page, probe, st, story;

async function start() {
  logs.push(recordTraffic());
  browser = await launch({ profile, args: [LOOPBACK_ONLY, ...logs.at(-1).args] });
  page = await browser.open('popup.html');
  probe = probeOf(page);
}

async function openChat(messages?) {
  st = await visitSillyTavern(await browser.context.newPage(), tavern);
  await st.open('Harbour', messages);
  await expect.poll(() => probe.passages(tavern.url)).toContain(CHAT[0]);
  story = (await probe.tab(tavern.url)).story.id;
}

const timeline = async () => (await probe.ask('timeline', { story })).nodes;

beforeAll(async () => {
  const model = await smollm();
  [tavern, hub, server] = await Promise.all([
    startSillyTavern(),
    startHuggingFace({ 'tests/smol/SmolLM2.gguf': model }),
    mockModel(),
    start(),
  ]);
});
afterAll(() => Promise.all([browser, tavern, hub, server].map((part) => part?.close())));

it('downloads a real model through the welcome page, and keeps it out of memory when it fails the reading test', {
  timeout: 240_000,
}, async () => {
  await probe.ask('changeSettings', { set: SETTINGS });
  const welcome = await vi.waitUntil(
    () => browser.context.pages().find((tab) => tab.url().endsWith('/welcome.html')),
    SLOW,
  );
  await welcome.bringToFront();
  await unfold(welcome, 'From Hugging Face');
  await welcome.getByLabel('Model name or link').fill(`${hub.url}/tests/smol`);
  await button(welcome, 'Find').click();
  await button(welcome, 'Download 145 MB').click();
  await welcome.getByText('145 MB on disk').waitFor(SLOW);
  await welcome.close();

  await openChat(CHAT);
  const popup = await browser.open(`popup.html?tab=${await probe.tabId(tavern.url)}`);
  await expect
    .poll(() => popup.getByRole('status').first().innerText(), SLOW)
    .toMatch(/SmolLM2 failed the reading test/);
  await st.page.bringToFront();
  const lines = (await timeline()).flatMap((node) => node.lines);
  const prompt = await st.send('What now?');
  expect(lines.length).toBeGreaterThan(2);
  for (const { text } of lines) {
    expect(prompt).toContain(text);
    expect(CHAT.join(' ')).toContain(text.replace(/^(User|Seraphina): /, ''));
  }

  // Paused, so that whatever it writes is written after the restart.
  await probe.ask('pause', { paused: true });
  await popup.bringToFront();
  await button(popup, 'Use It Anyway').click();
  const { model } = (await probe.ask('story', { story })).settings;
  await expect.poll(async () => (await probe.ask('readingTest', { model })).usedAnyway).toBe(true);
  expect((await timeline()).filter((node) => node.model)).toEqual([]);
});

it('after Use It Anyway, a restart and with the hub gone, sends that model’s summaries', {
  timeout: 240_000,
}, async () => {
  await Promise.all([hub.close(), browser.close()]);
  await start();
  await openChat();
  await probe.ask('pause', { paused: false });
  const written = await vi.waitUntil(async () => (await timeline()).find((node) => node.model), SLOW);
  await probe.ask('pause', { paused: true });
  expect(written.model).toContain('SmolLM2');
  expect(await st.send('And then?')).toContain(written.text);
  expect((await enginesOf(page).picker.view()).status.running).toMatchObject({ runtime: 'wllama', on: 'cpu' });
  const { spans } = await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('erstwhile'));
    return done(database.transaction('preferences').objectStore('preferences').get('all'));
  });
  expect(Object.values(spans)).toEqual([{ tokens: expect.toBeOneOf([1500, 2400]), most: expect.any(Number) }]);
});

it('has made no request in all that but for the download, and to the writer’s own server', async () => {
  const { models } = await enginesOf(page).picker.addServer({ url: server.url });
  await probe.ask('changeSettings', { set: { model: models[0].id } });
  await probe.ask('pause', { paused: false });
  await expect.poll(() => server.summaryCalls.length).toBeGreaterThan(0);
  await browser.close();

  const requests = logs.flatMap((log) => log.read());
  const ours = requests.filter(({ by }) => by !== new URL(tavern.url).origin);
  expect(new Set(ours.map(({ method, url }) => `${method} ${url}`))).toEqual(
    new Set([
      `GET ${hub.url}/api/models/tests/smol/tree/main?recursive=true`,
      `GET ${hub.url}/tests/smol/resolve/main/SmolLM2.gguf`,
      `GET ${server.url}/models`,
      `POST ${server.url}/chat/completions`,
    ]),
  );
  // Our scripts in the page would count as the page.
  expect(requests.filter((request) => !ours.includes(request) && !request.url.startsWith(tavern.url))).toEqual([]);
});
