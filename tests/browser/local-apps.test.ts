import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { countTokens } from '../../lib/story/tokens';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { llamaDriver, startLlamaUi } from '../support/llama-ui';
import { expectNoGap, liteDriver, mikupadDriver, requestMadeBy, serveStandIn } from '../support/local-apps';
import { LOOPBACK_ONLY } from '../support/loopback';
import { behavesLikeASite } from '../support/site-suite';
import { storyModel } from '../support/story-model';
import { FACT, newStory, QUESTION } from '../support/test-story';

let browser, probe, ours, model;
const servers = [];

beforeAll(async () => {
  browser = await launch({ args: [LOOPBACK_ONLY] });
  browser.context.setDefaultTimeout(20_000);
  ours = await browser.open('popup.html');
  probe = probeOf(ours);
  model = await storyModel();
});
afterAll(() => Promise.all([browser, model, ...servers].map((part) => part?.close())));

async function visit(starting) {
  const server = await starting;
  servers.push(server);
  const page = await browser.context.newPage();
  await page.goto(server.url);
  return { page, server };
}

const running = (page, site) =>
  vi.waitFor(async () => expect((await probe.tab(page.url())).site?.id).toBe(site), 20_000);

/** With the popup's own button. */
async function allow(page) {
  const popup = await browser.open(`popup.html?tab=${await probe.tabId(page.url())}`);
  await popup.getByRole('button', { name: /^Allow/ }).click();
  await running(page, 'chat-page');
  await popup.close();
}

it('loads under 5 kB into any local page, and under 60 kB into a writing site', () => {
  const size = (file) => statSync(`.output/chrome-mv3/${file}`).size;
  const scripts = readdirSync('.output/chrome-mv3').filter((file) => file.startsWith('page-'));
  expect(scripts).toContain('page-sillytavern.js');
  expect(size('probe.js')).toBeLessThan(5000);
  expect(Math.max(...scripts.map(size)) + size('bridge.js') + size('probe.js')).toBeLessThan(60_000);
});

describe('KoboldAI Lite', () => {
  let page, site;
  beforeAll(async () => {
    ({ page } = await visit(serveStandIn('kobold-lite', model)));
    site = liteDriver(page, model);
  });
  afterAll(() => page.close());

  it.each([
    ['story', 1, (text) => `${text}\n`],
    ['adventure', 2, (text, i) => (i % 2 ? text : `\n\n> ${text}\n\n`)],
    ['chat', 3, (text, i) => `\n${i % 2 ? 'Kobold' : 'User'}: ${text}`],
    ['instruct', 4, (text, i) => (i % 2 ? text : `\n{{[INPUT]}}\n${text}\n{{[OUTPUT]}}\n`)],
  ])('in %s mode leaves no gap, and takes as much as it adds', async (_, opmode, written) => {
    const story = newStory(300);
    await page.evaluate(
      ([opmode, save]) => {
        Object.assign(localsettings, { opmode });
        window.separateMemory = opmode % 2 === 0;
        setEntries(save);
      },
      [opmode, story.passages.map(written)],
    );
    await expect.poll(async () => (await probe.passages(page.url()))[1]).toContain(story.passages[1]);
    const prompt = await site.send(QUESTION);
    await page.evaluate(() => Object.assign(localsettings, { opmode: 1 }));

    expect(prompt).toMatch(/^The ferryman is called Odo\.\n\[The story so far]/);
    expect(prompt).toContain(story.hidingPlace);
    expect(prompt).toContain("[Author's note: Keep it salty.]");
    expect(countTokens(prompt)).toBeLessThanOrEqual(countTokens(await page.evaluate(() => built)));
    await expectNoGap(probe, page.url(), story.passages, prompt.replace(/\[Author.*?]/, ''));
  });

  it('offers its server for the summaries', async () => {
    const notices = async () => (await probe.tab(page.url())).story.notices;
    await expect.poll(notices).toContainEqual({ code: 'local-server', url: model.url });
  });

  it('is known on its public address too', async () => {
    const hosted = await browser.context.newPage();
    await hosted.route('**', (route) => route.fulfill({ path: 'tests/support/stand-ins/kobold-lite.html' }));
    await hosted.goto('https://lite.koboldai.net/');
    await hosted.evaluate(() => setEntries(['The ferry left.']));
    await expect.poll(() => probe.passages(hosted.url())).toEqual(['The ferry left.']);
    expect((await probe.tab(hosted.url())).story.status.code).toBe('all-in-window');
    await hosted.close();
  });

  behavesLikeASite(() => ({ site, probe }), { passages: 200 });
});

describe('mikupad', () => {
  let page, site;
  beforeAll(async () => {
    ({ page } = await visit(serveStandIn('mikupad', model)));
    await running(page, 'mikupad');
    site = mikupadDriver(page, model);
  });
  afterAll(() => page.close());

  behavesLikeASite(() => ({ site, probe }), { passages: 200 });
});

