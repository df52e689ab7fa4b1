import { expect, it, onTestFinished } from 'vitest';
import {
  change,
  download,
  expectAccessible,
  nextMemory,
  openBook,
  places,
  settled,
  summary,
  textOf,
  timeline,
  withExtension,
} from '../support/dashboard';
import { probeOf } from '../support/extension-probe';
import { keepsFacts } from '../support/fact-model';
import { sentencesFrom } from '../support/mock-model';
import { button, chooseFile, confirm, fillSettings, goTo, importStory, scriptedSite, unfold } from '../support/pages';
import { newStory } from '../support/test-story';

const world = withExtension();
const region = (page, name) => page.getByRole('region', { name, exact: true });
const ask = (type, data?) => probeOf(world.page).ask(type, data);
const storyId = (page) => new URL(page.url()).searchParams.get('story');

async function pin(page, text) {
  await goTo(page, 'Notes');
  await page.getByLabel('New note').fill(text);
  await button(page, 'Pin').click();
  await page.getByRole('button', { name: `Edit ${text.slice(0, 100)}` }).waitFor();
}

async function retype(page, opener, text) {
  await opener.click();
  await page.getByRole('dialog').getByRole('textbox').first().fill(text);
  await confirm(page, 'Save');
}

async function exported(page, format) {
  await goTo(page, 'Timeline');
  await button(page, /^Export /).click();
  await page.getByLabel(format).check();
  return (await download(page, () => confirm(page, 'Export'))).text;
}

async function importBackup(page, text) {
  await goTo(page, 'Library');
  await chooseFile(page, 'backup.json', text);
  await page.getByText('Imported 1 story').waitFor();
  await goTo(page, 'Story');
}

async function useModel(page) {
  await ask('changeSettings', { story: storyId(page), set: { model: world.model.id } });
  await settled(page);
}

async function maintain(page, opener, action) {
  await goTo(page, 'Maintenance');
  await button(page, opener).first().click();
  await confirm(page, action);
}

it('keeps the later word over an imported backup, and goes back to a restored one and forward again', async () => {
  const { page } = world;
  await openBook(page, 4, {});
  await useModel(page);
  await pin(page, 'Odo is alive.');
  await pin(page, 'Marit has the key.');
  const file = await exported(page, 'Erstwhile backup');
  await maintain(page, 'Rebuild Outdated…', 'Rebuild');
  await goTo(page, 'Notes');
  await retype(page, button(page, 'Edit Odo is alive.'), 'Odo is dead.');
  await button(page, 'Remove Marit has the key.').click();
  await confirm(page, 'Remove');
  const notes = async () => /\[Notes\]\n(.*?)(\n\n|$)/s.exec(await nextMemory(page))[1];

  await importBackup(page, file);
  expect(await notes()).toBe('Odo is dead.');
  await maintain(page, 'Restore', 'Restore');
  expect(await notes()).toBe('Odo is alive.\nMarit has the key.');
  await maintain(page, 'Restore', 'Restore');
  expect(await notes()).toBe('Odo is dead.');

  await goTo(page, 'Maintenance');
  await textOf(region(page, 'Removed and replaced')).toContain('Odo is alive. Note · Replaced');
  await expectAccessible(page);
  await button(page, 'Recover Marit has the key.').click();
  await button(page, 'Recover Marit has the key.').waitFor({ state: 'detached' });
  expect(await notes()).toBe('Odo is dead.\nMarit has the key.');
});

it('brings a story back with the settings that it inherited, and leaves the defaults alone', async () => {
  const { page } = world;
  const setDefault = (Method) => goTo(page, 'Defaults').then(() => fillSettings(page, { Method }));
  await setDefault('Layers');
  onTestFinished(() => ask('changeSettings', { reset: ['method'] }));
  await openBook(page, 12, {});
  // Recall is left aside, since it changes as the story is indexed by meaning.
  const told = async () => (await nextMemory(page)).split('[Recalled')[0];
  const [before, file] = [await told(), await exported(page, 'Erstwhile backup')];
  await setDefault('Rolling');
  await importBackup(page, file);
  expect(await told()).toBe(before);
  expect((await ask('settings', {})).global).toEqual({ method: 'rolling' });
});

