import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { newProfile } from '../support/chromium';
import { probeOf } from '../support/extension-probe';
import { launchFirefox } from '../support/firefox';
import { layDatabase } from '../support/frozen-database';
import { startHuggingFace } from '../support/hugging-face';
import { serveStandIn } from '../support/local-apps';
import { longChat, seeded } from '../support/long-chat';
import { serve } from '../support/loopback';
import { mockModel, sentencesFrom } from '../support/mock-model';
import { randomModel } from '../support/random-model';
import { storyModel } from '../support/story-model';
import { wiredExtension } from '../support/wired-extension';

const PARALLEL = 4;
const frozen = (name) => readFileSync(`tests/fixtures/formats/${name}`, 'utf8');
let site, mock, ext;

beforeAll(async () => {
  site = await serve((_, response) => response.end('A page'));
  mock = await mockModel();
  ext = await wiredExtension();
  await ext.ask('changeSettings', { set: { model: mock.id } });
  await vi.waitUntil(async () => (await ext.ask('readingTest', { model: mock.id })).state === 'tested', 20_000);
});
afterAll(() => Promise.all([ext?.close(), site?.close(), mock?.close()]));
beforeEach(() => {
  Object.assign(mock, { summarise: sentencesFrom, calls: [] }).release();
});

const statusOf = async (story) => (await ext.ask('story', { story })).status;
const settled = (story) =>
  expect.poll(async () => (await statusOf(story)).code, { timeout: 60_000 }).toBe('up-to-date');
const prompts = () => mock.summaryCalls.map(({ prompt }) => prompt);

describe('a server that hangs', () => {
  it('holds up no send, and ends in a status with a next step', async () => {
    // The worker's long waits pass at once, to spare the test two minutes.
    await ext.context.serviceWorkers()[0].evaluate(() => {
      const [wait, now] = [setTimeout, Date.now];
      let skipped = 0;
      Date.now = () => now() + skipped;
      self.setTimeout = (then, ms) => {
        if (!(ms > 100_000)) return wait(then, ms);
        return wait(() => {
          skipped += ms;
          then();
        }, 1000);
      };
    });
    mock.mode = 'hang';
    const page = await ext.tab(site.origin);
    const story = await page.open('hung', longChat(40, { seed: 9 }));
    await expect.poll(() => prompts().length).toBeGreaterThan(0);
    expect((await page.send()).memory.text).toContain('near the');
    await expect.poll(page.status).toMatchObject({ fault: 'timeout', detail: expect.stringContaining('Restart it') });
    await page.close();
    await ext.ask('forget', { story });
    await ext.killWorker();
  });
});

