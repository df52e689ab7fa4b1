import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { launch } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { mockModel } from '../support/mock-model';
import { aiDungeon } from '../support/stand-ins/ai-dungeon/site';
import { unknownSite } from '../support/stand-ins/any-page/site';
import { serveHosted } from '../support/stand-ins/hosted';
import { janitor } from '../support/stand-ins/janitor/site';
import { novelAi } from '../support/stand-ins/novelai/site';
import { perchance } from '../support/stand-ins/perchance/site';
import { onAiDungeon } from './hosted/ai-dungeon';
import { onAnyPage } from './hosted/any-page';
import { Desk } from './hosted/desk';
import { onJanitor } from './hosted/janitor';
import { onNovelAi } from './hosted/novelai';
import { withCompanion } from './hosted/novelai-companion';
import { onPerchance } from './hosted/perchance';

const desk = new Desk();
let server: Awaited<ReturnType<typeof serveHosted>>;

beforeAll(async () => {
  desk.lent = await mockModel();
  const hosted = { novelAi: novelAi(desk.lent), aiDungeon: aiDungeon(), janitor: janitor(), perchance: perchance() };
  desk.sites = { ...hosted, unknown: await unknownSite() };
  server = await serveHosted(...Object.values(hosted));
  desk.browser = await launch(server.chromium);
  desk.probe = probeOf(await desk.browser.open('popup.html'));
});

afterAll(() => Promise.all([desk.browser?.close(), server?.close(), desk.sites?.unknown.close(), desk.lent?.close()]));

let errors: string[];

beforeEach(async () => {
  errors = [];
  desk.page = await desk.browser.context.newPage();
  desk.page.on('pageerror', (error) => errors.push(error.stack));
});

afterEach(async () => {
  await desk.page.close();
  expect(errors).toEqual([]);
});

describe('NovelAI with the extension alone', () => onNovelAi(desk));
describe('NovelAI with the companion', () => withCompanion(desk));
describe('AI Dungeon', () => onAiDungeon(desk));
describe('JanitorAI', () => onJanitor(desk));
describe('Perchance', () => onPerchance(desk));
describe('any other page', () => onAnyPage(desk));

it("sends a site's token to that site alone, and never stores it", async () => {
  for (const site of [desk.sites.aiDungeon, desk.sites.janitor]) await desk.begin(site.driver(desk.page));
  expect([...server.tokensSentTo].filter((host) => host !== 'jani.com').sort()).toEqual([
    'api.aidungeon.com',
    'janitorai.com',
  ]);
  const report = await desk.probe.ask('supportReport', { tabId: await desk.probe.tabId(desk.page.url()) });
  const [worker] = desk.browser.context.serviceWorkers();
  const stored = await worker.evaluate(() => Promise.all([chrome.storage.local.get(), chrome.storage.session.get()]));
  expect(report + JSON.stringify(stored)).not.toContain('the-writers-token');
});
