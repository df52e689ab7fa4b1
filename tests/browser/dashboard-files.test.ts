import { expect, it } from 'vitest';
import { expectAccessible, nextMemory, textOf, withExtension } from '../support/dashboard';
import { button, chooseFile, confirm, goTo, importStory } from '../support/pages';
import { chatGpt, DOCX, EPUB, zip } from '../support/story-files';

const world = withExtension();
const heading = (page) => textOf(page.getByRole('heading', { level: 1 }));

it('asks which chat of an export to import', async () => {
  const { page } = world;
  const others = Array.from({ length: 40 }, (_, n) => chatGpt(`Recipe ${n}`));
  const torn = { ...chatGpt('Torn'), current_node: 'gone' };
  const file = zip({ 'conversations.json': [torn, ...others, chatGpt('The Ferry', 'He sells the <b>heron</b>.')] });
  const dialog = page.getByRole('dialog', { name: 'Choose a story' });

  await chooseFile(page, 'export.zip', file);
  await dialog.waitFor();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await textOf(page.getByRole('status')).not.toContain('Importing');
  await page.locator('label[aria-disabled]').waitFor({ state: 'detached' });
  await page.getByText('No stories yet').waitFor();

  await chooseFile(page, 'export.zip', file);
  await textOf(dialog.getByRole('listitem').first()).toContain('Torn The chat is damaged');
  expect(await button(dialog, 'Import Torn').isDisabled()).toBe(true);
  await dialog.getByRole('searchbox').fill('heron');
  await page.keyboard.press('Enter');
  await textOf(dialog.getByRole('listitem')).toMatch(/^The Ferry 4 passages.*<b>heron/);
  await button(dialog, 'Import The Ferry').click();
  await heading(page).toBe('The Ferry');
  expect(await nextMemory(page)).not.toMatch(/drowns|nurse|Sink/);
});

it.each([
  ['a.docx', zip(DOCX)],
  ['a.epub', zip(EPUB)],
  ['word.txt', Buffer.from('Odo rowed to the caf\xe9. \x93Zo\xeb is late,\x94 he said.', 'latin1')],
  ['notepad.txt', Buffer.from('\ufeffAt dusk Odo rowed to the café.', 'utf16le')],
])('imports %s', async (name, file) => {
  await importStory(world.page, name, file);
  expect(await nextMemory(world.page)).toContain('Odo rowed to the café.');
});

it('renames a story, and keeps the name when its file comes again', async () => {
  const { page } = world;
  const text = 'Tamsin burned the mill on the night of the fair, and nobody saw her go.';
  await importStory(page, 'draft 7.txt', text);
  await goTo(page, 'Library');
  await button(page, 'Rename draft 7').click();
  expect(await page.getByLabel('Name', { exact: true }).inputValue()).toBe('draft 7');
  await page.getByLabel('Name', { exact: true }).fill('The Mill');
  await expectAccessible(page);
  await confirm(page, 'Rename');
  await page.getByRole('link', { name: 'The Mill' }).waitFor();
  await importStory(page, 'draft 7.txt', `${text}\n\nBram rebuilt it.`);
  await heading(page).toBe('The Mill');
});
