import { afterAll, beforeAll, expect, it } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { LOOPBACK_ONLY } from '../support/loopback';
import { screenshot } from '../support/screenshots';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory } from '../support/sillytavern-behaviour';
import { newStory } from '../support/test-story';

let tavern, browser, probe, st, page, story;

beforeAll(async () => {
  [tavern, browser] = await Promise.all([startSillyTavern(), launch({ args: [LOOPBACK_ONLY] })]);
  browser.context.setDefaultTimeout(8000);
  browser.context.setDefaultNavigationTimeout(60_000);
  probe = probeOf(await browser.open('popup.html'));
  st = await visitSillyTavern(await browser.context.newPage(), tavern);
  page = st.page;
});
afterAll(() => Promise.all([browser?.close(), tavern?.close()]));

const facts = async () => {
  const wanted = { story: story.id, filter: 'all', query: '', subjects: 9, unfolded: {} };
  const { subjects } = await probe.ask('facts', wanted);
  return subjects.flatMap(({ facts }) => facts.map(({ text, passages }) => `${text} (${passages})`)).join('\n');
};
const toast = () => page.locator('erstwhile-toast aside');
const told = () => expect.poll(() => toast().textContent());
const message = (at) => page.locator(`#chat .mes[mesid="${at}"]`);
const select = (at) =>
  message(at)
    .locator('.mes_text p')
    .evaluate(({ firstChild, lastChild }) => getSelection().setBaseAndExtent(firstChild, 11, lastChild, 26));

/** A test can neither open the browser's own menu nor press its shortcuts, so it raises their events. */
async function raise(event: 'menu' | 'shortcut', selectionText?: string) {
  const tab = { id: await probe.tabId(tavern.url) };
  await browser.context.serviceWorkers()[0].evaluate(
    async ({ event, selectionText, tab }) => {
      const id = 'remember-selection';
      if (event === 'shortcut') return chrome.commands.onCommand.dispatch(id, tab);
      // This fails if there is no such item.
      await chrome.contextMenus.update(id, {});
      chrome.contextMenus.onClicked.dispatch({ menuItemId: id, selectionText }, tab);
    },
    { event, selectionText, tab },
  );
}

async function pressButton(at) {
  await message(at).hover();
  const hint = message(at).locator('.extraMesButtonsHint');
  if (await hint.isVisible()) await hint.click();
  await message(at).getByTitle('Remember this').click();
}

it('keeps a selection from the context menu, with its passage, and undoes that', async () => {
  const written = newStory(200);
  written.passages[196] = 'Rain fell. The *brass* sextant belongs to Dagny. It rained on.';
  written.passages[198] = 'The ferry sank at dusk, with all its lanterns lit.';
  story = await openStory({ st, probe, tavern }, written);
  await page.bringToFront();
  await select(196);
  await raise('menu', 'The brass sextant belongs to Dagny.');
  await told().toContain('Kept as a fact.The brass sextant belongs to Dagny.');
  await screenshot(page, 'toast');
  expect(await facts()).toBe('The brass sextant belongs to Dagny. (196)');
  await toast().getByRole('button', { name: 'Undo' }).click();
  await told().toContain('The fact was removed.');
  expect(await facts()).not.toContain('Dagny');
});

it('keeps a selection by the shortcut, once, and says when there is none', async () => {
  const commands = await browser.context.serviceWorkers()[0].evaluate(() => chrome.commands.getAll());
  expect(commands.find(({ name }) => name === 'remember-selection').shortcut).toBe('Alt+Shift+K');
  await select(196);
  await raise('shortcut');
  await told().toContain('Kept as a fact.The brass sextant belongs to Dagny.');
  await pressButton(196);
  await told().toContain('already a fact');
  await page.evaluate(() => getSelection().removeAllRanges());
  await raise('shortcut');
  await told().toContain('no words to remember');
});

it('offers a whole message to cut down', async () => {
  await page.setViewportSize({ width: 360, height: 720 });
  await pressButton(198);
  const box = page.locator('dialog[open] .popup-input');
  expect(await box.inputValue()).toBe(story.passages[198]);
  await box.fill('The ferry is sunk.');
  await screenshot(page, 'cut-down');
  await page.locator('dialog[open] .popup-button-ok').click();
  await told().toContain('Kept as a fact.The ferry is sunk.');
  await screenshot(page, 'toast-narrow');
  expect(await facts()).toContain('The ferry is sunk. (198)');
  await page.setViewportSize({ width: 1280, height: 720 });
});

it('sends what /remember was given, as text, and saves nothing of ours in the chat', async () => {
  await page.locator('#send_textarea').fill('/remember Odo fears <b>geese</b>.');
  await page.locator('#send_textarea').press('Enter');
  await told().toContain('Odo fears <b>geese</b>.');
  const prompt = await st.send('And then?');
  expect(prompt).toMatch(/Odo fears <.?b>geese/);
  expect(prompt).toContain('The ferry is sunk.');
  expect(await page.locator('#chat .last_mes .erstwhile-remember').count()).toBe(1);
  expect(JSON.stringify(tavern.readChat(story.name))).not.toMatch(/geese|is sunk|erstwhile/i);
});

it('keeps nothing while memory is off', async () => {
  await probe.ask('changeSettings', { story: story.id, set: { enabled: false } });
  await st.command('/remember Marit owns a heron.');
  await told().toContain('Memory is off');
  expect(await facts()).not.toContain('heron');
});
