import { expect, it } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call } from '../../support/stand-ins/hosted';
import { newStory, QUESTION } from '../../support/test-story';
import type { Desk } from './desk';

export function onJanitor(desk: Desk) {
  const driver = (traits?) => desk.sites.janitor.driver(desk.page, traits);

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));

  it('counts only the chosen swipe, though the site leaves the others marked as chosen', async () => {
    const site = driver();
    const story = await desk.begin(site);
    const last = async () => (await desk.known()).slice(399);
    const first = site.chat.messages.at(-1);
    await call(desk.page, 'add', { message: 'The bell rang twice.', is_bot: true, is_main: false });
    await call(desk.page, 'change', site.chat.messages.at(-1).id, { is_main: true });
    await expect.poll(last).toEqual(['The bell rang twice.']);
    await call(desk.page, 'change', first.id, { is_main: true });
    await expect.poll(last).toEqual(story.passages.slice(399));
    await desk.page.reload();
    await expect.poll(last, { message: 'the newest, when no choice was seen' }).toEqual(['The bell rang twice.']);
  });

  it('delivers by fetch too, and says so when a reply comes by a route that it does not know', async () => {
    const site = driver({ route: 'unknown' });
    const story = await desk.begin(site);
    expect(await site.send(QUESTION)).not.toContain(story.hidingPlace);
    const popup = await desk.popup();
    await popup.getByText('Your last turn went out without memory').waitFor();
    await popup.close();
    site.chat.route = 'fetch';
    expect(await site.send(QUESTION, 'Odo shrugged.')).toContain(story.hidingPlace);
    await expect.poll(async () => (await desk.known()).at(-1)).toBe('Odo shrugged.');
    expect(await desk.status()).toBe('drafts');
  });

  it("keeps the token in its own model's frames inside the page", async () => {
    const site = driver();
    const story = await desk.begin(site);
    await desk.page.evaluate(() => {
      window.passedOn = '';
      addEventListener('erstwhile:to-bridge', ({ detail }) => Object.assign(window, { passedOn: passedOn + detail }));
    });
    expect(await site.send(QUESTION)).toContain(story.hidingPlace);
    const heard = await desk.page.evaluate(() => passedOn);
    expect(heard).toContain('"delivered"');
    expect(heard).not.toContain('the-writers-token');
  });

  it('runs on jani.com only once the writer allows it', async () => {
    const site = driver({ host: 'jani.com' });
    const story = newStory(400);
    await site.open(story);
    expect(await site.send(QUESTION)).not.toContain(story.hidingPlace);

    // A test cannot answer the browser's question, so it is answered beforehand in the browser's settings.
    const settings = await desk.browser.context.newPage();
    await settings.goto('chrome://extensions');
    const { host: id } = new URL(desk.browser.context.serviceWorkers()[0].url());
    await settings.evaluate((id) => chrome.developerPrivate.addHostPermission(id, 'https://jani.com/*'), id);
    await settings.close();
    const helper = await desk.browser.open('popup.html');
    await helper.evaluate(() => chrome.permissions.request({ origins: ['https://jani.com/*'] }));
    await helper.close();

    const popup = await desk.popup();
    await popup.getByText('This is another address of JanitorAI').waitFor();
    await popup.getByRole('button', { name: 'Allow This Site' }).click();
    await expect
      .poll(() => popup.evaluate(async () => (await chrome.scripting.getRegisteredContentScripts()).length))
      .toBe(2);
    await popup.close();
    await desk.page.reload();
    await expect.poll(async () => (await desk.known())[1]).toBe(story.passages[1]);
    expect(await site.send(QUESTION)).toContain(story.hidingPlace);
  });

  it.each([
    ['an edit', (id) => ['change', id, { message: 'Nothing happened.' }]],
    ['a deletion', (id) => ['remove', id]],
  ])('sends nothing that is gone while %s is still unconfirmed', async (_, change) => {
    const site = driver();
    const story = await desk.begin(site);
    let confirm: () => void;
    site.chat.confirming = new Promise((resolve) => {
      confirm = resolve;
    });
    const changing = call(desk.page, ...change(site.chat.messages[2].id));
    const prompt = await site.send(QUESTION);
    confirm();
    await changing;
    expect(prompt).toContain('[The story so far]');
    expect(prompt).not.toContain(story.hidingPlace);
  });

  it("follows the writer's Chat Memory, and stays out of the site's own summary", async () => {
    const site = driver({ summary: 'Odo is a ferryman.' });
    const story = await desk.begin(site);
    expect(await site.send(QUESTION)).toMatch(new RegExp(`^Odo is a ferryman\\.\n[^]*${story.hidingPlace}`));
    await call(desk.page, 'generate', 'SUMMARY_LAST');
    expect(site.chat.prompt).not.toContain(story.hidingPlace);
  });

  it('believes the prompt that comes back for a proxy over what it sent', async () => {
    const site = driver({ route: 'fetch', proxy: true, ignoresCopy: true });
    await desk.begin(site);
    await site.send(QUESTION);
    await expect.poll(desk.status).toBe('cannot-deliver');
    site.chat.ignoresCopy = false;
    await site.send(QUESTION);
    await expect.poll(desk.status).toBe('drafts');
  });
}
