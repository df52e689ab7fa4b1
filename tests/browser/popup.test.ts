import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { expectAccessible, textOf, withExtension } from '../support/dashboard';
import { mockModel } from '../support/mock-model';
import { button, chooseFile, confirm, fillSettings, scriptedSite, unfold } from '../support/pages';
import { newStory, QUESTION } from '../support/test-story';

const world = withExtension();

/** A story open on a site, with the popup over it. */
async function visit(name = 'sillytavern', heading = {}, facts = {}) {
  const story = newStory(120);
  const site = await scriptedSite(world.extension, world.page, `${world.site.origin}/${story.name}`, name);
  await site.show(story.passages, { title: story.name, ...heading }, facts);
  const popup = await site.popup();
  onTestFinished(() => Promise.all([popup.close(), site.page.close()]));
  await popup.getByRole('switch').waitFor();
  return { story, site, popup, status: textOf(popup.getByRole('status')) };
}

/** What is on the clipboard, found as a writer would: by pasting it. */
async function pasted(page) {
  await page.bringToFront();
  await page.setContent('<textarea></textarea>');
  await page.locator('textarea').press('ControlOrMeta+v');
  return page.locator('textarea').inputValue();
}

it('names the site, switches memory off and on, and shows what was last sent', async () => {
  const { story, site, popup, status } = await visit();
  await textOf(popup.getByRole('heading', { level: 1 })).toBe('SillyTavern');
  await status.toContain('in its own sentences');
  await textOf(popup.getByRole('figure')).toMatch(/120 passages\s+Draft \d+\s+Word for word \d+/);
  await site.turn(QUESTION);
  await unfold(popup, 'Last sent');
  await textOf(popup.getByRole('main')).toContain(story.hidingPlace);
  await unfold(popup, 'Settings');
  await fillSettings(popup, { Recall: false });
  await expectAccessible(popup);

  await popup.getByRole('switch', { name: 'Memory for this story' }).uncheck();
  await status.toBe('Memory is off for this story.');
  expect(await site.turn(QUESTION)).toBe('');
});

it('offers a model once, when the story has outgrown its prompt', async () => {
  const { site, popup } = await visit('ai-dungeon');
  const offer = popup.getByRole('region', { name: 'Give this story a model?' });
  await button(offer, 'Not Now').click();
  await offer.waitFor({ state: 'detached' });
  await popup.reload();
  await button(popup, 'Choose a Model').waitFor();
  expect(await offer.count()).toBe(0);
  await expect.poll(() => popup.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), site.tabId)).toBe('');
});

it('says why it is off on other pages, and allows a site when asked', async () => {
  const { extension, page } = world;
  const blank = await extension.context.newPage();
  await blank.goto(`${world.site.origin}/blank`);
  const tabs = await page.evaluate(() => chrome.tabs.query({}));
  const popup = await extension.open(`popup.html?tab=${tabs.find(({ url }) => url === blank.url()).id}`);
  await textOf(popup.getByRole('status')).toBe('Nothing runs on this site until you allow it.');
  await expectAccessible(popup);
  await button(popup, 'Allow This Site').click();
  await textOf(popup.getByRole('status')).toContain('This site is allowed.');
  await button(popup, 'Stop Running Here').click();
  await button(popup, 'Point at the Story').waitFor();
  await textOf(popup.getByRole('status')).toContain('until you allow it');

  await popup.goto(`${extension.origin}/popup.html`);
  await textOf(popup.getByRole('status')).toContain('cannot run on this page');
  await Promise.all([popup.close(), blank.close()]);
});

describe('a model', () => {
  async function lend(options) {
    const model = await mockModel(options);
    onTestFinished(() => model.close());
    const open = await visit('kobold-lite', {}, { server: model.url });
    await button(open.popup, 'Use This Server').click();
    return { ...open, model };
  }

  it('that fails the reading test shows its score and a mistake, and can be used anyway', async () => {
    const { popup, status, model } = await lend({ reads: false });
    await status.toMatch(/mock-model failed the reading test, with 0 of \d+ right/);
    await textOf(popup.locator('blockquote')).toMatch(/It answered “\w+”\. The answer is \w+\./);
    await button(popup, 'Choose a Stronger Model').waitFor();
    await expectAccessible(popup);
    expect(model.summaryCalls).toHaveLength(0);
    await button(popup, 'Use It Anyway').click();
    await status.toContain('up to date');
    await textOf(popup.getByRole('figure')).toContain('Summarised');
  });

  it('that is busy shows progress, and one that fails says why and is tried again', async () => {
    const { popup, status, model } = await lend({ mode: 401 });
    await status.toMatch(/key.*Drafts stand in/s);
    const { summarise } = model;
    const gate = new EventTarget();
    const held = once(gate, 'open');
    Object.assign(model, { mode: 'answer', summarise: (prompt) => held.then(() => summarise(prompt)) });
    await button(popup, 'Try Again').click();
    await textOf(popup.getByRole('main')).toMatch(/0 of \d+\s+Pause/);
    gate.dispatchEvent(new Event('open'));
    await status.toContain('up to date');
  });

  it('of the site’s own is used only by consent that names the provider and the cost', async () => {
    const profiles = [{ id: 'p', name: 'Night shift', provider: 'Example AI', model: 'big-1', contextTokens: 8000 }];
    const { site, popup } = await visit('sillytavern', {}, { profiles });
    const called = async () => (await site.send()).some(({ type }) => type === 'call');
    await unfold(popup, 'Settings');
    await button(popup, 'Use…').click();
    await textOf(popup.getByRole('dialog')).toMatch(
      /Send this story to Example AI\?.*about [\d,]+ tokens.*about [\d,]+/s,
    );
    expect(await called()).toBe(false);
    await confirm(popup, 'Agree');
    await expect.poll(called).toBe(true);
    await button(popup, 'Withdraw Consent').click();
    await textOf(popup.getByRole('status')).toContain('in its own sentences');
  });
});

