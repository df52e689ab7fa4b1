import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { launch } from '../support/chromium';
import { expectAccessible, textOf } from '../support/dashboard';
import { probeOf } from '../support/extension-probe';
import { lentModel } from '../support/lent-model';
import { liteDriver, mikupadDriver, serveStandIn } from '../support/local-apps';
import { LOOPBACK_ONLY } from '../support/loopback';
import { button } from '../support/pages';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { newStory, QUESTION } from '../support/test-story';

let tavern, lent, browser, ours, probe, summarise;

beforeAll(async () => {
  const profile = { id: 'saved', mode: 'cc', name: 'Saved', api: 'openai', model: 'gpt-5', proxy: 'Mock' };
  tavern = await startSillyTavern({ profiles: [profile] });
  lent = await lentModel(tavern.model);
  summarise = lent.reader.summarise;
});
beforeEach(() => {
  Object.assign(lent, { calls: [], thinks: undefined, loaded: 'mock' });
  lent.reader.summarise = summarise;
});
afterAll(() => Promise.all([browser, tavern, lent].map((part) => part?.close())));

async function freshProfile() {
  await browser?.close();
  browser = await launch({ args: [LOOPBACK_ONLY] });
  ours = await browser.open('popup.html');
  probe = probeOf(ours);
}

const storyIn = async (url) => (await probe.tab(url)).story;
const statusIn = (url) => expect.poll(async () => (await storyIn(url))?.status, { timeout: 40_000 });

/** The two clicks: one on the toolbar, whose badge asks for it, and one in the popup. */
async function takeTheOffer(url, model) {
  const tabId = await probe.tabId(url);
  const badge = () => ours.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), tabId);
  await expect.poll(badge).toBe('?');
  const popup = await browser.open(`popup.html?tab=${tabId}`);
  const offer = popup.getByRole('region', { name: 'Use this chat’s model for its memory?' });
  await textOf(offer).toContain(`${model} would read the whole story, so its text goes to ${lent.host}.`);
  await textOf(offer).toMatch(/Reading test about [1-9].*Catching up about [1-9].*Each 100 turns after about [1-9]/);
  await expectAccessible(popup);
  expect(lent.calls).toEqual([]);
  await button(offer, 'Use This Model').click();
  await statusIn(url).toEqual({ code: 'up-to-date' });
  await expect.poll(badge).toBe('');
  await popup.close();
}

/** The prompt of the turn just taken holds a timeline, and the model wrote it. */
async function expectModelsMemory(url, prompt) {
  const { items } = await probe.ask('receipt', { story: (await storyIn(url)).id });
  const first = items.find(({ section }) => section === 'timeline');
  expect(first.kind).toBe('model');
  expect(prompt).toContain(first.text.slice(0, 40));
}

