import { describe, expect, it } from 'vitest';
import { longChat, rewritten } from '../../support/long-chat';
import { sentencesFrom } from '../../support/mock-model';
import { until, wiredBackground } from '../../support/wired-background';

const chat = longChat(100);
const prompts = (mock) => mock.summaryCalls.map(({ prompt }) => prompt);
const turnOfTheLoop = () => new Promise((resolve) => setTimeout(resolve));

describe('the scheduler', () => {
  it('runs as many jobs as the engine takes, each once for two tabs and a fork', async () => {
    const { tab, withModel } = await wiredBackground();
    const mock = await withModel();
    mock.mode = 'hang';
    const pages = [tab(), tab(), tab()];
    for (const [index, page] of pages.entries()) {
      await page.show(index < 2 ? 'a' : 'b', chat);
      await until(() => mock.summaryCalls.length).toBe(4);
    }
    expect((await pages[0].send()).memory.text).not.toBe('');
    mock.release();
    for (const page of pages) await page.settled();
    expect(new Set(prompts(mock)).size).toBe(prompts(mock).length);
    expect((await pages[2].view()).coverage.draft).toBe(0);
  });

  it('gives a model that writes slowly longer spans, and plans alike after a restart, before it is opened', async () => {
    async function summarised(traits) {
      const wired = await wiredBackground({ traits });
      const mock = await wired.withModel();
      const page = wired.tab();
      await page.show('a', longChat(300), { capacity: { promptTokens: 8000, storyTokens: 7000 } });
      await page.settled();
      return { ...wired, calls: mock.summaryCalls.length, story: await page.id() };
    }
    const usual = await summarised({});
    const timed = await summarised({ speed: { reads: 1600, writes: 23 } });
    expect(timed.calls).toBeLessThan(usual.calls * 0.75);

    await timed.ask.pause({ paused: true });
    const { background } = await timed.restart();
    expect((await background.library.get(timed.story)).input.span.tokens).toBe(2400);
  });

  it('starts nothing while a site generates, and then puts the open story first', async () => {
    const { tab, withModel } = await wiredBackground();
    const mock = await withModel();
    const page = tab();
    await page.say({ type: 'generating', on: true });
    await page.show('old', chat);
    await page.show('new', longChat(100, { seed: 2 }));
    await until(async () => (await page.view()).status.code).toBe('resting');
    await turnOfTheLoop();
    expect((await page.view()).progress.running).toBe(0);
    await page.say({ type: 'generating', on: false });
    await until(() => prompts(mock).some((prompt) => prompt.includes('voyage 1'))).toBe(true);
    expect(prompts(mock).slice(0, 4).join()).not.toContain('voyage 1');
  });

  it('drops a job whose text is gone, and all jobs on pause', async () => {
    const { tab, ask, withModel } = await wiredBackground();
    const mock = await withModel();
    mock.mode = 'hang';
    const short = longChat(40);
    const page = tab();
    await page.show('a', short);
    await until(() => mock.summaryCalls.find(({ prompt }) => prompt.includes('day 2 '))).toBeDefined();
    await page.show('a', rewritten(short, 2, 'Odo slept.'));
    const dropped = () => mock.summaryCalls.filter((call) => call.dropped);
    await until(() => dropped().some(({ prompt }) => prompt.includes('day 2 '))).toBe(true);
    await ask.pause({ paused: true });
    await until(async () => (await page.view()).progress.running).toBe(0);
    expect(await page.status()).toBe('paused');
    mock.release();
    await ask.pause({ paused: false });
    await page.settled();
  });

  it('backs off from a failing server, says why, and goes on by itself', async () => {
    const { tab, withModel } = await wiredBackground();
    const mock = await withModel();
    mock.mode = 500;
    const page = tab();
    await page.show('a', chat);
    await until(async () => (await page.view()).status).toMatchObject({ code: 'engine-fault', fault: 'server-error' });
    expect(mock.summaryCalls.length).toBeLessThanOrEqual(5);
    mock.mode = 'answer';
    await page.settled();
  });

  it('keeps the draft of a rejected summary, and does not ask again after a restart', async () => {
    const first = await wiredBackground();
    const refuse = (prompt) => (prompt.includes('day 2 ') ? 'I cannot help with that request.' : sentencesFrom(prompt));
    const mock = await first.withModel({ summarise: refuse });
    const before = first.tab();
    await before.show('a', longChat(50));
    await before.settled();
    const calls = mock.calls.length;
    const page = (await first.restart()).tab();
    await page.show('a', longChat(50));
    await page.settled();
    expect((await page.view()).notices).toContainEqual({ code: 'rejected', summaries: 1 });
    expect(mock.calls.length).toBe(calls);
  });

  it('uses a model that failed the reading test only when told to, and that model alone', async () => {
    const { tab, ask, withModel } = await wiredBackground();
    const mock = await withModel({ reads: false });
    const page = tab();
    await page.show('a', chat);
    await until(page.status).toBe('failed-test');
    expect(mock.summaryCalls).toEqual([]);
    await ask.useAnyway({ model: mock.id, use: true });
    await page.settled();
    await withModel({ reads: false });
    expect(await page.status()).toBe('failed-test');
  });
});

describe('a site’s own model', () => {
  const profile = { id: 'p', name: 'Mine', provider: 'Acme', model: 'acme-1', contextTokens: 8000 };
  const calls = (page) => page.heard.filter(({ type }) => type === 'call');

  it('is called only after consent, for its own origin, and not once its provider changes', async () => {
    const { tab, ask } = await wiredBackground();
    await ask.changeSettings({ set: { model: 'site:p' } });
    const [page, elsewhere] = [tab(), tab('https://other.test')];
    await elsewhere.show('a', longChat(100, { seed: 2 }));
    await page.show('a', chat);
    await page.say({ type: 'info', profiles: [profile] });
    const story = await page.id();
    const [offer] = await ask.siteModels({ story });
    expect(offer).toMatchObject({ provider: 'Acme', agreed: false });
    expect(offer.backlogTokens).toBeGreaterThan(10_000);
    expect(await page.status()).toBe('needs-model-consent');
    expect(calls(page)).toEqual([]);

    await ask.agreeToSiteModel({ story, model: offer.model, agreed: true });
    await until(() => calls(page).length).toBe(1);
    await page.say({ type: 'call-failed', call: 1, fault: 'gave-way' });
    await until(() => calls(page).length).toBe(2);
    await page.say({ type: 'completed', call: 2, text: 'No idea.', cutOff: false });
    await until(page.status).toBe('failed-test');
    await ask.useAnyway({ story, model: offer.model, use: true });
    await until(() => JSON.stringify(calls(page))).toContain('voyage 1');
    expect(await elsewhere.status()).toBe('site-model-away');

    await page.say({ type: 'info', profiles: [{ ...profile, provider: 'Someone Else' }] });
    await until(() => page.heard.at(-1).type).toBe('abort');
    expect(await page.status()).toBe('needs-model-consent');
    expect(JSON.stringify(page.heard)).not.toContain('voyage 2');
  });
});