it('asks before writing a site’s field, and marks a site that is not yet confirmed', async () => {
  const { site, popup, status } = await visit('novelai', { delivery: 'field', field: 'Memory' });
  const prepared = async () => (await site.send()).some((message) => message.prepared);
  await status.toBe('May Erstwhile write the memory into this site’s Memory field?');
  await popup.getByText('Not yet confirmed').waitFor();
  expect(await prepared()).toBe(false);
  await button(popup, 'Allow').click();
  await expect.poll(prepared).toBe(true);

  await unfold(popup, 'Companion script');
  const [file] = await Promise.all([popup.waitForEvent('download'), button(popup, 'Download the Companion').click()]);
  expect(file.suggestedFilename()).toBe('erstwhile.naiscript');
  await unfold(popup, 'This site');
  await popup.getByRole('switch', { name: 'Write memory into Memory' }).click();
  await status.toContain('May Erstwhile write');
});

it('takes the older part of a partly loaded story from its file', async () => {
  const { extension, page } = world;
  const story = newStory(120);
  const site = await scriptedSite(extension, page, `${world.site.origin}/partial`, 'novelai');
  await site.show(story.passages.slice(100), { partial: true });
  const popup = await site.popup();
  const [tab] = await Promise.all([
    extension.context.waitForEvent('page'),
    button(popup, 'Import the Story File').click(),
  ]);
  await chooseFile(tab, 'whole.txt', story.passages.join('\n\n'), 'Import the Story File');
  await textOf(popup.getByRole('figure')).toContain('120 passages');
  await Promise.all([tab.close(), popup.close(), site.page.close()]);
});

it('offers Copy Memory and a report without story text when the site has changed', async () => {
  const { story, site, popup, status } = await visit();
  await site.send({ type: 'trouble', kind: 'cannot-deliver', cause: 'no-field' });
  await status.toContain('did not reach the site');
  await button(popup, 'Copy Memory').click();
  await button(popup, 'Copied').waitFor();
  expect(await pasted(site.page)).toContain(`of ${story.name.toLowerCase()}`);

  await popup.bringToFront();
  await button(popup, 'Copy Support Report').click();
  await button(popup, 'Copy Support Report').waitFor({ state: 'detached' });
  const report = await pasted(site.page);
  expect(report).toContain('no-field');
  expect(report).not.toMatch(/voyage|Ysolde/i);
});

it('copies the memory as soon as the shortcut opens it', async () => {
  const { story, site } = await visit('chat-page', { delivery: 'copy' });
  const commands = await world.page.evaluate(() => chrome.commands.getAll());
  expect(commands.find(({ name }) => name === 'copy-memory').shortcut).not.toBe('');
  await site.page.bringToFront();
  // A test cannot press a browser's shortcut, so it raises the event. The popup that opens is the real one.
  await world.extension.context.serviceWorkers()[0].evaluate(() => chrome.commands.onCommand.dispatch('copy-memory'));
  const shown = () => chrome.extension.getViews({ type: 'popup' })[0]?.document.body?.textContent ?? '';
  await expect.poll(() => world.page.evaluate(shown)).toContain('Memory copied.');
  await world.page.evaluate(() => chrome.extension.getViews({ type: 'popup' })[0].close());
  expect(await pasted(site.page)).toContain(`of ${story.name.toLowerCase()}`);
  expect(await world.page.evaluate(() => chrome.action.getPopup({}))).toMatch(/popup\.html$/);
});

it('opens the dashboard as a side panel', async () => {
  const { popup } = await visit();
  await button(popup, 'Dashboard').click();
  const panels = () => chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] });
  await expect.poll(() => world.page.evaluate(panels)).toHaveLength(1);
});

it('imports the summary that SillyTavern’s Summarize left, and warns when both are on', async () => {
  const facts = { ownSummary: { text: 'Odo founded a colony of otters.', upTo: 40 }, rival: 'Summarize' };
  const { site, popup } = await visit('sillytavern', {}, facts);
  await textOf(popup.getByRole('main')).toContain('Summarize is on too');
  await button(popup, 'Import Its Summary').click();
  await confirm(popup, 'Import');
  expect(await site.turn('And then?')).toContain('Odo founded a colony of otters.');
});
