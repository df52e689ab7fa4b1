import { setTimeout as pause } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { LOOPBACK_ONLY } from '../support/loopback';
import { ASKED, storyWithParaphrase, TOLD } from '../support/paraphrase';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory } from '../support/sillytavern-behaviour';

let tavern;
beforeAll(async () => {
  tavern = await startSillyTavern();
});
afterAll(() => tavern?.close());

describe.each([
  ['Chromium', () => launch({ args: [LOOPBACK_ONLY] })],
  ['Firefox', launchFirefox],
])('the packaged embedding model, offline in %s', (name, start) => {
  let browser, ours, probe, st, story;
  const recalled = async () => JSON.stringify(await probe.ask('memory', { story: story.id, query: ASKED }));
  const countVectors = () =>
    ours.evaluate(async (story) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await done(indexedDB.open('erstwhile'));
      const count = database.transaction('vectors').objectStore('vectors').index('story').count(story);
      return done(count).finally(() => database.close());
    }, story.id);

  beforeAll(async () => {
    browser = await start();
    ours = await browser.open('popup.html');
    probe = probeOf(ours);
    st = await visitSillyTavern(await (browser.context ?? browser.browser).newPage(), tavern);
  });
  afterAll(() => browser?.close());

  it('recalls a paraphrase that keywords miss', async () => {
    const given = storyWithParaphrase(60);
    story = await openStory({ st, probe, tavern }, { ...given, passages: [...given.passages, 'Supper was ready.'] });
    // So small that no draft has the sentence.
    await probe.ask('changeSettings', { story: story.id, set: { budget: 200, window: 1000 } });
    await recalled();
    await expect.poll(countVectors, { timeout: 40_000 }).toBeGreaterThanOrEqual(story.passages.length);
    expect(await recalled()).toContain(TOLD);
    await probe.ask('changeSettings', { story: story.id, set: { recallByMeaning: false } });
    expect(await recalled()).not.toContain(TOLD);
    await probe.ask('changeSettings', { story: story.id, set: { recallByMeaning: true } });
  });

  it.runIf(name === 'Chromium')('has it in the prompt when the writer types after a long pause', async () => {
    await ours.evaluate(() => chrome.offscreen.closeDocument());
    const session = await browser.context.newCDPSession(ours);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');

    await st.page.fill('#send_textarea', ASKED);
    await expect.poll(() => ours.evaluate(() => chrome.offscreen.hasDocument())).toBe(true);
    // The model answers in order, so this waits for as long as it takes to load on a busy machine.
    await pause(500);
    await ours.evaluate(() => chrome.runtime.sendMessage({ to: 'engine-host', method: 'embed', args: [['Next.']] }));
    expect(await st.generate(() => st.click('#send_but'))).toContain(TOLD);
  });

  it('forgets the vectors with the story', async () => {
    await probe.ask('forget', { story: story.id });
    expect(await countVectors()).toBe(0);
  });
});
