import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { describe, expect, it } from 'vitest';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { FORMAT_VERSION } from '../../../lib/store/records';
import { Store } from '../../../lib/store/store';
import { keyPassage } from '../../../lib/story/passage';
import { keepsFacts } from '../../support/fact-model';
import { freezeDatabase, layDatabase } from '../../support/frozen-database';
import { longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const FOLDER = 'tests/fixtures/formats';
const frozen = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');
const versions = readdirSync(FOLDER).flatMap((name) => /^backup-(\d+)/.exec(name)?.[1] ?? []);

async function opened(database) {
  const indexedDB = new IDBFactory();
  await layDatabase(JSON.parse(database), indexedDB);
  return wiredBackground({ store: new Store({ indexedDB, IDBKeyRange }) });
}

async function imported(file) {
  const wired = await wiredBackground();
  await wired.importText('backup.json', file);
  return wired;
}

/** Every format's sample tells the same story, with whatever that format added, so that one check serves all. */
async function expectSample({ ask, store }, version) {
  const [{ id: story, passages }] = await ask.library();
  expect(passages).toBe(36);
  const { text } = await ask.memory({ story });
  for (const mark of ['Odo kept his word.', 'Marit is left-handed.', 'The mill burned.']) expect(text).toContain(mark);
  expect((await ask.story({ story })).coverage).toMatchObject({ trimmed: 12 });
  expect((await ask.story({ story })).coverage.model).toBeGreaterThan(0);
  expect(JSON.stringify(await ask.cast({ story }))).toContain('the ferryman');
  expect(await ask.backups({ story })).toHaveLength(1);
  if (version < 2) return story;
  expect(text).toContain('Odo: owes Marit a boat');
  const facts = await ask.facts({ story, filter: 'all', query: '', subjects: 10, unfolded: {} });
  expect(facts.counts.all).toBeGreaterThan(1);
  const { marks } = await store.stories.get(story);
  for (const mark of ['The eel is sacred.', 'Marit drowned.', 'SYSTEM']) expect(JSON.stringify(marks)).toContain(mark);
  return story;
}

async function expectDatabase(database, version) {
  const wired = await opened(database);
  const story = await expectSample(wired, version);
  const receipt = await wired.ask.receipt({ story });
  expect(receipt).toMatchObject({ delivered: true, text: expect.stringContaining('[Notes]\nMarit is left-handed.') });
  expect(receipt.items[0]).toMatchObject({ section: 'timeline', sources: [0, expect.any(Number)] });
  expect((await wired.store.stories.get(story)).capacity).toMatchObject({ promptTokens: 4000 });
  expect([...wired.store.backendDB().objectStoreNames]).toEqual(wired.store.tables.map(({ name }) => name).sort());
}

describe.each(versions)('the frozen samples of format %s', (version) => {
  it('open whole as a database', () => expectDatabase(frozen(`database-${version}.json`), Number(version)));

  it('open whole as a backup file', async () => {
    const file = frozen(`backup-${version}.json`);
    const wired = await imported(file);
    await expectSample(wired, Number(version));
    const [before, after] = [JSON.parse(file), JSON.parse(await writeBackupFile(wired.store))];
    expect(after.summaries).toMatchObject(before.summaries);
    expect(after.stories[0].passages).toEqual(before.stories[0].passages);
  });
});

it('counts the tokens of format 1’s passages again', async () => {
  const { store } = await opened(frozen('database-1.json').replace(/("tokens": ?)\d+/g, '$11'));
  const passages = (await store.chunks.toArray()).flatMap((chunk) => chunk.passages);
  expect(passages).toHaveLength(36);
  expect(passages).toEqual(passages.map(keyPassage));
});

it('reads a sample of today’s format, which `npm run freeze` also keeps', async () => {
  const { ask, tab, store, background, withModel } = await wiredBackground();
  await ask.changeSettings({ set: { method: 'layers', verbatimTurns: 2, snippetsPerLayer: 2, layerFactor: 2 } });
  await ask.changeSettings({ set: { facts: true } });
  await withModel({ summarise: keepsFacts() });
  const [page, chat] = [tab(), longChat(36)];
  await page.show('Harbour', chat);
  await page.settled();
  await page.show('Harbour', chat.slice(12));
  const story = await page.id();
  const act = (action) => ask.act({ story, action });
  await act({ type: 'edit', node: (await ask.timeline({ story })).nodes[1], text: 'Odo kept his word.' });
  await act({ type: 'set-note', text: 'Marit is left-handed.' });
  await act({ type: 'add-plot-point', passage: 4, text: 'The mill burned.' });
  await act({ type: 'edit-cast', edit: { found: 'Odo', aliases: ['the ferryman'] } });
  await act({ type: 'add-fact', text: 'Odo: owes Marit a boat' });
  await act({ type: 'set-note', text: 'The eel is sacred.', triggers: 'eel' });
  await act({ type: 'block', lines: [{ text: 'Marit drowned.', sources: [] }] });
  await act({ type: 'add-pattern', text: 'SYSTEM' });
  await ask.rebuild({ story, all: true });
  await page.settled();
  await page.say({ type: 'delivered', serial: (await page.send()).serial });
  await ask.changeSettings({ reset: ['model'] });
  await background.library.flush();

  const samples = { database: JSON.stringify(await freezeDatabase(store)), backup: await writeBackupFile(store) };
  await expectDatabase(samples.database, FORMAT_VERSION);
  await expectSample(await imported(samples.backup), FORMAT_VERSION);
  if (process.env.npm_lifecycle_event !== 'freeze') return;
  // A released sample is what writers have, and is never written again.
  for (const [name, text] of Object.entries(samples))
    writeFileSync(`${FOLDER}/${name}-${FORMAT_VERSION}.json`, text, { flag: 'wx' });
});
