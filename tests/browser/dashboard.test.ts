import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { NO_MARKS } from '../../lib/memory/marks';
import { download, expectAccessible, openBook, summary, textOf, timeline, withExtension } from '../support/dashboard';
import { button, chooseFile, confirm, fillSettings, goTo, scriptedSite, unfold } from '../support/pages';
import { newStory, QUESTION } from '../support/test-story';

const world = withExtension();
const CONDENSED = { Method: 'Chapters', 'Recent story buffer': 1, Budget: 900, 'Chapter summary length': 100 };

it('opens a summary to its children, their text, and the passage behind a sentence', async () => {
  const { page } = world;
  const book = await openBook(page, 12, CONDENSED);
  await button(summary(page, 'Chapters 1–5'), '5 summaries').click();
  const chapter = summary(page, 'Chapter 2');
  await button(chapter, 'The text').click();
  await textOf(chapter).toContain(book.passages[5]);

  await button(chapter, /^Passage \d+$/)
    .first()
    .click();
  const dialog = page.getByRole('dialog');
  const sentence = await dialog.locator('p').first().innerText();
  await textOf(dialog.getByRole('listitem')).toContain(sentence.replace(/^[…\s]+|[…\s.]+$/g, ''));
  await confirm(page, 'Mark as Plot Point');
  await goTo(page, 'Notes');
  await textOf(page.getByRole('region', { name: 'Plot points' })).toContain(sentence);

  await button(page, /^Passages 1–25/).click();
  await expect.poll(() => summary(page, 'Chapters 1–5').and(page.locator(':focus')).count()).toBe(1);
});

it('searches the story, and shows a hit in the timeline', async () => {
  const { page } = world;
  const book = await openBook(page, 12, CONDENSED);
  await page.getByRole('searchbox').fill('no such words');
  await page.getByText('Nothing matches.').waitFor();
  await page.getByRole('searchbox').fill('Day 13 of');
  const hit = page
    .getByRole('region', { name: 'Search results' })
    .getByRole('listitem')
    .filter({ has: button(page, 'Read') })
    .first();
  await textOf(hit.locator('mark')).toBe('day 13 of');
  await button(hit, 'Show in Timeline').click();
  await textOf(summary(page, 'Chapter 4')).toContain(book.passages[13]);
});

it('follows the tab, and shows a receipt of exactly what its last turn was given', async () => {
  const { page, extension } = world;
  const site = await scriptedSite(extension, page, world.site.origin, 'sillytavern');
  const story = newStory(200);
  await site.show(story.passages, { title: story.name });
  await page.goto(`${extension.origin}/sidepanel.html#receipt`);
  await site.page.bringToFront();
  await textOf(page.getByRole('heading', { level: 1 })).toBe(story.name);
  const receipt = page.getByRole('region', { name: 'Last sent' });
  await textOf(receipt).toContain('Nothing has been sent yet');

  const sent = await site.turn(QUESTION);
  expect(sent).toContain(story.hidingPlace);
  await textOf(receipt).toContain('Reached the site');
  await receipt.locator('summary').dispatchEvent('click');
  await expect.poll(() => receipt.locator('details p').textContent()).toBe(sent);
  await textOf(page.locator('figure', { hasText: 'Budget' })).toMatch(/of 1,000 tokens\s+Timeline \d+/);
  await site.page.close();
});

it('holds on to a half-written note when the writer opens another story', async () => {
  const { page, extension } = world;
  const heading = textOf(page.getByRole('heading', { level: 1 }));
  const site = await scriptedSite(extension, page, `${world.site.origin}/held`, 'sillytavern');
  await site.show(newStory(10).passages, { title: 'Held' });
  await page.goto(`${extension.origin}/sidepanel.html?tab=${site.tabId}#notes`);
  await page.bringToFront();
  await page.getByLabel('New note').fill('Half a thought');
  await site.show(newStory(10).passages, { id: 'next', title: 'Next' });
  const popup = await site.popup();
  await popup.getByText('Next').waitFor();
  await popup.close();
  await page.bringToFront();
  await heading.toBe('Held');
  await button(page, 'Pin').click();
  await heading.toBe('Next');
  await goTo(page, 'Library');
  await page.getByRole('link', { name: 'Held' }).click();
  await goTo(page, 'Notes');
  await button(page, 'Edit Half a thought').waitFor();
  await site.page.close();
});

