import { expect, it, onTestFinished, vi } from 'vitest';
import { expectAccessible, newBook, settled, textOf, withExtension } from '../support/dashboard';
import { mockProvider } from '../support/mock-providers';
import { button, confirm, goTo, importStory, unfold } from '../support/pages';

const world = withExtension();

it('adds a provider, retakes its test, changes its key and keeps to the cap', async () => {
  const { page } = world;
  const mock = await mockProvider('openrouter');
  onTestFinished(mock.close);
  const reading = page.getByRole('region', { name: 'Reading test' });
  const spending = page.getByRole('region', { name: 'Paid models' });
  async function setCap(tokens: string) {
    await button(spending, 'Change the Cap…').click();
    await page.getByLabel('Tokens a day').fill(tokens);
    await confirm(page, 'Save');
  }

  // The welcome page's sample is an open story, and would use tokens too.
  const welcome = await vi.waitUntil(
    () =>
      page
        .context()
        .pages()
        .find((tab) => tab.url().includes('welcome')),
    20_000,
  );
  await welcome.close();

  await goTo(page, 'Models');
  await unfold(page, 'A hosted provider');
  const form = page.locator('details', { hasText: 'A hosted provider' });
  await form.getByRole('combobox').selectOption('OpenRouter');
  await form.getByLabel('Server address').fill(mock.url);
  await form.getByLabel('API key').fill('sk-mistyped');
  await form.getByRole('checkbox', { name: /stories to OpenRouter/ }).check();
  await button(form, 'Connect').click();
  await textOf(form.getByRole('alert')).toContain('OpenRouter refused the key (401, “User not found.”)');
  await form.getByLabel('API key').fill(mock.key);
  await button(form, 'Connect').click();

  mock.model.reads = false;
  await page.getByRole('searchbox', { name: 'Search 300 models' }).fill('READER 25');
  await page.getByRole('listbox').selectOption('acme/reader-257');
  await button(page, 'Use acme/reader-257').click();
  await textOf(reading).toContain('failed the reading test');
  mock.model.reads = true;
  await button(reading, 'Retake the Test').click();
  await textOf(reading).toContain('acme/reader-257 passed');
  // The mock reports 1,050 tokens a call: one for the failed test, and six for the passed one.
  await textOf(spending).toContain('Today: 7,350 of 500,000 tokens');
  await expectAccessible(page);

  await setCap('7000');
  const book = newBook(30);
  await importStory(page, book.file, book.text());
  await textOf(page.getByRole('status')).toContain('today’s cap of 7,000 tokens');
  expect(mock.model.summaryCalls).toEqual([]);

  mock.key = 'sk-replaced';
  await goTo(page, 'Models');
  await textOf(page.getByRole('alert')).toContain('OpenRouter refused the key');
  await setCap('900000');
  await goTo(page, 'Story');
  await textOf(page.getByRole('status')).toContain('Change the key');
  await goTo(page, 'Models');
  await textOf(reading).toContain('OpenRouter refused the key');
  await button(page, 'Change the settings of OpenRouter').click();
  await page.getByLabel('New key').fill(mock.key);
  await page.getByLabel('Context size').fill('16000');
  await confirm(page, 'Save');
  await textOf(reading).toContain('passed');
  await goTo(page, 'Story');
  await settled(page);
  expect(mock.calls().at(-1)).toMatchObject({
    headers: { authorization: 'Bearer sk-replaced' },
    body: { model: 'acme/reader-257' },
  });
});