describe('being killed', () => {
  it('at 46 seeded moments loses no saved edit, half an import, or more than the running jobs', {
    timeout: 240_000,
  }, async () => {
    const next = seeded(8);
    const text = longChat(1500, { seed: 8 });
    const sample = JSON.parse(frozen('backup-1.json'));
    let length = 80;
    let page = await ext.tab(site.origin);
    const story = await page.open('killed', text.slice(0, length));
    mock.summarise = (prompt) => pause(40).then(() => sentencesFrom(prompt));
    const saved = [];
    const asked = new Set();

    const activities = [
      async function catchUp() {
        length += 100;
        await page.show('killed', text.slice(0, length));
      },
      async function rebuild() {
        await ext.ask('rebuild', { story, all: true });
      },
      async function importing(moment) {
        const stories = [0, 1, 2].map((n) => ({
          ...sample.stories[0],
          id: `import-${moment}-${n}`,
          source: '',
          passages: longChat(150, { seed: 100 + n }),
        }));
        await ext.importText('backup.json', JSON.stringify({ ...sample, settings: {}, stories, summaries: [] }));
      },
      async function editing(moment, isOver) {
        const [node] = (await ext.ask('timeline', { story })).nodes.slice(-1);
        for (let n = 0; !isOver(); n++) {
          const edit = `Odo kept promise ${moment}-${n}.`;
          await ext.ask('act', { story, action: { type: 'edit', node, text: edit } });
          saved.push(edit);
        }
      },
    ];

    for (let moment = 0; moment < 46; moment++) {
      const activity = activities[moment % activities.length];
      let isOver = false;
      const savedBefore = saved.length;
      const work = activity(moment, () => isOver).catch(() => {});
      // On a busy machine the kill would otherwise always come before the first edit.
      if (activity.name === 'editing') await vi.waitUntil(() => saved.length > savedBefore, 10_000);
      await pause(next(250));
      isOver = true;
      if (moment % 9 === 8) {
        await ext.killBrowser();
        ext = await wiredExtension({ profile: ext.profile });
        page = await ext.tab(site.origin);
      } else {
        await ext.killWorker();
      }
      await work;

      const now = mock.calls.splice(0).flatMap(({ prompt }) => (prompt.includes('<story>') ? prompt : []));
      if (activity.name === 'rebuild') asked.clear();
      else
        expect(now.filter((prompt) => asked.has(prompt)).length, `jobs redone at ${moment}`).toBeLessThanOrEqual(
          PARALLEL,
        );
      if (activity.name !== 'rebuild') for (const prompt of now) asked.add(prompt);

      const stories = await ext.rows('stories');
      const { edits } = stories.find(({ id }) => id === story).marks;
      expect(edits.map((edit) => edit.text)).toEqual(expect.arrayContaining(saved));
      expect([0, 3]).toContain(stories.filter(({ id }) => id.startsWith(`import-${moment}-`)).length);
      await page.reconnect();
      expect(await page.open('killed', text.slice(0, length))).toBe(story);
    }

    mock.summarise = sentencesFrom;
    await settled(story);
    expect(saved.length).toBeGreaterThan(10);
    expect((await page.view()).coverage.draft).toBe(0);
    for (const { id, length } of await ext.rows('stories')) {
      if (id.endsWith('-2')) expect(await ext.ask('passages', { story: id, from: 0, to: 999 })).toHaveLength(length);
    }
    await page.close();
  });

  it('with its tabs closed leaves an alarm, on which the work on the newest stories goes on', async () => {
    mock.mode = 'hang';
    const [pages, stories] = [[], []];
    for (let n = 0; n < 8; n++) {
      pages.push(await ext.tab(site.origin));
      stories.push(await pages[n].open(`left ${n}`, longChat(80, { seed: 20 + n })));
    }
    for (const page of pages) await page.close();
    const unfinished = async () => (await ext.rows('preferences'))[0].unfinished;
    await expect.poll(unfinished).toEqual(expect.arrayContaining(stories));
    await expect.poll(() => ext.ours.evaluate(() => chrome.alarms.get('unfinished'))).toBeDefined();
    await ext.killWorker();
    mock.release();
    // Brought forward, to spare the test half a minute.
    await ext.ours.evaluate(() => chrome.alarms.create('unfinished', { when: Date.now() }));
    await expect.poll(unfinished, { timeout: 60_000 }).toEqual([]);
    await ext.ask('pause', { paused: true });
    for (const story of stories.slice(-3)) expect((await ext.ask('story', { story })).coverage.draft).toBe(0);
    await ext.ask('pause', { paused: false });
  });

  it('as the engine host, at 4 more moments, only holds the work up', async () => {
    const hub = await startHuggingFace({ 'test/random/model.gguf': await randomModel() });
    const model = hub.idOf('test/random/model.gguf');
    await ext.engines.download(model).finally(() => hub.close());
    await ext.ask('pause', { paused: true });
    const page = await ext.tab(site.origin);
    const story = await page.open('hosted', longChat(40, { seed: 3, tokens: 30 }));
    await ext.ask('changeSettings', {
      story,
      set: { model, method: 'layers', verbatimTurns: 0, turnFactor: 1, snippetTokens: 20 },
    });
    await expect.poll(async () => (await ext.ask('readingTest', { model })).state, { timeout: 60_000 }).toBe('tested');
    await ext.ask('useAnyway', { model, use: true });
    await ext.ask('pause', { paused: false });

    const done = async () => (await page.view()).progress.done;
    const next = seeded(3);
    for (let moment = 0; moment <= 4; moment++) {
      await expect.poll(done, { timeout: 30_000 }).toBeGreaterThan(await done());
      await pause(next(100));
      if (moment < 4) await ext.ours.evaluate(() => chrome.offscreen.closeDocument());
    }
    await ext.ask('forget', { story });
    await page.close();
  });
});

describe('a worker that has slept', () => {
  it('knows an open page’s story the first time that the popup asks', async () => {
    const model = await storyModel();
    const lite = await serveStandIn('kobold-lite', model);
    const page = await ext.context.newPage();
    onTestFinished(async () => void (await Promise.all([page, lite, model].map((part) => part.close()))));
    await page.goto(lite.url);
    await page.evaluate(
      (entries) => setEntries(entries),
      longChat(6, { seed: 11 }).map(({ text }) => `${text}\n`),
    );
    const tabId = await probeOf(ext.ours).tabId(page.url());
    const story = async () => (await ext.ask('tab', { tabId })).story;
    await expect.poll(async () => (await story())?.coverage.passages).toBe(6);
    await expect.poll(() => ext.ours.evaluate((tabId) => chrome.action.getTitle({ tabId }), tabId)).toMatch(/: .+/);
    const { id } = await story();
    await ext.ask('library');
    await ext.killWorker();
    expect(await story()).toMatchObject({ id });
  });
});

describe('several things at once', () => {
  it('two tabs on one story, a second story, and a switch during a job cost each summary once', async () => {
    mock.mode = 'hang';
    const [one, two] = [await ext.tab(site.origin), await ext.tab(site.origin)];
    const first = await one.open('first', longChat(70, { seed: 4 }));
    await two.open('first', longChat(70, { seed: 4 }));
    await expect.poll(() => prompts().length).toBe(PARALLEL);
    const second = await one.open('second', longChat(70, { seed: 5 }));
    const third = await two.open('third', longChat(70, { seed: 6 }));
    mock.release();
    for (const story of [first, second, third]) await settled(story);
    expect(new Set(prompts()).size).toBe(prompts().length);
    expect((await one.send('voyage 4')).memory.text).not.toMatch(/voyage [46]/);
    await Promise.all([one.close(), two.close()]);
  });
});