it('keeps a cast list that can be corrected', async () => {
  const { page } = world;
  await openBook(page, 6, {});
  await goTo(page, 'Cast');
  const cast = page.getByRole('region', { name: 'Cast' });
  await button(page, 'Edit Odo').click();
  await page.getByLabel('Aliases').fill('the bosun, Old Salt');
  await confirm(page, 'Save');
  await textOf(cast).toContain('also the bosun, Old Salt');
  await button(page, 'Remove Marit').click();
  await confirm(page, 'Remove');
  await button(page, 'Add Someone').click();
  await page.getByLabel('Name', { exact: true }).fill('The Kraken');
  await confirm(page, 'Add');
  await textOf(cast.locator('bdi')).toContain('The Kraken');
  await textOf(cast.locator('bdi')).not.toContain('Marit');
});

it('opens a summary with many beneath it a page at a time, and as far as a search hit', async () => {
  const { page } = world;
  const book = await openBook(page, 100, { Method: 'Rolling', 'Buffer length': 200 });
  await button(timeline(page).first(), /^\d+ summaries$/).click();
  const beneath = timeline(page).first().locator('> div > ol > li');
  await expect.poll(() => beneath.count()).toBe(30);
  await button(page, 'Show More').click();
  await expect.poll(() => beneath.count()).toBe(60);
  await page.getByRole('searchbox').fill(book.passages[390]);
  await button(page, 'Show in Timeline').last().click();
  await textOf(page.locator('li:focus')).toContain(book.passages[390]);
});

it('finds one story in a library of many, and says when a search has more matches than it shows', async () => {
  const { page } = world;
  const backup = JSON.parse(readFileSync('tests/fixtures/formats/backup-1.json', 'utf8'));
  const passages = Array.from({ length: 60 }, (_, n) => ({ text: `The heron came back on day ${n}.` }));
  const stories = Array.from({ length: 45 }, (_, n) => ({
    ...{ id: `many ${n}`, origin: 'https://many.test', source: '', title: `Voyage ${n}`, updatedAt: n },
    ...{ trimmed: 0, settings: {}, marks: NO_MARKS, passages, backups: [] },
  }));
  await goTo(page, 'Library');
  await chooseFile(
    page,
    'many.json',
    JSON.stringify({ ...backup, settings: {}, stories, summaries: [], readings: [] }),
  );
  const shelved = page.getByRole('list', { name: 'Library' }).getByRole('link');
  await page.getByRole('searchbox').fill('MANY.test');
  await expect.poll(() => shelved.count()).toBe(30);
  await button(page, 'Show More').click();
  await expect.poll(() => shelved.count()).toBe(45);
  await page.getByRole('searchbox').fill('４４ voyage many');
  await textOf(shelved).toBe('Voyage 44');
  await shelved.click();
  await page.getByRole('searchbox', { name: 'Search the story' }).fill('heron');
  await page.getByText('Only the first matches').waitFor();
});

it('exports, forgets and imports a story, and names what is wrong with a bad file', async () => {
  const { page } = world;
  const book = await openBook(page, 6, CONDENSED);
  await button(timeline(page).first(), 'Edit').click();
  await page.getByRole('dialog').getByLabel('Summary').fill('My own words.');
  await confirm(page, 'Save');
  await goTo(page, 'Library');
  const shelved = page.getByRole('listitem').filter({ has: page.getByRole('link', { name: book.name, exact: true }) });
  await textOf(shelved).toMatch(/30 passages · \d+ kB on disk/);

  const save = (format: string) =>
    download(page, async () => {
      await button(shelved, `Export ${book.name}`).click();
      await page.getByRole('radio', { name: format }).check();
      await confirm(page, 'Export');
    });
  const formats = { Markdown: '.md', lorebook: '.lorebook', 'World Info': '.json', 'story cards': '.json' };
  for (const [format, ending] of Object.entries(formats)) {
    const { name, text } = await save(format);
    expect(name.endsWith(ending), name).toBe(true);
    expect(text).toContain('My own words.');
  }
  const backup = await save('backup');

  await button(shelved, `Forget ${book.name}`).click();
  await confirm(page, 'Forget');
  await shelved.waitFor({ state: 'detached' });
  expect((await download(page, () => button(page, 'Back Up All').click())).text).not.toContain(book.passages[1]);

  await chooseFile(page, backup.name, backup.text.slice(0, 500));
  await textOf(page.getByRole('alert')).toMatch(/damaged|cut short|not/);
  await chooseFile(page, backup.name, backup.text);
  await textOf(page.getByRole('status')).toContain('Imported 1 story');
  await shelved.getByRole('link').click();
  await textOf(timeline(page).first()).toContain('My own words.');
});