describe('in SillyTavern', () => {
  let st;
  const inApp = (action, argument?) => st.page.evaluate(action, argument);
  const settings = () =>
    inApp(() => {
      const { chatCompletionSettings, textCompletionSettings, powerUserSettings, maxContext } =
        SillyTavern.getContext();
      return JSON.stringify([chatCompletionSettings, textCompletionSettings, powerUserSettings, maxContext]);
    });

  async function openStory(length) {
    const story = newStory(length);
    await st.open(story.name, story.passages);
    await expect.poll(async () => (await storyIn(tavern.url))?.title).toContain(story.name);
    return (await storyIn(tavern.url)).id;
  }

  /** As the writer would in the connection panel, but with no call to see whether the provider is there. */
  const reconnect = (chat, text = {}, reasoning = {}) =>
    inApp(
      async ([chat, text, reasoning]) => {
        const site = SillyTavern.getContext();
        Object.assign(site.chatCompletionSettings, chat);
        Object.assign(site.textCompletionSettings, text);
        Object.assign(site.powerUserSettings.reasoning, reasoning);
        // The writer has told SillyTavern that they trust their proxy.
        site.Popup.show.confirm = async () => 1;
        await site.eventSource.emit('settings_updated');
      },
      [chat, text, reasoning],
    );

  /** Gives a new story the model, and checks that only its first call was made twice, to find out that it thinks. */
  async function expectToWrite(name, length, id = 'site:current') {
    const story = await openStory(length);
    const offers = () => probe.ask('siteModels', { story });
    await expect.poll(offers).toContainEqual(expect.objectContaining({ model: id, name }));
    await probe.ask('agreeToSiteModel', { story, model: id, agreed: true });
    await statusIn(tavern.url).toEqual({ code: 'up-to-date' });
    expect((await storyIn(tavern.url)).coverage).toMatchObject({ draft: 0, model: expect.toSatisfy((n) => n > 0) });
    expect(await probe.ask('readingTest', { story, model: id })).toMatchObject({ result: { passed: true } });
    expect((await probe.ask('memory', { story })).text).not.toContain('Who did what?');
    expect(lent.calls.length - new Set(lent.calls.map(({ prompt }) => prompt)).size).toBeLessThan(2);
    expect(lent.calls.every(({ limit }) => limit > 0)).toBe(true);
  }

  async function startOn(main_api, length) {
    await freshProfile();
    const file = join(tavern.user, 'settings.json');
    const saved = JSON.parse(readFileSync(file, 'utf8'));
    Object.assign(saved.oai_settings, { chat_completion_source: 'custom', custom_url: `${lent.origin}/v1` });
    saved.textgenerationwebui_settings.server_urls = {
      generic: lent.origin,
      llamacpp: lent.origin,
      ollama: lent.origin,
    };
    saved.power_user.instruct.enabled = true;
    const proxies = [{ name: 'Mock', url: `${lent.origin}/v1`, password: '' }];
    writeFileSync(file, JSON.stringify({ ...saved, main_api, proxies, max_context: 4096 }));
    st = await visitSillyTavern(await browser.context.newPage(), tavern);
    await openStory(length);
    const before = await settings();
    await takeTheOffer(tavern.url, 'mock');
    expect(await settings()).toBe(before);
    await expectModelsMemory(tavern.url, await st.send(QUESTION));
  }

  it('a fresh profile has a model’s memory in two clicks, in chat completion', () => startOn('openai', 100));

  it('another model takes the test, and another provider waits for consent', async () => {
    await statusIn(tavern.url).toEqual({ code: 'up-to-date' });
    const { id: story } = await storyIn(tavern.url);
    await reconnect({ custom_model: 'second' });
    await probe.ask('rebuild', { story, all: true });
    const tested = () => probe.ask('readingTest', { story, model: 'site:current' });
    await expect.poll(tested).toMatchObject({ state: 'tested', model: 'second' });
    await statusIn(tavern.url).toEqual({ code: 'up-to-date' });

    await reconnect({ custom_url: `${lent.origin.replace('127.0.0.1', 'localhost')}/v1` });
    lent.calls = [];
    await probe.ask('rebuild', { story, all: true });
    await statusIn(tavern.url).toEqual({ code: 'needs-model-consent' });
    expect(lent.calls).toEqual([]);
  });

  it.each([
    ['gpt-5', { chat_completion_source: 'openai', openai_model: 'gpt-5' }],
    ['claude-sonnet-4-5', { chat_completion_source: 'claude', claude_model: 'claude-sonnet-4-5' }],
    ['gemini-2.5-pro', { chat_completion_source: 'makersuite', google_model: 'gemini-2.5-pro' }],
  ])('%s, which thinks out of sight, passes and writes at one call a summary', async (name, connection) => {
    lent.thinks = [];
    await reconnect({ ...connection, reverse_proxy: `${lent.origin}/v1`, proxy_password: 'mock' });
    await expectToWrite(name, 100);
  });

  it('a saved profile for GPT-5 writes too', () => expectToWrite('Saved', 100, 'site:saved'));

  it('a fresh profile has a model’s memory in two clicks, in text completion', async () => {
    await startOn('textgenerationwebui', 100);
    expect(lent.calls[0].prompt).toMatch(/^### Instruction:\n1\..*### Response:\n$/s);
  });

  it.each([
    ['llamacpp', '/completion', ['<think>', '</think>']],
    ['ollama', '/api/generate', ['[[muse]]', '[[/muse]]']],
  ])('a thinking model on %s passes and writes, within its length limit', async (type, path, tags) => {
    lent.thinks = tags;
    await reconnect({}, { type, [`${type}_model`]: type }, { prefix: tags[0], suffix: tags[1] });
    await expectToWrite(type, 100);
    expect(lent.calls.at(-1).path).toBe(path);
  });

  it('a model that the server swaps in unannounced takes the test before it writes', async () => {
    await reconnect({}, { type: 'llamacpp', llamacpp_model: '' });
    await expectToWrite('mock', 100);
    const { id: story } = await storyIn(tavern.url);
    Object.assign(lent, { loaded: 'swapped.gguf', calls: [] });
    await probe.ask('rebuild', { story, all: true });
    const tested = () => probe.ask('readingTest', { story, model: 'site:current' });
    await expect.poll(tested).toMatchObject({ state: 'tested', model: 'swapped.gguf' });
    expect(lent.calls[0].prompt).toContain('Answer each question');
  });
});

describe('on a page whose requests we see', () => {
  beforeAll(freshProfile);

  async function visit(name) {
    const server = await serveStandIn(name, lent);
    const page = await browser.context.newPage();
    onTestFinished(() => Promise.all([page.close(), server.close()]));
    await page.goto(server.url);
    return page;
  }

  it.each([
    ['kobold-lite', liteDriver],
    ['mikupad', mikupadDriver],
  ])('%s lends its model in two clicks, and the writer’s send goes first', async (name, driverOf) => {
    const page = await visit(name);
    await expect.poll(async () => (await probe.tab(page.url())).site?.id).toBe(name);
    const site = driverOf(page, tavern.model);
    await site.open(newStory(150));
    await site.send('Onward.');
    const saved = await site.saved();
    await takeTheOffer(page.url(), 'mock');
    expect(await site.saved()).toEqual(saved);
    expect(await probe.passages(page.url())).toEqual(saved);

    lent.reader.summarise = () => new Promise(() => {});
    const before = lent.calls.length;
    await probe.ask('rebuild', { story: (await storyIn(page.url())).id, all: true });
    await expect.poll(() => lent.calls.length).toBeGreaterThan(before);
    lent.reader.summarise = summarise;
    await expectModelsMemory(page.url(), await site.send(QUESTION));
    await expect.poll(() => lent.calls[before].dropped).toBe(true);
    await statusIn(page.url()).toEqual({ code: 'up-to-date' });
  });

  it('an allowed chat page lends its model, with a key that we never hold', async () => {
    const page = await visit('chat-page');
    const popup = await browser.open(`popup.html?tab=${await probe.tabId(page.url())}`);
    await button(popup, 'Allow This Site').click();
    await expect.poll(async () => (await probe.tab(page.url())).site?.id).toBe('chat-page');
    await popup.close();
    const say = async (text) => {
      await page.evaluate((text) => say(text), text);
      return tavern.model.requests.at(-2).text;
    };
    await page.evaluate((chat) => {
      Object.assign(window, { most: 999, key: 'sk-secret', said: '' });
      addEventListener('erstwhile:to-bridge', ({ detail }) => Object.assign(window, { said: said + detail }));
      setChat(chat);
    }, newStory(150).passages);
    await say('Onward.');
    const passages = await probe.passages(page.url());
    await takeTheOffer(page.url(), 'mock');
    expect(await probe.passages(page.url())).toEqual(passages);
    expect(new Set(lent.calls.map(({ key }) => key))).toEqual(new Set(['Bearer sk-secret']));
    await expectModelsMemory(page.url(), await say(QUESTION));
    expect(await page.evaluate(() => [said.includes('"profiles"'), said.includes('secret')])).toEqual([true, false]);
  });
});
