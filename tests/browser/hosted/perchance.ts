import { expect, it } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call } from '../../support/stand-ins/hosted';
import { newStory } from '../../support/test-story';
import type { Desk } from './desk';

export function onPerchance(desk: Desk) {
  const driver = () => desk.sites.perchance.driver(desk.page);

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));

  it("skips the site's own summaries, and clears its block for a new story", async () => {
    const site = driver();
    const story = newStory(400);
    await desk.beginWithMemory(site, { ...story, passages: story.passages.toSpliced(9, 0, 'SUMMARY^1: Days pass.') });
    expect(await desk.known()).toEqual(story.passages);
    await call(site.frame(), 'write', []);
    await expect.poll(site.held).toBe('');
  });
}
