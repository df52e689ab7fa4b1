import { describe, expect, it } from 'vitest';
import {
  change,
  newBook,
  nextMemory,
  openBook,
  places,
  settled,
  summary,
  textOf,
  timeline,
  withExtension,
} from '../support/dashboard';
import { sentencesFrom } from '../support/mock-model';
import { button, confirm, connectServer, goTo, importStory } from '../support/pages';

const world = withExtension();
const CHAPTERS = { Method: 'Chapters', 'Recent story buffer': 0 };
const chapters = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, n) => `Chapter ${first + n}`);
const map = () => world.page.locator('figure', { hasText: 'Story map' });

async function edit(place: string, text: string) {
  await button(summary(world.page, place), 'Edit').first().click();
  await world.page.getByRole('dialog').getByLabel('Summary').fill(text);
  await confirm(world.page, 'Save');
}

describe('with drafts alone', () => {
  it('leaves the recent chapters word for word, and with no buffer summarises each as it ends', async () => {
    const { page } = world;
    await openBook(page, 10, { Method: 'Chapters', Window: 4000 });
    await textOf(map()).toContain('Word for word');
    await places(page).toEqual(chapters(1, 3));
    await change(page, { 'Recent story buffer': 0 });
    await places(page).toEqual(chapters(1, 10));
    await textOf(timeline(page).last()).toContain('Draft');
  });

  it('takes the writer’s own break token, however it is spaced', async () => {
    const { page } = world;
    const book = newBook(3);
    await importStory(page, book.file, book.text(0, '@ @ @'));
    await change(page, { ...CHAPTERS, 'Break token': '@@@' });
    await places(page).toEqual(chapters(1, 3));
  });

  it('counts scene breaks under headings only when told to', async () => {
    const { page } = world;
    const parts = [newBook(2), newBook(2), newBook(2)].map((book, n) => `Chapter ${n + 1}\n\n${book.text()}`);
    await importStory(page, 'Headings.txt', parts.join('\n\n'));
    await change(page, CHAPTERS);
    await places(page).toEqual(chapters(1, 3).flatMap((chapter) => [chapter, chapter]));
    await change(page, { 'Scene breaks count': false });
    await places(page).toEqual(chapters(1, 3));
  });

  it('keeps the memory of trimmed chapters, and numbers the rest after them', async () => {
    const { page } = world;
    const book = await openBook(page, 24, { ...CHAPTERS, Budget: 8000 });
    await importStory(page, book.file, book.text(20));
    await textOf(page.getByRole('main')).toContain('We took it as trimmed');
    await textOf(map()).toContain('Trimmed 100');
    await places(page).toEqual(chapters(1, 24));

    await button(page, 'I Deleted It').click();
    await places(page).toEqual(chapters(1, 4));
    await change(page, { 'Trim anchor': 21 });
    await places(page).toEqual(chapters(21, 24));
  });

  it('resets tracking after a backup, which brings the trimmed past back', async () => {
    const { page } = world;
    const book = await openBook(page, 6, CHAPTERS);
    await importStory(page, book.file, book.text(2));
    await goTo(page, 'Maintenance');
    await button(page, 'Reset Tracking…').click();
    await confirm(page, 'Reset');
    await textOf(map()).not.toContain('Trimmed');
    await textOf(page.getByRole('region', { name: 'Backups' })).toContain('Before a reset');
    await button(page, 'Restore').click();
    await confirm(page, 'Restore');
    await textOf(map()).toContain('Trimmed 10');
  });
});