it('shows markup in a story, its title and its speakers as text', async () => {
  const { page, extension } = world;
  const markup = '<b id=alive>$1 {title}</b><img src=x>';
  const site = await scriptedSite(extension, page, `${world.site.origin}/markup`, 'sillytavern');
  // Tags in a message are dress and are left out, so this is how a story comes to hold them as its text.
  const written = markup.replaceAll('<', '&lt;');
  await site.show(
    newStory(90).passages.map((text) => `Odo wrote ${written} on the wall. ${text}`),
    { title: markup },
  );
  await site.turn(QUESTION);
  const popup = await site.popup();
  await unfold(popup, 'Last sent');
  await textOf(popup.getByRole('main')).toContain(markup);
  expect(await popup.locator('#alive, main img').count()).toBe(0);
  await popup.close();

  await page.goto(`${extension.origin}/sidepanel.html?tab=${site.tabId}`);
  await page.bringToFront();
  await textOf(page.getByRole('heading', { level: 1 })).toBe(markup);
  const oldest = timeline(page).first();
  const beneath = oldest.getByRole('button', { name: /^\d+ summaries$|^The text$/, expanded: false }).first();
  while ((await beneath.innerText()) !== 'The text') await beneath.click();
  await beneath.click();
  await textOf(oldest).toContain(`Odo wrote ${markup} on the wall.`);
  await page.getByRole('searchbox').fill('<b id=alive>');
  await textOf(page.locator('mark').first()).toBe('<b id=alive>');
  expect(await page.locator('#alive, main img').count()).toBe(0);
  await goTo(page, 'Library');
  await button(page, `Forget ${markup}`).click();
  await textOf(page.getByRole('dialog').getByRole('heading')).toBe(`Forget “${markup}”?`);
  expect(await page.locator('#alive, main img').count()).toBe(0);
  await site.page.close();
});

it('works by keyboard alone', async () => {
  const { page } = world;
  await openBook(page, 12, CONDENSED);
  await page.reload();
  const { keyboard } = page;
  const hasFocus = (target) => target.evaluate((element) => element === document.activeElement);
  async function reach(target, key = 'Tab') {
    await target.waitFor();
    for (let presses = 0; !(await hasFocus(target)); presses++) {
      expect(presses, `${target} is out of reach`).toBeLessThan(60);
      await keyboard.press(key);
    }
  }
  const press = (target, key?) => reach(target, key).then(() => keyboard.press('Enter'));
  const link = (name: string) => page.getByRole('link', { name, exact: true });

  const edit = button(timeline(page).first(), 'Edit');
  await press(edit);
  await keyboard.press('Escape');
  await expect.poll(() => hasFocus(edit)).toBe(true);
  await keyboard.press('Enter');
  await reach(page.getByRole('dialog').getByLabel('Summary'));
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('Typed by hand.');
  await press(button(page, 'Save'));
  await textOf(timeline(page).first()).toContain('Typed by hand.');

  await press(link('Notes'), 'Shift+Tab');
  await reach(page.getByLabel('New note'));
  await keyboard.type('No mouse here.');
  await press(button(page, 'Pin'));
  await button(page, 'Edit No mouse here.').waitFor();

  await press(link('Settings'), 'Shift+Tab');
  await reach(page.getByLabel('Budget', { exact: true }));
  await keyboard.type('1234\n');
  await textOf(page.locator('figure', { hasText: 'Budget' })).toContain('of 1,234 tokens');
  await reach(page.getByRole('switch', { name: 'Memory for this story' }), 'Shift+Tab');
  await keyboard.press('Space');
  await textOf(page.getByRole('status')).toContain('Memory is off');

  await press(link('Library'), 'Shift+Tab');
  await reach(page.getByLabel('Import a File'));
});

it('passes axe in both themes, and fits a narrow panel', async () => {
  const { page } = world;
  await page.setViewportSize({ width: 320, height: 800 });
  await openBook(page, 9, { ...CONDENSED, Budget: 600 });
  async function check(ready) {
    await ready.first().waitFor();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
  }
  await button(page, /summaries$/)
    .first()
    .click();
  await check(button(page, 'The text'));
  await button(page, 'Condense…').click();
  await check(page.getByRole('dialog'));
  await page.keyboard.press('Escape');

  const ready = {
    Notes: 'Pinned notes',
    Cast: 'mentions',
    Receipt: 'The exact text',
    Maintenance: 'None yet',
    Library: 'on disk',
    Models: 'Engine benchmark',
  };
  for (const [section, text] of Object.entries(ready)) {
    await goTo(page, section);
    await check(page.getByText(text));
  }
  await goTo(page, 'Defaults');
  await fillSettings(page, { 'Span prompt': 'x'.repeat(4001) });
  await check(page.getByRole('alert'));
});
