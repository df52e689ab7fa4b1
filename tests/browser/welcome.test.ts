import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { expectAccessible, textOf, withExtension } from '../support/dashboard';
import { startHuggingFace } from '../support/hugging-face';
import { button, confirm, connectServer, unfold } from '../support/pages';
import { randomModel } from '../support/random-model';

const world = withExtension();
const memory = () => textOf(world.page.getByRole('region', { name: 'Its memory' }));
const readingTest = () => textOf(world.page.getByRole('region', { name: 'Reading test' }));
const row = (name: string) =>
  world.page.getByRole('list', { name: 'Models' }).getByRole('listitem').filter({ hasText: name });

beforeAll(async () => {
  const { context, origin } = world.extension;
  // It opens by itself on install.
  world.page = await vi.waitUntil(
    () => context.pages().find((page) => page.url() === `${origin}/welcome.html`),
    20_000,
  );
  await world.page.bringToFront();
});

it('remembers the sample story as it is edited and undone', async () => {
  const { page } = world;
  await memory().toMatch(/Made without a model.*Draft/);
  await textOf(page.getByRole('region', { name: /keep up with/ })).toMatch(
    /No model of yours wrote it.*round his neck/,
  );
  await page.getByLabel('Try a next turn').fill('Which beehive was the brass key in?');
  await memory().toContain('third beehive');
  await page.getByLabel('Passage 6', { exact: true }).fill('Odile hid the brass key under the altar.');
  await memory().toContain('under the altar');
  await memory().not.toContain('beehive');
  await button(page, 'Undo').click();
  await memory().toContain('third beehive');
  await memory().not.toContain('altar');
  await expectAccessible(page);
});

it('says what memory is worth without a model, and with no GPU offers the chat’s own or a server', async () => {
  const { page } = world;
  await page.getByText('memory is a weak stand-in').waitFor();
  await textOf(row('').first()).toContain('The model that your chat already uses');
  await page.getByLabel('Server address').waitFor();
  expect(await button(page, /^Download/).count()).toBe(0);
});

it('refuses a bad server address, and asks consent for one off this machine', async () => {
  const { page } = world;
  await connectServer(page, 'ftp://localhost');
  await textOf(page.getByRole('alert')).toContain('not a server address');
  await page.getByLabel('Server address').fill('https://models.invalid/v1');
  const consent = page.getByRole('checkbox', { name: /models\.invalid is not on this machine/ });
  expect(await consent.evaluate((box) => box.validity.valueMissing)).toBe(true);
});

it('summarises the sample on the spot, once the model has passed or the writer says so', async () => {
  const { page, model } = world;
  model.reads = false;
  await connectServer(page, model.url);
  await readingTest().toMatch(/failed the reading test.*It answered.*stronger model/s);
  await memory().not.toContain('Summarised');
  await button(page, 'Use It Anyway').click();
  await memory().toMatch(/Written by .*Summarised/);
  await button(row('mock-model'), 'Remove').click();
  await textOf(row('Drafts only')).toContain('Chosen');
});

it('shows a download’s size first, then cancels, resumes and deletes it', async () => {
  const { page } = world;
  const hub = await startHuggingFace({ 'someone/tiny/tiny.gguf': Buffer.alloc(30e6, 'GGUF') });
  onTestFinished(() => hub.close());
  hub.faults = { stopAt: 20e6, stall: true };
  await unfold(page, 'From Hugging Face');
  await page.getByLabel('Model name or link').fill(`${hub.url}/someone/tiny`);
  await button(page, 'Find').click();
  await button(page, /^Download \d+ MB$/).click();
  await textOf(row('tiny')).toMatch(/[1-9][\d.]* MB of \d+ MB/);
  await button(row('tiny'), 'Cancel').click();
  await textOf(row('tiny')).toContain('Stopped at');

  hub.faults = {};
  await button(row('tiny'), 'Resume').click();
  await textOf(row('tiny')).toMatch(/on disk.*Chosen/s);
  await button(row('tiny'), 'Delete').click();
  await confirm(page, 'Delete');
  await row('tiny').waitFor({ state: 'detached' });
  await textOf(row('Drafts only')).toContain('Chosen');
});

it('takes a model from a file, which the dashboard can then time', async () => {
  const { page } = world;
  await unfold(page, 'From a file');
  const chooser = page.getByLabel('Choose a GGUF File');
  await chooser.setInputFiles({ name: 'notes.gguf', mimeType: 'text/plain', buffer: Buffer.from('No model at all.') });
  await textOf(page.getByRole('alert')).toContain('GGUF');
  await chooser.setInputFiles(await randomModel());
  await textOf(row('on disk')).toContain('Chosen');
  await button(page, 'Use Drafts only').click();

  await page.goto(`${world.extension.origin}/sidepanel.html#models`);
  await button(page, 'Run Benchmark').click();
  await expect
    .poll(() => page.getByRole('row').last().allInnerTexts(), { timeout: 60_000 })
    .toEqual([expect.stringMatching(/wllama on the CPU\s+[\d,]+\s+[\d,]+/)]);
});