describe('with a model', () => {
  const calls = () => world.model.summaryCalls.length;
  /** The model now keeps only the first sentence, so that what it writes again can be told from what it wrote. */
  const beTerse = () => {
    world.model.summarise = (prompt) => sentencesFrom(prompt).replace(/(?<=\.) .*/, '');
  };

  it('is connected from the dashboard', async () => {
    const { page, model } = world;
    await goTo(page, 'Models');
    await connectServer(page, model.url);
    await button(page, 'Use mock-model')
      .or(page.getByRole('region', { name: 'Reading test' }))
      .waitFor();
    await openBook(page, 2, CHAPTERS);
    await settled(page);
    await textOf(map()).toContain('Layer 1 10');
  });

  it('condenses older chapters in groups, in story order, and uncondenses for nothing', async () => {
    const { page } = world;
    const tight = { Budget: 900, Recall: false, 'Condense at': 60, 'Detailed chapters to keep': 2, 'Group size': 4 };
    await openBook(page, 10, { ...CHAPTERS, ...tight, 'Chapter summary length': 100 });
    await places(page).toEqual(['Chapters 1–4', 'Chapters 5–8', 'Chapter 9', 'Chapter 10']);
    await settled(page);

    const before = calls();
    await button(summary(page, 'Chapters 1–4'), 'Uncondense').click();
    await places(page).toEqual([...chapters(1, 4), 'Chapters 5–8', 'Chapter 9', 'Chapter 10']);
    await page.reload();
    await settled(page);
    await places(page).toContain('Chapter 1');
    expect(calls()).toBe(before);

    await button(page, 'Let It Merge Again').click();
    await places(page).toContain('Chapters 1–4');
  });

  it('condenses a range by hand, with its own limit and prompt', async () => {
    const { page, model } = world;
    await openBook(page, 5, CHAPTERS);
    await button(page, 'Condense…').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('From').selectOption('Chapter 2');
    await dialog.getByRole('combobox', { name: 'To' }).selectOption('Chapter 4');
    await dialog.getByLabel('Your own prompt').fill('Dwell on the boats.');
    await dialog.getByLabel('Token limit').fill('3');
    await button(dialog, 'Condense').click();
    await textOf(dialog.getByRole('alert')).toContain('from 20 to');
    await dialog.getByLabel('Token limit').fill('40');
    await confirm(page, 'Condense');

    await places(page).toEqual(['Chapter 1', 'Chapters 2–4', 'Chapter 5']);
    await settled(page);
    expect(model.summaryCalls.some(({ prompt }) => prompt.includes('Dwell on the boats.'))).toBe(true);
    const size = await summary(page, 'Chapters 2–4').locator('> header small').innerText();
    expect(Number.parseInt(size, 10)).toBeLessThanOrEqual(40);
  });

  it('regenerates a changed chapter, or flags it and lets the writer choose', async () => {
    const { page } = world;
    const book = await openBook(page, 4, CHAPTERS);
    await settled(page);
    async function rewrite(...indices: number[]) {
      for (const index of indices) book.passages[index] = `Quillon burned ${index} granaries that night.`;
      const before = calls();
      await importStory(page, book.file, book.text());
      await settled(page);
      return calls() - before;
    }
    expect(await rewrite(4)).toBe(1);
    await textOf(summary(page, 'Chapter 2')).toContain('Quillon');

    await change(page, { 'Changed chapters': 'Ask me' });
    expect(await rewrite(8, 12)).toBe(0);
    await textOf(map()).toContain('Changed 10');
    await textOf(summary(page, 'Chapter 3').locator('> header')).toMatch(/Draft\s+Changed/);
    await button(summary(page, 'Chapter 3'), 'Keep the Old Summary').click();
    await button(summary(page, 'Chapter 4'), 'Regenerate').click();
    await textOf(map()).not.toMatch(/Changed|Draft/);
    expect(await summary(page, 'Chapter 3').innerText()).not.toContain('Quillon');
    expect(await summary(page, 'Chapter 4').innerText()).toContain('Quillon');
  });

  it('regenerates one summary, and can go back to the version before', async () => {
    const { page } = world;
    await openBook(page, 2, CHAPTERS);
    await settled(page);
    const words = summary(page, 'Chapter 2').locator('> div').first();
    const [first, before] = [await words.innerText(), calls()];
    beTerse();
    await button(summary(page, 'Chapter 2'), 'Regenerate').click();
    await textOf(words).not.toBe(first);
    expect(calls()).toBe(before + 1);

    await button(page, 'Versions').click();
    await page.getByRole('radio').first().check();
    await confirm(page, 'Use This Version');
    await textOf(words).toBe(first);
  });

  it('keeps the draft when the checks reject a summary, and says why', async () => {
    const { page, model } = world;
    model.summarise = () => "I'm sorry, but I can't help with that request.";
    await openBook(page, 2, CHAPTERS);
    await textOf(summary(page, 'Chapter 1')).toContain('The model refused, so the draft stands.');
    await textOf(map()).toContain('Failed');
  });

  it('rebuilds after saying what it will redo, keeps edits and three backups, and restores one', async () => {
    const { page, model } = world;
    await openBook(page, 4, CHAPTERS);
    await settled(page);
    await edit('Chapter 1', 'Odo was never on the voyage.');
    const first = await nextMemory(page);

    async function rebuild(name: string, preview: RegExp) {
      await goTo(page, 'Maintenance');
      await button(page, name).click();
      await textOf(page.getByRole('dialog')).toMatch(preview);
      await confirm(page, 'Rebuild');
    }
    await rebuild('Rebuild Outdated…', /reused\s+3\s+Summaries written again\s+0/);
    beTerse();
    model.mode = 'hang';
    await rebuild('Rebuild All…', /reused\s+0\s+Summaries written again\s+3\s+Your edits, kept\s+1/);
    await button(page, 'Pause').click();
    await page.reload();
    model.release();
    await button(page, 'Resume').click();
    await settled(page);
    const rebuilt = await nextMemory(page);
    expect(rebuilt).not.toBe(first);
    expect(rebuilt).toContain('Odo was never on the voyage.');

    await goTo(page, 'Maintenance');
    await button(page, 'Restore').first().click();
    await confirm(page, 'Restore');
    expect(await nextMemory(page)).toBe(first);

    await rebuild('Rebuild Outdated…', /reused\s+3/);
    await expect.poll(() => button(page, 'Restore').count()).toBe(3);
  });

  it('keeps an edit through a merge, flags it when its source changes, and reverts it', async () => {
    const { page } = world;
    const book = await openBook(page, 4, CHAPTERS);
    await settled(page);
    await edit('Chapter 2', 'Marit is secretly the harbour master.');
    await button(page, 'Condense…').click();
    await confirm(page, 'Condense');
    await places(page).toContain('Chapters 1–2');
    await settled(page);
    expect(world.model.summaryCalls.at(-1).prompt).toContain('Marit is secretly the harbour master.');

    book.passages[5] = 'Nothing at all happened on the fifth day.';
    await importStory(page, book.file, book.text());
    await button(page, '2 summaries').click();
    await textOf(summary(page, 'Chapter 2')).toContain('Marit is secretly the harbour master.');
    await textOf(summary(page, 'Chapter 2')).toContain('The text behind your edit has changed');
    await button(summary(page, 'Chapter 2'), 'Keep My Edit').click();
    await textOf(summary(page, 'Chapter 2')).not.toContain('Changed');

    await button(summary(page, 'Chapter 2'), 'Revert Edit').click();
    await confirm(page, 'Revert Edit');
    await textOf(summary(page, 'Chapter 2')).not.toContain('harbour master');
  });
});