it('keeps the writer’s plot point at its own passage, past a model’s later ones, and exports it', async () => {
  const { page, model } = world;
  const { name, passages } = newStory(150);
  const twin = 'The bell rang three times over the harbour.';
  await importStory(page, `${name}.txt`, passages.with(2, twin).with(11, twin).join('\n\n'));
  await change(page, { Method: 'Layers' });
  await goTo(page, 'Notes');
  await page.getByLabel('New plot point').fill('The second bell was for Odo.');
  await page.getByLabel('At passage').fill('12');
  await button(page, 'Mark as Plot Point').click();
  model.summarise = (prompt) => `★ ${sentencesFrom(prompt)}`;
  await useModel(page);
  const points = region(page, 'Plot points').getByRole('listitem');
  await expect.poll(() => points.count()).toBe(4);
  await textOf(points.last()).toContain('The second bell was for Odo. Passage 12 · Marked by you');
  expect(await exported(page, 'Markdown')).toMatch(/## Turning points\n\nThe second bell was for Odo/);
});

it('keeps an edit under Auto and one of the Rolling box, each where it applies', async () => {
  const { page } = world;
  await openBook(page, 40, { Budget: 4000 });
  await retype(page, button(timeline(page).nth(1), 'Edit'), 'Made under Auto.');
  await change(page, { Method: 'Rolling' });
  const box = page.getByLabel('Rolling summary');
  await box.fill(`${await box.inputValue()} Made under Rolling.`);
  await goTo(page, 'Notes');
  await goTo(page, 'Timeline');
  await button(page, 'Save').click();
  await button(page, 'Restore Previous').waitFor();
  expect(await nextMemory(page)).toMatch(/Made under Rolling\..*Made under Auto\./s);
  await change(page, { Method: 'Chapters', 'Recent story buffer': 0 });
  await places(page).toContain('Chapter 40');
  expect(await nextMemory(page)).toMatch(/Made under Auto\..*\[Notes\]\nMade under Rolling\.(\n|$)/s);
});

it('uses a new name in the cast, sends its note, and overwrites nobody', async () => {
  const { page } = world;
  const lines = ['Then Phileas Fogg said no.', 'So Phileas Fogg went home.', 'At noon Fogg said yes.'];
  await importStory(page, 'Fogg.txt', [...lines, ...lines].map((line, n) => `${line} It was day ${n}.`).join('\n\n'));
  await goTo(page, 'Cast');
  await button(page, 'Add Someone').click();
  await page.getByLabel('Name', { exact: true }).fill('Fogg');
  await confirm(page, 'Add');
  await button(page, 'Edit Phileas Fogg').click();
  await page.getByLabel('Name', { exact: true }).fill('Willy');
  await page.getByRole('dialog').getByLabel('Note').fill('He is a lion.');
  await confirm(page, 'Save');
  await textOf(region(page, 'Cast')).toMatch(/Willy also Phileas Fogg, Fogg ·.* Fogg \d+ mentions/);
  expect(await nextMemory(page)).toContain('Willy (also called Phileas Fogg): He is a lion.');
});

it('lists the people whom a model’s facts are about, and exports the facts', async () => {
  const { page, model } = world;
  const { name, passages } = newStory(60);
  const opening = ['"Yes," said Two. "No," said Two.', 'Queen moved to Croquet.', 'The compass passed to Odo.'];
  await importStory(page, `${name}.txt`, [...opening, ...passages].join('\n\n'));
  await goTo(page, 'Cast');
  const names = textOf(region(page, 'Cast').locator('bdi'));
  await names.toContain('Two');
  model.summarise = keepsFacts();
  await useModel(page);
  await names.toContain('Queen');
  await names.not.toMatch(/Two|compass/);
  expect(await exported(page, 'Markdown')).toMatch(/## Facts\n.*compass: is with Odo/s);
});

it('says that summaries are outdated when their length changes', async () => {
  const { page } = world;
  await openBook(page, 4, { Method: 'Chapters', 'Recent story buffer': 0 });
  await useModel(page);
  await change(page, { 'Chapter summary length': 40 });
  const notice = page.getByText('4 summaries were written with another model or other settings');
  await notice.waitFor();
  await textOf(page.getByRole('status')).toContain('but not with your settings');
  await textOf(summary(page, 'Chapter 1')).toContain('Outdated');
  await maintain(page, 'Rebuild Outdated…', 'Rebuild');
  await notice.waitFor({ state: 'detached' });
});

it('condenses drafts to the limit that was asked for', async () => {
  const { page } = world;
  await openBook(page, 40, {});
  await button(page, 'Condense…').click();
  await page.getByLabel('Token limit').fill('30');
  await confirm(page, 'Condense');
  await textOf(timeline(page).first().locator('> header small')).toMatch(/^([12]\d|30) tokens/);
});

it('says why a budget is not met, and lets notices be dismissed', async () => {
  const { page, extension } = world;
  const story = newStory(120);
  const site = await scriptedSite(extension, page, `${world.site.origin}/budget`, 'sillytavern');
  const facts = { ownSummary: { text: 'Odo founded a colony of otters.', upTo: 40 } };
  await site.show(story.passages, { title: story.name, partial: true }, facts);
  await page.goto(`${extension.origin}/sidepanel.html?tab=${site.tabId}#notes`);
  await page.bringToFront();
  await pin(page, 'Odo is left-handed, and never says why. '.repeat(12).trim());
  await goTo(page, 'Settings');
  await fillSettings(page, { Budget: '3,000' });
  expect(await page.getByLabel('Budget', { exact: true }).inputValue()).toBe('3000');
  await page.getByText('Here the memory gets 1,000 tokens, which is half of the room').waitFor();
  await fillSettings(page, { Budget: 100 });
  await page.getByText('One of your notes or edits does not fit').waitFor();

  const popup = await site.popup();
  onTestFinished(() => Promise.all([popup.close(), site.page.close()]));
  await popup.getByText('One more notice').waitFor();
  await expectAccessible(popup);
  await button(popup, 'Dismiss').first().click();
  await popup.reload();
  await textOf(popup.getByRole('main')).toContain('Summarize left a summary');
  await textOf(popup.getByRole('main')).not.toMatch(/does not fit|more notice/);
  await page.bringToFront();
  await page.getByText('One dismissed notice').click();
  await page.getByText('One of your notes or edits does not fit').waitFor();
  await fillSettings(page, { Budget: 900 });
  await expect.poll(() => page.evaluate(() => localStorage.dismissedNotices)).toBe('[]');
  await fillSettings(page, { Budget: 100 });
  await textOf(popup.getByRole('main')).toContain('does not fit');
});

it('loses no text to a second tab or a change of section', async () => {
  const { page, extension } = world;
  await openBook(page, 4, { Method: 'Chapters', 'Recent story buffer': 0 });
  await goTo(page, 'Notes');
  await page.getByLabel('New note').fill('Half a thought');
  await goTo(page, 'Timeline');
  await button(summary(page, 'Chapter 1'), 'Edit').click();
  await page.getByRole('dialog').getByRole('textbox').fill('From the first tab.');

  const other = await extension.open(`sidepanel.html?story=${storyId(page)}`);
  await retype(other, button(summary(other, 'Chapter 1'), 'Edit'), 'From the second tab.');
  await other.close();
  await button(page, 'Save').click();
  await textOf(page.getByRole('alert')).toContain('edited elsewhere to read: “From the second tab.”');
  await confirm(page, 'Save');
  await textOf(summary(page, 'Chapter 1')).toContain('From the first tab.');
  await goTo(page, 'Notes');
  expect(await page.getByLabel('New note').inputValue()).toBe('Half a thought');
});

it('finds words in any order, and does not claim to have copied nothing', async () => {
  const { page } = world;
  const text =
    'Dr. Seward wrote it all down.\n\nThe stake was sharp, and Arthur stood over Lucy.\n\nIt was a mistake, Lucy.';
  await importStory(page, 'Whitby.txt', text);
  await change(page, { Window: 5000 });
  for (const [query, marked] of [
    ['Dr Seward', 'Dr Seward'],
    ['Lucy stake', 'stake Lucy'],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await textOf(region(page, 'Search results').locator('mark')).toBe(marked);
  }
  await goTo(page, 'Receipt');
  await button(page, 'Copy Memory').click();
  await textOf(page.getByRole('alert')).toBe('There is nothing to copy yet.');
});

it('opens a dialog again that is asked for as soon as it closes', async () => {
  const { page } = world;
  await openBook(page, 4, {});
  const edit = button(timeline(page).first(), 'Edit');
  await edit.click();
  await edit.evaluate(async (opener) => {
    const dialog = document.querySelector('dialog');
    const closed = new Promise((resolve) => dialog.addEventListener('close', resolve));
    dialog.requestClose();
    // The page redraws in a microtask, and the browser's close event has not come yet.
    await Promise.resolve();
    opener.click();
    await closed;
  });
  expect(await page.getByRole('dialog').count()).toBe(1);
});

it('says that a model’s file is being copied, until it is', async () => {
  const { page } = world;
  await goTo(page, 'Models');
  // The copy is held at its first piece.
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    Blob.prototype.arrayBuffer = function () {
      return new Promise((resolve) => addEventListener('go', resolve)).then(() => read.call(this));
    };
  });
  await unfold(page, 'From a file');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'own.gguf', mimeType: '', buffer: Buffer.from('GGUF....') });
  await page.getByText(/^Copying, /).waitFor();
  await page.reload();
  await page.getByText(/^Stopped at /).waitFor();
});
