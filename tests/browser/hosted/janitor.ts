import { expect, it } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call } from '../../support/stand-ins/hosted';
import { QUESTION } from '../../support/test-story';
import type { Desk } from './desk';

export function onJanitor(desk: Desk) {
  const driver = (traits?) => desk.sites.janitor.driver(desk.page, traits);

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));

  it('counts only the chosen swipe', async () => {
    const site = driver();
    await desk.begin(site);
    const first = site.chat.messages.at(-1);
    await call(desk.page, 'add', { message: 'The bell rang twice.', is_bot: true, is_main: false });
    await call(desk.page, 'change', first.id, { is_main: false });
    await call(desk.page, 'change', site.chat.messages.at(-1).id, { is_main: true });
    await expect.poll(async () => (await desk.known()).slice(399)).toEqual(['The bell rang twice.']);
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
    const site = driver({ proxy: true, ignoresCopy: true });
    await desk.begin(site);
    await site.send(QUESTION);
    await expect.poll(desk.status).toBe('cannot-deliver');
    site.chat.ignoresCopy = false;
    await site.send(QUESTION);
    await expect.poll(desk.status).toBe('drafts');
  });
}
