/** Times each hosted site's adapter on its stand-in, with real prose. Needs the Chrome build. */
import { setTimeout as pause } from 'node:timers/promises';
import { longestTask } from '../../../scripts/bench/longest-task';
import { novelMessages } from '../../../scripts/bench/novel-messages';
import { launch } from '../chromium';
import { probeOf } from '../extension-probe';
import { FACT, QUESTION } from '../test-story';
import { aiDungeon } from './ai-dungeon/site';
import { unknownSite } from './any-page/site';
import { serveHosted } from './hosted';
import { janitor } from './janitor/site';
import { novelAi } from './novelai/site';
import { perchance } from './perchance/site';

const [data, only = ''] = process.argv.slice(2);
if (!data) throw new Error('Usage: npm run bench:sites -- DATA_FOLDER [SITE]');

const hosted = { novelAi: novelAi(), aiDungeon: aiDungeon(), janitor: janitor(), perchance: perchance() };
const [server, unknown] = await Promise.all([serveHosted(...Object.values(hosted)), unknownSite()]);
const browser = await launch(server.chromium);
const settings = await browser.open('popup.html');
const probe = probeOf(settings);
const places = { story: 'article', field: 'textarea', path: '/write' };
const pointed = { sites: { [unknown.origin]: 'any-page' }, [`kept:${unknown.origin}`]: { places } };
await settings.evaluate((values) => chrome.storage.local.set(values), pointed);

const drivers = {
  'NovelAI alone': (page) => hosted.novelAi.driver(page),
  'NovelAI with the companion': (page) => hosted.novelAi.driver(page, { companion: true, model: 'glm-4-6' }),
  'AI Dungeon': hosted.aiDungeon.driver,
  JanitorAI: hosted.janitor.driver,
  Perchance: hosted.perchance.driver,
  'Any other page': unknown.driver,
};

async function timeUntil(condition) {
  const began = performance.now();
  while (!(await condition())) {
    if (performance.now() - began > 20_000) throw new Error(`It never came true: ${condition}`);
    await pause(10);
  }
  return performance.now() - began;
}

console.log('| Site | Passages | Read | Edit followed | Longest task |\n|---|---|---|---|---|');
const prose = novelMessages(data, 10_000);
for (const [name, driver] of Object.entries(drivers).filter(([name]) => name.includes(only))) {
  for (const text of [prose.slice(0, 300), prose]) {
    const passages = [...text.slice(0, -1), QUESTION];
    const page = await browser.context.newPage();
    const site = driver(page);
    const view = async () => (await probe.tab(page.url())).story;
    await site.open({ name: `${name} ${passages.length}`, passages });
    const alone = name.endsWith('alone');
    const read = await timeUntil(async () => (await view())?.coverage.passages === (alone ? 60 : passages.length));
    if (alone) await site.scrollThrough();
    await timeUntil(async () => (await view()).coverage.passages === passages.length);
    await probe.ask('allowField', { origin: (await probe.tab(page.url())).site.origin, allowed: true });
    // A writer reads a little before they type.
    await pause(passages.length / 5 + 500);

    const session = await browser.context.newCDPSession(page);
    await session.send('Profiler.enable');
    let followed: number;
    const task = await longestTask(session, async () => {
      const began = performance.now();
      await site.edit(passages.length - (alone ? 50 : 250), FACT('the cracked sundial'));
      await timeUntil(async () => (await (site.held?.() ?? site.send(QUESTION))).includes('the cracked sundial'));
      followed = performance.now() - began;
      await site.send(QUESTION);
      await pause(1200);
    });
    const figures = [read, followed, task].map((ms) => `${Math.round(ms).toLocaleString('en')} ms`);
    console.log(`| ${name} | ${passages.length.toLocaleString('en')} | ${figures.join(' | ')} |`);
    const { id } = await view();
    await page.close();
    await probe.ask('forget', { story: id });
  }
}
await Promise.all([browser.close(), server.close(), unknown.close()]);
