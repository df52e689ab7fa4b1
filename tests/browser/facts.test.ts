import { expect, it } from 'vitest';
import { change, download, expectAccessible, nextMemory, settled, textOf, withExtension } from '../support/dashboard';
import { keepsFacts } from '../support/fact-model';
import { button, chooseFile, confirm, connectServer, goTo, importStory } from '../support/pages';
import { newStory } from '../support/test-story';

const world = withExtension();

const EVENTS = {
  3: 'The Compass passed to Mara.',
  9: 'Ilse promised to ring the harbour bell.',
  20: 'Odo lay dead in the millrace.',
  55: 'The Compass passed to Voss.',
  105: 'The Compass passed to Bram.',
};
const passages = newStory(180).passages.map((text, at) => `${text} ${EVENTS[at] ?? ''}`.trim());

it('lists facts by subject, and lets the writer add, correct, pin and strike them', async () => {
  const { page, model } = world;
  model.summarise = keepsFacts(1);
  await importStory(page, 'Compass.txt', passages.join('\n\n'));
  const facts = page.getByRole('region', { name: 'Facts', exact: true });
  const about = (name) => facts.getByRole('list', { name, exact: true });
  await goTo(page, 'Facts');
  await textOf(facts).toContain('Facts need a model');

  await goTo(page, 'Models');
  await connectServer(page, model.url);
  await button(page, 'Use mock-model')
    .or(page.getByRole('region', { name: 'Reading test' }))
    .first()
    .waitFor();
  await goTo(page, 'Story');
  await change(page, { Facts: false, Model: 'mock-model' });
  await settled(page);
  await goTo(page, 'Facts');
  await button(facts, 'Keep Track of Facts').click();
  await settled(page);

  await facts.getByRole('radio', { name: /^Things/ }).check();
  await textOf(about('Compass')).toMatch(/^is with Bram Passage 106 Was: is with Voss Passage 56 1 earlier$/);
  await button(facts, '1 earlier').click();
  await button(facts, 'Passage 4').click();
  await textOf(page.getByRole('dialog')).toContain(EVENTS[3]);
  await confirm(page, 'Close');

  await button(facts, 'Strike Compass: is with Bram').focus();
  await page.keyboard.press('Enter');
  await textOf(about('Compass')).toMatch(/is with Bram Struck.*is with Voss/);
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Bring back Compass: is with Bram');
  await page.keyboard.press('Enter');
  await textOf(about('Compass')).not.toContain('Struck');

  await button(facts, 'Correct Compass: is with Bram').click();
  await page.getByLabel('What is so').fill('is at the bottom of the well');
  await confirm(page, 'Save');
  await facts.getByRole('radio', { name: /^Promises/ }).check();
  await button(facts, /^Pin Ilse: promised/).click();
  await button(facts, 'Add a Fact').click();
  await page.getByLabel('Who or what').fill('Voss');
  await page.getByLabel('What is so').fill('is <b>Mara’s</b> father');
  await page.getByLabel('Kind').selectOption('secret');
  await confirm(page, 'Add');
  await textOf(about('Voss')).toBe('is <b>Mara’s</b> father Secret Added by you');
  await facts.getByRole('radio', { name: /^All/ }).check();
  await facts.getByRole('searchbox').fill('millrace odo');
  await button(facts, /^Strike Odo: is dead/).click();
  await textOf(facts.getByRole('heading', { level: 3 })).toBe('Odo');
  await facts.getByRole('searchbox').fill('');
  await facts.getByRole('radio', { name: 'Yours 4' }).check();
  await expectAccessible(page);

  const memory = await nextMemory(page);
  expect(memory).toMatch(/Ilse: promised to ring.*Compass: is at the bottom of the well.*Voss: is <b>/s);
  expect(memory).not.toMatch(/is with Bram|is dead/);

  await page.getByRole('searchbox', { name: 'Search the story' }).fill('compass well');
  await button(page, 'Show in Facts').click();
  await button(facts, /^Undo the correction/).click();
  await facts.getByRole('searchbox').fill('compass');
  await textOf(about('Compass')).toMatch(/^is with Bram/);

  await goTo(page, 'Library');
  const backup = await download(page, () => button(page, 'Back Up All').click());
  for (const words of ['is with Voss', 'Mara’s</b> father']) expect(backup.text).toContain(words);

  // The same story with 2,000 facts more: the page draws no more than a screenful or two.
  const crowd = Array.from({ length: 2000 }, (_, n) => ({
    id: `f${n}`,
    text: `Guest ${n % 150}: took seat ${n}`,
    changedAt: 1,
    facts: [],
    sources: [],
  }));
  const withCrowd = (key, value) => (key === 'marks' && value.facts ? { ...value, facts: crowd } : value);
  await chooseFile(page, 'crowd.json', JSON.stringify(JSON.parse(backup.text, withCrowd)));
  await textOf(page.getByRole('main')).toContain('Imported');
  await goTo(page, 'Story');
  await goTo(page, 'Facts');
  await facts.getByRole('searchbox').fill('');
  await facts.getByRole('radio', { name: /^All 2,0/ }).waitFor();
  expect(await facts.locator('li li').count()).toBeLessThanOrEqual(32);
});
