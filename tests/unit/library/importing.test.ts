import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shapedStyle } from '../../../lib/memory/methods/shaping';
import { resolveSettings } from '../../../lib/memory/settings';
import { readBackupFile, writeBackupFile } from '../../../lib/store/backup-file';
import { readJson } from '../../../lib/store/read-json';
import { longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const frozen = () => JSON.parse(readFileSync('tests/fixtures/formats/backup-1.json', 'utf8'));

async function withStory(settings, seed = 1) {
  const wired = await wiredBackground();
  await wired.ask.changeSettings({ set: settings });
  const page = wired.tab();
  await page.show(`chat ${seed}`, longChat(120, { seed }));
  const file = (story?) => wired.background.library.flush().then(() => writeBackupFile(wired.store, story));
  return { ...wired, page, file, story: await page.id() };
}

describe('importing a backup', () => {
  it('changes no other story, chooses no model and brings no reading test', async () => {
    const there = await withStory({ method: 'layers' });
    const mock = await there.withModel({ reads: false });
    await there.ask.useAnyway({ model: mock.id, use: true });
    await there.ask.changeSettings({ story: there.story, set: { model: mock.id } });
    await there.page.settled();
    const [file, calls] = [await there.file(there.story), mock.calls.length];

    const here = await withStory({ budget: 700 }, 2);
    const before = await here.ask.settings(here);
    await here.importText('backup.json', file);
    expect(await here.ask.settings(here)).toEqual(before);
    expect((await here.ask.story(there)).settings).toMatchObject({ method: 'layers', budget: 2000, model: '' });
    expect(await here.store.readings.count()).toBe(0);
    expect(mock.calls).toHaveLength(calls);
  });

  it('never switches a story on, and keeps one from a model if it was kept from all', async () => {
    const there = await withStory({});
    const here = await withStory({});
    await here.ask.changeSettings({ story: here.story, set: { enabled: false } });
    await there.ask.changeSettings({ story: there.story, set: { enabled: true, model: '' } });
    await here.importText('backup.json', await there.file());
    expect((await here.ask.settings(here)).story).toEqual({ enabled: false, model: '' });
  });

  it('moves a whole library into an empty one with its defaults', async () => {
    const there = await withStory({ method: 'layers' });
    await there.tab().show('other', longChat(9, { seed: 3 }));
    await there.withModel();
    const { ask, importText } = await wiredBackground();
    await importText('backup.json', await there.file());
    expect(await ask.settings(there)).toMatchObject({ global: { method: 'layers' }, resolved: { model: '' } });
    expect((await ask.settings(there)).story).toEqual({});
  });

  it('lets a mark of format 1 lose to a change or a removal here, and keeps its words', async () => {
    const { ask, importText } = await wiredBackground();
    await importText('backup.json', JSON.stringify(frozen()));
    const [{ id: story, marks }] = frozen().stories;
    await ask.act({ story, action: { type: 'set-note', id: marks.notes[0].id, text: 'Marit is right-handed.' } });
    await ask.act({ story, action: { type: 'remove-mark', id: marks.edits[0].id } });
    await importText('backup.json', JSON.stringify(frozen()));
    const { text } = await ask.memory({ story });
    expect(text).toContain('right-handed');
    expect(text).not.toMatch(/left-handed|kept his word/);
    expect((await ask.history({ story })).map(({ text }) => text).sort()).toEqual([
      'Marit is left-handed.',
      'Odo kept his word.',
    ]);
  });

  it('reads any JSON in pieces as it reads at once', () =>
    fc.assert(
      fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(40), async (value, short) => {
        const text = JSON.stringify(['x'.repeat(2 ** 17 - short), '\ufeff物語\ud83d', value]);
        expect(await readJson(new Blob([text]))).toEqual(JSON.parse(text));
      }),
      { seed: 16, numRuns: 40 },
    ));
});

it.each(['a file', 'Maintenance'])(
  'restores from %s the memory of a story that inherited its settings',
  async (from) => {
    const { ask, story, file, importText } = await withStory({ method: 'layers', turnFactor: 5 });
    const [before, saved] = [(await ask.memory({ story })).text, await file(story)];
    await ask.rebuild({ story, all: false });
    await ask.changeSettings({ set: { method: 'rolling' }, reset: ['turnFactor'] });
    expect((await ask.memory({ story })).text).not.toBe(before);
    if (from === 'a file') await importText('backup.json', saved);
    else await ask.restore({ story, backup: (await ask.backups({ story }))[0].id });
    expect((await ask.memory({ story })).text).toBe(before);
    expect((await ask.settings({})).global).toEqual({ method: 'rolling' });
  },
);

describe('a setting that shapes summaries', () => {
  const outdated = async (page) => (await page.view()).notices.some(({ code }) => code === 'outdated');

  it.each([
    ['layers', { snippetTokens: 30 }],
    ['rolling', { rollingTokens: 60 }],
    ['rolling', { rollingBuffer: 300 }],
    ['auto', { chapterBreak: '~~~' }],
    ['auto', { temperature: 0.9 }],
  ])('under %s, %o outdates them until it is set back or they are rebuilt', async (method, set) => {
    const { ask, page, story, withModel } = await withStory({ method });
    await withModel();
    await page.settled();
    const change = (change) => ask.changeSettings({ story, ...change }).then(page.settled);
    await change({ set: { summaryTokens: 33 } });
    expect(await outdated(page)).toBe(false);
    await change({ set });
    expect(await outdated(page)).toBe(true);
    await change({ reset: Object.keys(set) });
    expect(await outdated(page)).toBe(false);
    await change({ set });
    await ask.rebuild({ story, all: false });
    await page.settled();
    expect(await outdated(page)).toBe(false);
    if (!set.rollingBuffer) return;
    const [last] = (await ask.timeline({ story })).nodes;
    const [step] = await ask.children({ story, key: last.key });
    expect(last.to - step.to).toBeLessThan(10);
  });

  it('does not outdate what format 1 stored, whether it was at its default or not', async () => {
    for (const own of [{}, { snippetTokens: 30 }]) {
      const file = frozen();
      Object.assign(file.stories[0].settings, own);
      const { style } = file.summaries[0].versions[0];
      const { summaries } = await readBackupFile('backup.json', new Blob([JSON.stringify(file)]));
      const today = shapedStyle(style, resolveSettings(file.settings, own));
      expect([summaries[0].versions[0].style, today === style]).toEqual([today, !own.snippetTokens]);
    }
  });
});
