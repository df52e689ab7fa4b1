import { afterAll, beforeAll } from 'vitest';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { startSillyTavern, visitSillyTavern } from '../support/sillytavern';
import { remembersAChat } from '../support/sillytavern-behaviour';

let tavern, firefox, probe, st;

beforeAll(async () => {
  [tavern, firefox] = await Promise.all([startSillyTavern(), launchFirefox()]);
  probe = probeOf(await firefox.open('popup.html'));
  st = await visitSillyTavern(await firefox.browser.newPage(), tavern);
});
afterAll(() => Promise.all([firefox?.close(), tavern?.close()]));

remembersAChat(() => ({ st, probe, tavern }));