describe('a server', () => {
  it.each([
    [401, 'unauthorised', /key/],
    [403, 'forbidden', /OLLAMA_ORIGINS/],
    [429, 'rate-limited', /Wait/],
    [500, 'server-error', /Check its log/],
  ])('that answers %i ends in a status with a next step, and is tried again', async (mode, fault, step) => {
    mock.mode = mode;
    const page = await ext.tab(site.origin);
    const story = await page.open(`server-${mode}`, longChat(40, { seed: mode }));
    await expect.poll(page.status).toMatchObject({ code: 'engine-fault', fault, detail: expect.stringMatching(step) });
    await expect.poll(page.badge).toBe('!');
    expect((await page.send()).memory.text).toContain('near the');
    mock.release();
    await settled(story);
    await expect.poll(page.badge).toBe('');
    await page.close();
  });
});

describe('a full disk', () => {
  it('is told of, leaves memory working, and loses nothing once there is room', async () => {
    // The browser lets a test limit the space of an extension only if it has not asked for unlimited storage.
    const extension = newProfile();
    cpSync('.output/chrome-mv3', extension, { recursive: true });
    const manifest = join(extension, 'manifest.json');
    writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"unlimitedStorage",', ''));
    const full = await wiredExtension({ extension });
    try {
      await full.session.send('Storage.overrideQuotaForOrigin', { origin: full.origin, quotaSize: 400_000 });
      // It remembers how much room an open database had.
      await full.killWorker();
      await full.session.send('Storage.clearDataForOrigin', { origin: full.origin, storageTypes: 'indexeddb' });
      const page = await full.tab(site.origin);
      const story = await page.open('full', longChat(2500));
      await expect.poll(page.status).toEqual({ code: 'disk-full' });
      const note = { type: 'set-note', text: 'Odo is left-handed.' };
      await expect(full.ask('act', { story, action: note })).rejects.toThrow('disk is full');
      expect((await page.send()).memory.text).toContain(note.text);

      await full.session.send('Storage.overrideQuotaForOrigin', { origin: full.origin });
      await page.send();
      await expect.poll(page.status).toEqual({ code: 'drafts' });
      expect(await full.rows('stories')).toMatchObject([{ length: 2500, marks: { notes: [{ text: note.text }] } }]);
    } finally {
      await full.close();
    }
  });
});

describe('formats', () => {
  async function lay(database) {
    await ext.ask('library').catch(() => {});
    await ext.killWorker();
    await ext.ours.evaluate(layDatabase, database);
  }

  async function expectSample({ ask } = ext) {
    const [{ id: story, passages }] = await ask('library');
    expect(passages).toBe(36);
    expect((await ask('memory', { story })).text).toMatch(/Odo kept his word\.[\s\S]*Marit is left-handed\./);
    expect((await ask('story', { story })).coverage.model).toBeGreaterThan(0);
    expect(await ask('backups', { story })).toHaveLength(1);
    return story;
  }

  it('a database of format 1 opens whole', async () => {
    await lay(JSON.parse(frozen('database-1.json')));
    expect(await ext.ask('receipt', { story: await expectSample() })).toMatchObject({ delivered: true });
  });

  it('forgetting removes all of a story, and a backup file of format 1 brings it back', async () => {
    await ext.ask('forget', { story: await expectSample() });
    for (const table of ['stories', 'chunks', 'summaries', 'drafts', 'backups', 'activity'])
      expect(await ext.rows(table)).toEqual([]);
    const file = frozen('backup-1.json');
    await expect(ext.importText('a.json', file.replace('"version":1', '"version":99'))).rejects.toThrow(
      'newer Erstwhile',
    );
    await expect(ext.importText('a.json', file.slice(0, -100))).rejects.toThrow('damaged');
    expect(await ext.ask('library')).toEqual([]);
    await ext.importText('a.json', file);
    await expectSample();
  });

  it('a backup file opens in Firefox too', async () => {
    const firefox = await launchFirefox();
    onTestFinished(firefox.close);
    const page = await firefox.open('popup.html');
    const url = await page.evaluate((text) => URL.createObjectURL(new Blob([text])), frozen('backup-1.json'));
    await probeOf(page).ask('importBackup', { name: 'backup.json', url });
    await expectSample(probeOf(page));
  });

  it('a newer database is refused and left as it was', async () => {
    const database = JSON.parse(frozen('database-1.json'));
    await lay({ ...database, version: 990 });
    await expect(ext.ask('library')).rejects.toThrow('newer Erstwhile');
    expect(await ext.rows('stories')).toEqual(database.stores.stories.rows);
  });
});