describe('the web UI of llama.cpp', () => {
  let page, site, server;
  beforeAll(async () => {
    ({ page, server } = await visit(startLlamaUi()));
    await page.locator('textarea').waitFor();
    await allow(page);
    site = llamaDriver(page, server);
  });
  afterAll(() => page.close());

  behavesLikeASite(() => ({ site, probe }), { passages: 50 });

  it('fits a chat that has outgrown the server, with no gap and with roles in turn', async () => {
    const story = newStory(50);
    await site.open(story);
    const prompt = await site.send(QUESTION);
    expect(server.model.requests.at(-1).text.length / 4).toBeLessThan(2048 * 0.8);
    await expectNoGap(probe, page.url(), story.passages, prompt);
    const roles = server.model.requests.at(-1).body.messages.map(({ role }) => role);
    expect(roles.join(' ')).toMatch(/^system (user assistant )+user$/);
  });
});

describe('a chat page that sends only its newest messages', () => {
  let page, origin;
  beforeAll(async () => {
    ({ page } = await visit(serveStandIn('chat-page', model)));
    ({ origin } = new URL(page.url()));
  });

  async function send(text) {
    const before = await page.locator('p').count();
    await page.fill('textarea', text);
    const landed = async () => (await page.locator('p').count()) > before;
    return (await requestMadeBy(model, () => page.press('textarea', 'Enter'), landed)).text;
  }

  it('is left alone until the writer allows it', async () => {
    await page.evaluate((chat) => setChat(chat), newStory(200).passages);
    expect(await send(QUESTION)).not.toContain('[The story so far]');
    expect(await page.evaluate(() => `${fetch}`)).toContain('[native code]');
    expect(await probe.tab(page.url())).toEqual({});
    await allow(page);
  });

  it.each(['OpenAI', 'Kobold'])('remembers what slid out of its %s requests, until that is deleted', async (api) => {
    const story = newStory(40);
    await page.evaluate((kobold) => Object.assign(window, { kobold }) && undefined, api === 'Kobold');
    await page.evaluate((chat) => setChat(chat), story.passages.slice(0, 18));
    for (const text of story.passages.slice(18, 26)) await send(text);

    const prompt = await send(QUESTION);
    expect(prompt).toMatch(/^You are a harbour pilot/);
    expect(prompt).toContain(story.hidingPlace);
    expect(model.requests.at(-1).text, "the page's own errand").toBe(`Name this chat: ${story.passages[0]}`);

    await page.evaluate((fact) => setChat(chat.with(chat.indexOf(fact), 'Nothing happened.')), FACT(story.hidingPlace));
    expect(await send(QUESTION)).not.toContain(story.hidingPlace);
  });

  it('is reached even through a copy of fetch taken as it loads, and is heard to finish each reply', async () => {
    await page.reload();
    expect(await page.evaluate(() => `${fetchAtLoad}`)).not.toContain('[native code]');
    await running(page, 'chat-page');
    await page.evaluate(() => {
      setChat(['Ahoy.', 'Who calls?']);
      addEventListener('erstwhile:to-bridge', ({ detail }) => {
        if (detail.includes('"generating"')) window.said = [...(window.said ?? []), JSON.parse(detail).on];
      });
    });
    await send('Odo.');
    await expect.poll(() => page.evaluate(() => [said[0], said.at(-1)])).toEqual([true, false]);
  });

  it.each(['XMLHttpRequest', 'WebSocket', 'fetch to an unknown path'])(
    'says that a turn sent by %s had no memory',
    async (route) => {
      const detail = async () => (await probe.tab(page.url())).story.status.detail;
      await send('Odo.');
      await expect.poll(detail).toBeUndefined();
      const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
      onTestFinished(() => sockets.close());
      await once(sockets, 'listening');
      await page.evaluate(([route, port]) => sayBy(route, port), [route, sockets.address().port]);
      await expect.poll(detail).toBe('missed-turn');
    },
  );

  it('is left alone again once the writer takes that back', async () => {
    await ours.evaluate(async (origin) => {
      const { [origin]: _, ...sites } = (await chrome.storage.local.get('sites')).sites;
      await chrome.storage.local.set({ sites });
    }, origin);
    await expect.poll(() => page.evaluate(() => `${fetch}`)).toContain('[native code]');
    await running(page, undefined);
  });

  it('runs when it is only lent to us, as in a private window, and nothing of that is saved', async () => {
    const stored = () =>
      ours.evaluate(async () => [
        await chrome.storage.local.get('sites'),
        await chrome.storage.session.get('starting'),
      ]);
    const before = await stored();
    const starting = {
      tabId: await probe.tabId(page.url()),
      origin,
      start: { type: 'erstwhile:start', lent: 'chat-page' },
    };
    await page.reload();
    await ours.evaluate((starting) => chrome.storage.session.set({ starting }), starting);
    await running(page, 'chat-page');
    expect(await stored()).toEqual(before);
  });
});
