import { expect, it } from 'vitest';
import { OPENING } from '../../../lib/sites/field/block';
import { behavesLikeASite } from '../../support/site-suite';
import { call, callAtOnce } from '../../support/stand-ins/hosted';
import { FACT, newStory, QUESTION } from '../../support/test-story';
import type { Desk } from './desk';
import { keepsItsBlockFresh } from './marked-block';

const LENGTH = 150;
const OWN = 'Odo is a ferryman.\n\nHe fears deep water. ';

export function onNovelAi(desk: Desk) {
  /** A writer who scrolls back through each story once, so that the editor has shown all of it. */
  function reader(options?) {
    const site = desk.sites.novelAi.driver(desk.page, options);
    async function open(story) {
      await site.open(story);
      await expect.poll(async () => (await desk.view()).story?.title).toBe(story.name);
      await site.scrollThrough();
    }
    return { ...site, open };
  }

  behavesLikeASite(() => ({ site: reader(), probe: desk.probe }), { passages: LENGTH });
  keepsItsBlockFresh(desk, reader, LENGTH);

  it('sends nothing of a first paragraph that was deleted, then or later', async () => {
    const site = reader();
    const story = newStory(LENGTH);
    story.passages.splice(0, 2);
    await desk.beginWithMemory(site, story);
    expect(await site.editAndSend(0, '', QUESTION)).not.toContain(story.hidingPlace);
    await expect.poll(desk.known).toEqual(await site.saved());
  });

  it('loses no key that the writer types over a remembered sentence', async () => {
    const site = reader();
    const story = await desk.beginWithMemory(site, newStory(LENGTH));
    await call(desk.page, 'scrollTo', 2);
    await desk.page.getByText(story.passages[2], { exact: true }).click();
    await desk.page.keyboard.press('End');
    for (let key = 0; key < 'bell tower.'.length; key++) await desk.page.keyboard.press('Backspace');
    expect(await site.held()).not.toContain(story.hidingPlace);
    await desk.page.keyboard.type('mill.');
    expect((await site.saved())[2]).toBe(story.passages[2].replace('bell tower', 'mill'));
  });

  it('sends nothing of an undone edit in the same instant', async () => {
    const site = reader();
    await desk.beginWithMemory(site, newStory(LENGTH));
    const action = { type: 'add-plot-point', passage: LENGTH - 55, text: 'The mill burned down.' };
    await site.edit(action.passage, 'That night a fire took the mill, and Tamsin lost all her ledgers.');
    await expect.poll(async () => (await desk.known())[action.passage]).toContain('a fire');
    await desk.probe.ask('act', { story: (await desk.view()).story.id, action });
    await expect.poll(site.held).toContain(action.text);
    expect(await callAtOnce(desk.page, ['undo'], ['send', QUESTION])).not.toMatch(/a fire|mill burned/);
  });

  it('takes the older part from a .story file, and still has it after a reload', async () => {
    const site = desk.sites.novelAi.driver(desk.page);
    const story = await desk.begin(site, newStory(LENGTH));
    expect(await desk.known()).toEqual(story.passages.slice(-60));
    const { id, notices } = (await desk.view()).story;
    expect(notices).toContainEqual({ code: 'partial' });

    const fragments = [{ data: story.passages.slice(0, -5).join('\n') }];
    const file = { storyContainerVersion: 1, metadata: { title: story.name }, content: { story: { fragments } } };
    const dashboard = await desk.browser.open(`sidepanel.html?story=${id}`);
    const buffer = Buffer.from(JSON.stringify(file));
    await dashboard
      .locator('input[accept^=".story"]')
      .setInputFiles({ name: 'old.story', mimeType: 'text/plain', buffer });
    await expect.poll(desk.known).toEqual(story.passages);
    await dashboard.close();

    await desk.page.reload();
    await call(desk.page, 'ready');
    await expect.poll(async () => (await desk.view()).story?.id).toBe(id);
    await desk.allowField(true);
    await expect.poll(site.held).toContain(story.hidingPlace);
    expect(await desk.known()).toEqual(story.passages);
  });

  it('tells a deleted paragraph from an unloaded one', async () => {
    const site = reader();
    const story = await desk.beginWithMemory(site, newStory(LENGTH));
    await call(desk.page, 'scrollTo', 2);
    await call(desk.page, 'rewrite', 2, '');
    await expect.poll(site.held).not.toContain(story.hidingPlace);
    expect(await desk.page.locator('.paragraph').count()).toBe(59);
    await expect.poll(desk.known).toEqual(story.passages.toSpliced(2, 1));
  });

  it("writes Memory only once the writer agrees, and gives back the writer's text exactly", async () => {
    await desk.begin(reader(), newStory(LENGTH));
    await desk.allowField(false);
    const site = reader({ memory: OWN });
    const story = await desk.begin(site, newStory(LENGTH));
    await expect.poll(desk.status).toBe('needs-field-consent');
    expect(await site.held()).toBe(OWN);

    const popup = await desk.popup();
    await popup.getByRole('button', { name: 'Allow', exact: true }).click();
    await popup.close();
    await expect.poll(site.held).toContain(story.hidingPlace);
    expect((await site.held()).startsWith(OWN)).toBe(true);
    expect(await desk.page.inputValue('[data-test=note]')).toBe('');

    await desk.switchOff();
    await expect.poll(site.held).toBe(OWN);
  });

  it('waits while the writer types in Memory, and keeps what they type, even inside the block', async () => {
    const site = reader();
    const story = await desk.beginWithMemory(site, newStory(LENGTH));
    await desk.page.click('[data-test=memory]');
    await desk.page.$eval('[data-test=memory]', (box, at) => box.setSelectionRange(at, at), OPENING.length);
    await desk.page.keyboard.press('Enter');
    await desk.page.keyboard.type('Marit is his sister.');
    const typed = await site.held();

    await site.edit(2, FACT('the cracked sundial'));
    await expect.poll(async () => (await desk.known())[2]).toContain('sundial');
    await desk.page.keyboard.type(' Truly.', { delay: 100 });
    expect(await site.held()).toBe(typed.replace('sister.', 'sister. Truly.'));

    await desk.page.click('[data-test=note]');
    await expect.poll(site.held).toContain('the cracked sundial');
    expect(await site.held()).not.toContain(story.hidingPlace);
    await desk.switchOff();
    await expect.poll(site.held).toBe('Marit is his sister. Truly.');
  });

  it('says so while Memory is out of reach, and writes it when it is back', async () => {
    const site = reader();
    await desk.beginWithMemory(site, newStory(LENGTH));
    await call(desk.page, 'draw', { sidebar: false });
    await site.edit(2, FACT('the cracked sundial'));
    await expect.poll(desk.status).toBe('cannot-deliver');
    await call(desk.page, 'draw', { sidebar: true });
    await expect.poll(site.held).toContain('the cracked sundial');
    await expect.poll(desk.status).toBe('drafts');
  });
}
