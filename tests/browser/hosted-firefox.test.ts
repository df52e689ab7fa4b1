import { afterAll, beforeAll, describe } from 'vitest';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { behavesLikeASite } from '../support/site-suite';
import { aiDungeon } from '../support/stand-ins/ai-dungeon/site';
import { serveHosted } from '../support/stand-ins/hosted';

// Of the stand-ins, this one asks the most of a browser: a patched fetch and WebSocket before the page's own scripts.
describe('AI Dungeon in Firefox', () => {
  const standIn = aiDungeon();
  const desk = {};

  beforeAll(async () => {
    desk.server = await serveHosted(standIn);
    desk.firefox = await launchFirefox(desk.server.firefox);
    desk.probe = probeOf(await desk.firefox.open('popup.html'));
    desk.site = standIn.driver(await desk.firefox.browser.newPage());
  });

  afterAll(() => Promise.all([desk.firefox?.close(), desk.server?.close()]));

  behavesLikeASite(() => desk);
});
