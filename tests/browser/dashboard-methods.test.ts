import { beforeAll, describe, expect, it } from 'vitest';
import { DEFAULT_PROMPTS } from '../../lib/summarize/prompts';
import { change, nextMemory, openBook, places, settled, textOf, timeline, withExtension } from '../support/dashboard';
import { sentencesFrom } from '../support/mock-model';
import { button, confirm, connectServer, fillSettings, goTo, importStory, unfold } from '../support/pages';
import { newStory } from '../support/test-story';

const world = withExtension();
const MODEL = { Model: 'mock-model' };
const field = (label: string) => world.page.getByLabel(label, { exact: true });

async function openTurns(turns: number, settings) {
  const { name, passages } = newStory(turns);
  const show = (length: number) => importStory(world.page, `${name}.txt`, passages.slice(0, length).join('\n\n'));
  await show(turns);
  await change(world.page, settings);
  return { passages, show };
}

beforeAll(async () => {
  const { page, model } = world;
  await goTo(page, 'Models');
  await connectServer(page, model.url);
  await button(page, 'Use Drafts only').click();
  await button(page, 'Use mock-model').waitFor();
});

describe('Layers', () => {
  const SMALL = { Method: 'Layers', 'Verbatim turns': 2, 'Turn factor': 2, 'Snippets per layer': 2, 'Layer factor': 2 };

  it('overflows from layer to layer, and merges within the top one or drops its oldest', async () => {
    const { page } = world;
    await openTurns(12, { ...SMALL, Window: 4000, Layers: 2 });
    await places(page).toEqual(['Passages 1–4', 'Passages 5–8', 'Passages 9–10']);
    await change(page, { Layers: 1 });
    await places(page).toHaveLength(2);
    await textOf(timeline(page).first()).toMatch(/^Passages 1–/);

    await change(page, { 'When the top layer is full': 'Drop the oldest' });
    await places(page).toEqual(['Passages 7–8', 'Passages 9–10']);
    await textOf(page.locator('figure', { hasText: 'Story map' })).toContain('Dropped 6');
    await textOf(page.getByRole('main')).toContain('has let go of the story’s start (6 passages)');
  });

  it('draws the layers as the settings change', async () => {
    const { page } = world;
    await openTurns(12, { Method: 'Layers' });
    await goTo(page, 'Settings');
    const picture = page.locator('figure', { hasText: 'How the layers fill' });
    await textOf(picture).toContain('they hold 322 turns in about 1,440 tokens');
    await fillSettings(page, { ...SMALL, Layers: 2 });
    await textOf(picture).toContain('they hold 14 turns in about 240 tokens');
    await textOf(picture).toMatch(/Layer 2\s+2 × 4 turns\s+Layer 1\s+1 × 2 turns/);
    await picture.getByRole('slider').press('End');
    await textOf(picture).toContain('the top layer has merged within itself');
  });

  it('lists the plot points that are found or marked, and gives the writer’s the slots', async () => {
    const { page, model } = world;
    model.summarise = (prompt) => `★ ${sentencesFrom(prompt)}`;
    await openTurns(6, { ...SMALL, 'Plot point slots': '1,2', ...MODEL });
    await settled(page);
    await goTo(page, 'Notes');
    const points = page.getByRole('region', { name: 'Plot points' }).getByRole('listitem');
    await textOf(points).toContain('Found by the model');

    for (const [passage, text] of [
      [4, 'The mill burns.'],
      [5, 'Odo turns traitor.'],
      [6, 'The fleet sails.'],
    ]) {
      await page.getByLabel('New plot point').fill(text);
      await page.getByLabel('At passage').fill(String(passage));
      await button(page, 'Mark as Plot Point').click();
      await expect.poll(() => page.getByLabel('New plot point').inputValue()).toBe('');
    }
    await expect
      .poll(() => points.locator('p').allInnerTexts())
      .toEqual(['The fleet sails.', 'Odo turns traitor.', 'The mill burns.']);
    await button(page, 'Remove The fleet sails.').click();
    await textOf(points).not.toContain('The fleet sails.');
    expect(await nextMemory(page)).toContain('Odo turns traitor.');
  });
});

describe('Rolling', () => {
  const ROLLING = { Method: 'Rolling', Window: 100, 'Buffer length': 300, 'Output length': 80 };
  const box = () => world.page.getByLabel('Rolling summary');

  it('starts once the story outgrows the window, with the model’s settings as given', async () => {
    const { page, model } = world;
    const tuning = { Temperature: 0.65, 'Repetition penalty': 1.15, 'Length preference': 'Brief' };
    await openTurns(12, { ...ROLLING, Window: 5000, ...tuning });
    await textOf(page.getByRole('status')).toContain('still fits');
    expect(await box().count()).toBe(0);
    await change(page, { Window: 100, ...MODEL });
    await settled(page);
    expect(await box().inputValue()).toContain('voyage');
    const { body } = model.summaryCalls.at(-1);
    expect(body.temperature).toBe(0.65);
    expect(Object.values(body)).toContain(1.15);
  });

  it('is edited in its box, kept per turn, and restored', async () => {
    const { page } = world;
    const { show } = await openTurns(24, { ...ROLLING, ...MODEL });
    await show(12);
    await settled(page);
    const earlier = await box().inputValue();
    await show(24);
    await settled(page);
    const later = await box().inputValue();
    expect(later).not.toBe(earlier);
    await show(12);
    await expect.poll(() => box().inputValue()).toBe(earlier);

    await show(24);
    await box().fill('They were all at sea.');
    await button(page, 'Save').click();
    await textOf(timeline(page).first()).toContain('Your edit');
    expect(await nextMemory(page)).toContain('They were all at sea.');
    await button(page, 'Restore Previous').click();
    await expect.poll(() => box().inputValue()).toBe(later);
    await button(page, 'Restore Previous').click();
    await expect.poll(() => box().inputValue()).not.toBe(later);
    expect(await box().inputValue()).toContain('voyage');
  });

  it('covers new turns with drafts while updates are paused', async () => {
    const { page, model } = world;
    const { show } = await openTurns(30, ROLLING);
    await show(12);
    await change(page, MODEL);
    await settled(page);
    const [held, calls] = [await box().inputValue(), model.summaryCalls.length];
    await fillSettings(page, { 'Pause updates': true });
    await show(30);
    await textOf(timeline(page).last()).toContain('Draft');
    expect([await box().inputValue(), model.summaryCalls.length]).toEqual([held, calls]);

    await fillSettings(page, { 'Pause updates': false });
    await expect.poll(() => box().inputValue()).not.toBe(held);
  });
});

