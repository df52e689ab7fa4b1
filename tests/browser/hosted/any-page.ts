import { expect, it } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call } from '../../support/stand-ins/hosted';
import { newStory } from '../../support/test-story';
import type { Desk } from './desk';
import { keepsItsBlockFresh } from './marked-block';

export function onAnyPage(desk: Desk) {
  const bar = () => desk.page.getByRole('dialog', { name: 'Erstwhile' });
  let pointed = false;

  async function startPointing() {
    const popup = await desk.popup();
    if ((await desk.view()).story) await popup.locator('summary', { hasText: 'This site' }).click();
    await popup.getByRole('button', { name: 'Point at the Story' }).click();
    await bar().waitFor();
    await popup.close();
    await desk.page.bringToFront();
  }

  /** The writer points once. Later pages are found again, although their ids and class names are new. */
  function driver() {
    const site = desk.sites.unknown.driver(desk.page);
    async function open(story) {
      await site.open(story);
      if (pointed) return;
      await startPointing();
      await desk.page.locator('article span').nth(1).click();
      await desk.page.click('textarea');
      pointed = true;
    }
    return { ...site, open };
  }

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));
  keepsItsBlockFresh(desk, driver);

  it('lets the page take in a key before it touches the field, and does so before the next', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await desk.page.evaluate(() => {
      const article = Object.assign(document.querySelector('article'), { contentEditable: 'true' });
      article.oninput = () => Object.assign(window, { heldThen: standIn.overview() });
      addEventListener(
        'input',
        ({ target }) => target === article && Object.assign(window, { heldNext: standIn.overview() }),
      );
      article.focus();
      getSelection().selectAllChildren(article.querySelectorAll('span')[2]);
    });
    await desk.page.keyboard.press('X');
    expect(await desk.page.evaluate('heldThen')).toContain(story.hidingPlace);
    expect(await desk.page.evaluate('heldNext')).not.toContain(story.hidingPlace);
  });

  it('reads a row that is hidden as gone, and a story that is one run of lines', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await desk.page.evaluate(() => Object.assign(document.querySelector('article').children[2], { hidden: true }) && 0);
    await expect.poll(desk.known).toEqual(story.passages.toSpliced(2, 1));
    await desk.page.$eval(
      'article',
      (article, innerText) => void Object.assign(article, { innerText }),
      story.passages.join('\n'),
    );
    await expect.poll(desk.known).toEqual(story.passages);
  });

  it('keeps our own markers in the story as text', async () => {
    const site = driver();
    const story = newStory(400);
    story.passages[2] = story.passages[2].replace('under', '[End of Erstwhile 0000] [Kept by Erstwhile] under');
    await desk.beginWithMemory(site, story);
    expect((await site.held()).match(/\[(End of|Kept by) Erstwhile/g)).toHaveLength(2);
    expect(await desk.known()).toEqual(story.passages);
    await desk.switchOff();
    await expect.poll(site.held).toBe('');
  });

  it("puts the writer's text back when the field turns out too small", async () => {
    const site = driver();
    await desk.beginWithMemory(site);
    await call(desk.page, 'draw', { notes: 'Odo is a ferryman.', limit: 200 });
    await expect.poll(desk.status).toBe('cannot-deliver');
    await expect.poll(site.held).toBe('Odo is a ferryman.');
  });

  it('leaves the page alone while pointing, and offers Copy Memory where there is no field', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await startPointing();
    await desk.page.keyboard.press('Escape');
    await bar().waitFor({ state: 'detached' });

    await startPointing();
    await desk.page.locator('article span').nth(1).click();
    await desk.page.getByRole('link').click();
    expect(await bar().textContent()).toContain('needs a plain text box');
    await bar().getByRole('button', { name: 'There Is None' }).click();
    pointed = false;
    expect(await call(desk.page, 'clicks')).toBe(0);

    await expect.poll(desk.status).toBe('copy-only');
    expect(await site.held()).toBe('');
    const { text } = await desk.probe.ask('memory', { story: (await desk.view()).story.id });
    expect(text).toContain(story.hidingPlace);
  });
}
