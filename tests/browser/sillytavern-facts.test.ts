import { afterAll, beforeAll, expect, it } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { keepsFacts } from '../support/fact-model';
import { LOOPBACK_ONLY } from '../support/loopback';
import { mockModel } from '../support/mock-model';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { openStory } from '../support/sillytavern-behaviour';
import { newStory } from '../support/test-story';

const HOLDERS = { 10: 'Anselm', 70: 'Brida', 130: 'Cuthbert', 190: 'Dagny' };
const QUESTION = 'Who has the sextant now?';

let tavern, browser, probe, st, summariser;

beforeAll(async () => {
  // Like a real model, it tells each handover in its summaries too.
  const summarise = (prompt) => {
    const handovers = prompt.startsWith('<facts>') ? [] : (prompt.match(/The sextant passed to \w+\./g) ?? []);
    return [...handovers, keepsFacts()(prompt)].join(' ');
  };
  summariser = await mockModel({ summarise });
  [tavern, browser] = await Promise.all([startSillyTavern(), launch({ args: [LOOPBACK_ONLY] })]);
  probe = probeOf(await browser.open('popup.html'));
  st = await visitSillyTavern(await browser.context.newPage(), tavern);
});
afterAll(() => Promise.all([browser, tavern, summariser].map((part) => part?.close())));

const holdersIn = (prompt) => Object.values(HOLDERS).filter((name) => prompt.includes(name));

it('sends only the last holder of a thing that changed hands three times, and the one before once that is edited away', async () => {
  const story = newStory(340);
  for (const [at, name] of Object.entries(HOLDERS)) story.passages[at] = `The sextant passed to ${name}.`;
  const { id } = await openStory({ st, probe, tavern }, story);
  await probe.ask('changeSettings', { story: id, set: { model: summariser.id } });
  const status = async () => (await probe.tab(tavern.url)).story.status.code;
  await expect.poll(status, { timeout: 60_000 }).toBe('up-to-date');

  const prompt = await st.send(QUESTION);
  expect(prompt).toMatch(/\[The story so far\].*\[How things stand now\].*sextant: is with Dagny/s);
  expect(holdersIn(prompt)).toEqual(['Dagny']);

  summariser.mode = 'hang';
  await st.edit(190, 'The wind dropped.');
  const next = await st.send(QUESTION);
  expect(next).toContain('sextant: is with Cuthbert');
  expect(holdersIn(next)).toEqual(['Cuthbert']);
});
