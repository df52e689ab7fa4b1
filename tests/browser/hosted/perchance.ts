import { expect, it } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call, callAtOnce } from '../../support/stand-ins/hosted';
import { newStory } from '../../support/test-story';
import type { Desk } from './desk';
import { keepsItsBlockFresh } from './marked-block';

export function onPerchance(desk: Desk) {
  const driver = () => desk.sites.perchance.driver(desk.page);

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));
  keepsItsBlockFresh(desk, driver);

  it.each([
    ['a click', (frame) => frame.click('button')],
    ['a key', (frame) => frame.press('textarea', 'Control+Enter')],
  ])('sends nothing that is gone on %s, even with the caret in the field', async (_, send) => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await site.frame().focus('textarea');
    await call(site.frame(), 'rewriteUnseen', 2, 'Nothing happened.');
    await send(site.frame());
    const prompt = await site.frame().evaluate(() => window.sent);
    expect(prompt).toContain('[The story so far]');
    expect(prompt).not.toContain(story.hidingPlace);
  });

  it("sends nothing of the last story with another's first turn", async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    const action = { type: 'set-note', text: 'Odo is left-handed.' };
    await desk.probe.ask('act', { story: (await desk.view()).story.id, action });
    await expect.poll(site.held).toContain(action.text);
    const prompt = await callAtOnce(site.frame(), ['write', newStory(400).passages], ['send', 'And then?']);
    expect(prompt).not.toContain(story.hidingPlace);
    expect(prompt).not.toContain(action.text);
  });

  it("skips the site's own summaries, and clears its block for a new story", async () => {
    const site = driver();
    const story = newStory(400);
    await desk.beginWithMemory(site, { ...story, passages: story.passages.toSpliced(9, 0, 'SUMMARY^1: Days pass.') });
    expect(await desk.known()).toEqual(story.passages);
    await call(site.frame(), 'write', []);
    await expect.poll(site.held).toBe('');
  });
}
