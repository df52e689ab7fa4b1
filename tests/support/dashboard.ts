import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { launch } from './chromium';
import { LOOPBACK_ONLY, serve } from './loopback';
import { mockModel, sentencesFrom } from './mock-model';
import { fillSettings, goTo, importStory } from './pages';
import { newStory } from './test-story';

const PASSAGES_A_CHAPTER = 4;

/** Chapters of four paragraphs, each followed by a break. No two books share a paragraph. */
export function newBook(chapters: number) {
  const { name, passages } = newStory(chapters * PASSAGES_A_CHAPTER);
  const text = (from = 0, mark = '***') =>
    Array.from({ length: chapters }, (_, n) => passages.slice(n * PASSAGES_A_CHAPTER, (n + 1) * PASSAGES_A_CHAPTER))
      .slice(from)
      .flatMap((chapter) => [...chapter, mark])
      .join('\n\n');
  return { name, file: `${name}.txt`, passages, text };
}

/** One browser, mock model and blank site for a file of tests. An error on any page fails the test. */
export function withExtension() {
  const world = { extension: undefined, page: undefined, model: undefined, site: undefined };
  const errors = [];
  beforeAll(async () => {
    [world.extension, world.model, world.site] = await Promise.all([
      launch({ args: [LOOPBACK_ONLY] }),
      mockModel(),
      serve((_, response) => response.end()),
    ]);
    const { context } = world.extension;
    context.setDefaultTimeout(20_000);
    context.on('weberror', (error) => errors.push(error.error().message));
    context.on('console', (message) => message.text().startsWith('[i18n]') && errors.push(message.text()));
    // The welcome page takes the front when it opens, and a page behind it would draw once a second.
    await vi.waitUntil(() => context.pages().some((page) => page.url().endsWith('/welcome.html')), 20_000);
    world.page = await world.extension.open('sidepanel.html#library');
  });
  afterEach(async () => {
    Object.assign(world.model, { reads: true, summarise: sentencesFrom }).release();
    await world.page.bringToFront();
    await world.page.keyboard.press('Escape');
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([world.extension?.close(), world.model?.close(), world.site?.close()]));
  return world;
}

export const textOf = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' '));

export const timeline = (page) => page.getByRole('list', { name: 'Timeline' }).locator('> li');

/** What the timeline's summaries are called, in order. */
export const places = (page) => expect.poll(() => timeline(page).locator('> header > h2').allInnerTexts());

export const summary = (page, place: string) => page.getByRole('listitem', { name: place, exact: true }).first();

export const settled = (page) => textOf(page.getByRole('status')).toContain('up to date');

/** Changes the open story's settings, and goes back to its timeline. */
export async function change(page, settings) {
  await goTo(page, 'Settings');
  await fillSettings(page, settings);
  await goTo(page, 'Timeline');
}

export async function openBook(page, chapters: number, settings) {
  const book = newBook(chapters);
  await importStory(page, book.file, book.text());
  await change(page, settings);
  return book;
}

/** The exact text that the next turn would be given. */
export async function nextMemory(page): Promise<string> {
  await goTo(page, 'Receipt');
  const exact = page.getByRole('region', { name: 'Next turn' }).locator('details');
  await exact.locator('summary').click();
  const text = await exact.locator('p').innerText();
  await goTo(page, 'Timeline');
  return text;
}

export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`));
    expect(found).toEqual([]);
  }
}

export async function download(page, act) {
  const [file] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}
