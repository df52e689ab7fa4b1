import { expect } from 'vitest';
import type { Probe } from '../../support/extension-probe';
import { newStory } from '../../support/test-story';

/** What the tests of the hosted sites share: one browser, the stand-ins, and a fresh page for each test. */
export class Desk {
  browser;
  probe: Probe;
  page;
  sites;
  /** The model that NovelAI lends to scripts. */
  lent;

  view = () => this.probe.tab(this.page.url());
  known = () => this.probe.passages(this.page.url());

  status = async () => {
    const { story, unreadable } = await this.view();
    return unreadable ? 'cannot-read' : story?.status.code;
  };

  allowField = async (allowed: boolean) =>
    this.probe.ask('allowField', { origin: (await this.view()).site.origin, allowed });

  switchOff = async () =>
    this.probe.ask('changeSettings', { story: (await this.view()).story.id, set: { enabled: false } });

  popup = async () => this.browser.open(`popup.html?tab=${await this.probe.tabId(this.page.url())}`);

  /** Opens a story, and waits until the extension has read its end. */
  async begin(site, story = newStory(400)) {
    await site.open(story);
    await expect.poll(async () => (await this.known()).at(-1)).toBe(story.passages.at(-1));
    return story;
  }

  /** As `begin`, and waits until the site holds its memory. */
  async beginWithMemory(site, story = newStory(400)) {
    await this.begin(site, story);
    await this.allowField(true);
    await expect.poll(site.held).toContain(story.hidingPlace);
    return story;
  }
}
