import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { expectAccessible, nextMemory, textOf, withExtension } from '../support/dashboard';
import { probeOf } from '../support/extension-probe';
import { button, chooseFile, confirm, goTo } from '../support/pages';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory } from '../support/sillytavern-behaviour';
import { newStory } from '../support/test-story';

const world = withExtension();
let tavern;

const entry = (uid, key, content, more = {}) => ({
  uid,
  key,
  keysecondary: [],
  content,
  order: 100,
  position: 0,
  ...more,
});
const BOOK = JSON.stringify({
  entries: {
    0: entry(0, ['wyvern'], 'Wyverns obey {{char}} and fear {{user}}.', { comment: 'Wyverns' }),
    1: entry(1, ['wyvern'], 'Wyverns are made of glass.', { disable: true }),
  },
});
const LORE = 'Wyverns obey Seraphina and fear User.';
const SUMMARY = 'Seraphina sold the astrolabe to Quill.';
const summarised = (mes) => ({ mes, extra: { qvink_memory: { memory: SUMMARY } } });
const times = (prompt, text) => prompt.split(text).length - 1;

beforeAll(async () => {
  tavern = await startSillyTavern();
  mkdirSync(join(tavern.user, 'worlds'), { recursive: true });
  writeFileSync(join(tavern.user, 'worlds/Beasts.json'), BOOK);
});
afterAll(() => tavern?.close());

it('takes a chat file’s summaries and a lorebook from the library, and undoes an import', async () => {
  const { page } = world;
  const rows = newStory(12).passages.map((mes, at) => ({ name: at % 2 ? 'Ilse' : 'Bram', is_user: at % 2 === 0, mes }));
  Object.assign(rows[1], summarised(rows[1].mes));
  rows.push(
    { name: 'Bram', is_user: true, mes: 'I show the astrolabe to the harpies.' },
    { ...rows[3], mes: 'They stare.' },
  );
  await chooseFile(page, 'Barge.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
  await button(page.getByRole('dialog'), 'Import').click();
  await textOf(page.getByRole('dialog')).toContain('1 note was added');
  await button(page.getByRole('dialog'), 'Close').click();
  const list = page.getByRole('list', { name: 'Waiting notes' });
  await list.getByText('Waits for: seraphina, quill, astrolabe').waitFor();

  await goTo(page, 'Library');
  const entries = Array.from({ length: 1000 }, (_, n) => ({ text: `Isle ${n} is bare.`, keys: [`isle ${n}`] }));
  entries.unshift(
    { text: 'Harpies hate {{user}}.', keys: ['harpy'] },
    { text: 'Harpies sing.', keys: ['harpy'], enabled: false },
  );
  await chooseFile(page, 'Isles.lorebook', JSON.stringify({ lorebookVersion: 4, entries }));
  await page.getByLabel('Into this story').waitFor();
  await textOf(page.getByRole('dialog')).toMatch(/1,002 entries.*cannot see/);
  await button(page.getByRole('dialog'), 'Import').click();
  await textOf(page.getByRole('dialog')).toContain('1,002 notes were added. 1 is switched off');
  await button(page.getByRole('dialog'), 'Close').click();
  await list.getByText('Harpies hate Bram.').waitFor();
  expect(await list.getByRole('listitem').count()).toBe(10);
  await expectAccessible(page);
  const memory = await nextMemory(page);
  expect(memory).toContain('Harpies hate Bram.');
  expect(memory).not.toMatch(/Harpies sing|is bare/);

  await goTo(page, 'Notes');
  await page.getByLabel('Search the waiting notes').fill('sing');
  await textOf(list).not.toContain('is bare');
  await button(page, 'Switch On: Harpies sing.').click();
  await button(page, 'Edit Harpies sing.').click();
  await page.getByRole('dialog').getByLabel('Note', { exact: true }).fill('Harpies sing at dusk.');
  await confirm(page, 'Save');
  await button(page, 'Undo Import: Isles.lorebook').click();
  await confirm(page, 'Remove');
  const after = await nextMemory(page);
  expect(after).toContain('Harpies sing at dusk.');
  expect(after).not.toContain('Harpies hate');
});

it('sends notes in SillyTavern when their subject comes up, and none that it sends itself', async () => {
  const { page, extension } = world;
  const probe = probeOf(page);
  const st = await visitSillyTavern(await extension.context.newPage(), tavern);
  const story = newStory(300);
  const { id } = await openStory({ st, probe, tavern }, story, story.passages.with(3, summarised(story.passages[3])));

  await page.bringToFront();
  await page.goto(page.url().replace(/[?#].*/, `?story=${encodeURIComponent(id)}#notes`));
  await page.getByLabel('New note').fill('The ferryman cannot swim.');
  await page.getByLabel('Send only when').fill('ferryman, Odo');
  await button(page, 'Add Waiting Note').click();
  await page.getByText('Waits for: ferryman, Odo').waitFor();
  await button(page, 'Import as Notes').click();
  await page.getByRole('dialog').waitFor();
  await button(page.getByRole('dialog'), 'Import').click();
  await page.getByText('1 note from qvink').waitFor();
  for (const outcome of ['2 notes were added', 'No notes were added. 2 had been imported before']) {
    await page.keyboard.press('Escape');
    await chooseFile(page, 'Beasts.json', BOOK, 'Import Notes');
    await button(page.getByRole('dialog'), 'Import').click();
    await textOf(page.getByRole('dialog')).toContain(outcome);
  }
  await confirm(page, 'Close');

  await st.page.bringToFront();
  const TURN = 'I ask the ferrymen about WYVERNS, a wyvern, and Quill’s astrolabe.';
  const first = await st.send(TURN);
  expect([LORE, SUMMARY, 'cannot swim', 'made of glass'].map((text) => times(first, text))).toEqual([1, 1, 1, 0]);
  await page.bringToFront();
  await goTo(page, 'Receipt');
  const receipt = page.getByRole('region', { name: 'Last sent' });
  await textOf(receipt).toMatch(/Waiting note.*Wyverns obey/i);

  await st.page.bringToFront();
  await st.command('/world silent=true Beasts');
  await st.command('/inject id=qvink position=after * Seraphina sold the astrolabe to Quill.');
  const second = await st.send(TURN);
  expect([LORE, SUMMARY, 'cannot swim'].map((text) => times(second, text))).toEqual([1, 1, 1]);
  const sentNotes = async () =>
    (await probe.ask('receipt', { story: id })).items
      .filter(({ section }) => section === 'waitingNote')
      .map(({ text }) => text);
  await expect.poll(sentNotes).toEqual(['The ferryman cannot swim.']);

  await st.command('/flushinject | /cut 3');
  expect(await st.send(TURN)).not.toContain(SUMMARY);
});