describe('every method', () => {
  it('works with drafts alone, and says which settings then have no effect', async () => {
    const { page } = world;
    await openBook(page, 12, { Recall: false });
    for (const Method of ['Chapters', 'Layers', 'Rolling', 'Auto']) {
      await change(page, { Method });
      await textOf(timeline(page).first()).toContain('Draft');
      expect(await nextMemory(page)).toMatch(/of voyage|before the light failed/);
    }
    await goTo(page, 'Settings');
    await unfold(page, 'Style');
    await textOf(field('Narration').locator('..')).toContain('No effect on drafts');
    await textOf(field('Budget').locator('..')).not.toContain('No effect on drafts');

    await fillSettings(page, MODEL);
    await textOf(page.getByRole('region', { name: 'Reading test' })).toMatch(
      /passed the reading test, with (\d+) of \1/,
    );
    await textOf(field('Narration').locator('..')).not.toContain('No effect on drafts');
  });

  it('writes with the narration, protagonist, prompt and editing pass that were chosen', async () => {
    const { page, model } = world;
    const style = { Narration: 'Second person', Protagonist: 'Tamsin', 'Editing pass': true };
    const before = model.summaryCalls.length;
    await openBook(page, 2, {
      Method: 'Chapters',
      'Recent story buffer': 0,
      ...style,
      'Span prompt': 'List the chores.',
      ...MODEL,
    });
    await settled(page);
    const prompts = model.summaryCalls.slice(before).map(({ prompt }) => prompt);
    expect(prompts).toHaveLength(4);
    expect(prompts[0]).toMatch(/List the chores\..*second person.*Tamsin/);
    expect(prompts.at(-1)).toContain(DEFAULT_PROMPTS.editingPrompt);

    await goTo(page, 'Settings');
    await unfold(page, 'Prompts');
    await button(page, /^Reset Span prompt to/).click();
    await expect.poll(() => field('Span prompt').inputValue()).toBe(DEFAULT_PROMPTS.spanPrompt);
    await goTo(page, 'Timeline');
    await textOf(timeline(page).first()).toContain('Outdated');
  });

  it('follows the defaults until a story has its own, and refuses a bad value beside its field', async () => {
    const { page } = world;
    const meter = page.locator('figure', { hasText: 'Budget' });
    await goTo(page, 'Defaults');
    await fillSettings(page, { Budget: 1500 });
    await openBook(page, 2, {});
    await textOf(meter).toContain('of 1,500 tokens');
    await goTo(page, 'Settings');
    await fillSettings(page, { Budget: 700 });
    await fillSettings(page, { Budget: 'lots', Window: 40 });
    await textOf(field('Budget').locator('..').getByRole('alert')).toBe(
      'Budget must be a whole number from 50 to 100000.',
    );
    expect(await field('Budget').inputValue()).toBe('lots');
    await textOf(meter).toContain('of 700 tokens');

    await button(page, /^Reset Budget to/).click();
    await expect.poll(() => field('Budget').inputValue()).toBe('1500');
    await goTo(page, 'Defaults');
    await button(page, /^Reset Budget to/).click();
    await expect.poll(() => field('Budget').inputValue()).toBe('2000');
  });

  it('always sends pinned notes, and starts a new story from an old one’s memory', async () => {
    const { page } = world;
    const old = await openBook(page, 4, {});
    await goTo(page, 'Notes');
    for (const note of ['Odo cannot swim.', 'It is always winter.']) {
      await page.getByLabel('New note').fill(note);
      await button(page, 'Pin').click();
      await expect.poll(() => page.getByLabel('New note').inputValue()).toBe('');
    }
    await button(page, 'Edit Odo cannot swim.').click();
    await page.getByRole('dialog').getByLabel('Note', { exact: true }).fill('Odo cannot read.');
    await confirm(page, 'Save');
    await button(page, 'Remove It is always winter.').click();
    await confirm(page, 'Remove');

    await importStory(page, 'Sequel.txt', 'Years later, a stranger asked where Ysolde hid the amber key.');
    await button(page, 'Continue From…').click();
    const earlier = page.getByRole('option', { name: `${old.name} (From a file` });
    await page.getByLabel('The earlier story').selectOption(await earlier.getAttribute('value'));
    await confirm(page, 'Continue');
    const memory = await nextMemory(page);
    expect(memory).toContain(old.passages[2]);
    expect(memory).toContain('Odo cannot read.');
    expect(memory).not.toContain('winter');
  });
});
