import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { tidyUp } from '../../../lib/library/shared-summaries';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { KEEP_ABANDONED_MS, KEEP_VERSIONS } from '../../../lib/store/tidy';
import { asTavernFile, longChat, rewritten } from '../../support/long-chat';
import { sentencesFrom } from '../../support/mock-model';
import { until, wiredBackground } from '../../support/wired-background';

const chat = longChat(60);

async function summarisedChat(passages = chat) {
  const wired = await wiredBackground();
  const mock = await wired.withModel();
  const page = wired.tab();
  await page.show('Harbour Chat', passages);
  await page.settled();
  const story = await page.id();
  const nodes = async () => (await wired.ask.timeline({ story })).nodes;
  const edit = async (index, text) =>
    wired.ask.act({ story, action: { type: 'edit', node: (await nodes())[index], text } });
  return { ...wired, mock, page, story, nodes, edit };
}

describe('rebuilding', () => {
  it('does what its preview says, spares edits, and can be taken back, as can that', async () => {
    const { ask, mock, page, story, nodes, edit } = await summarisedChat();
    await edit(0, 'Odo kept his word.');
    await page.settled();
    const before = await nodes();
    expect(await ask.previewRebuild({ story, all: false })).toMatchObject({ redo: 0, edits: 1 });
    const { redo } = await ask.previewRebuild({ story, all: true });
    expect(redo).toBe(before.length - 1);

    mock.summarise = (prompt) => sentencesFrom(prompt).split('. ').slice(1).join('. ');
    await ask.rebuild({ story, all: true });
    await page.settled();
    expect((await nodes())[1].text).not.toBe(before[1].text);
    await edit(2, 'Marit broke hers.');
    const [backup] = await ask.backups({ story });
    await ask.restore({ story, backup: backup.id });
    const texts = (await nodes()).map(({ text }) => text);
    expect(texts).toEqual(before.map(({ text }) => text));
    await ask.restore({ story, backup: (await ask.backups({ story }))[0].id });
    expect((await nodes())[2].text).toBe('Marit broke hers.');
  });

  it('keeps three backups, and few versions beyond what they need', async () => {
    const { ask, background, page, story, nodes } = await summarisedChat();
    for (let round = 0; round < 6; round++) {
      await ask.rebuild({ story, all: true });
      await page.settled();
    }
    const backups = await ask.backups({ story });
    expect(backups).toHaveLength(3);
    await tidyUp(background.library, await background.library.get(story));
    await ask.restore({ story, backup: backups[2].id });
    const { versions } = (await nodes())[0];
    expect(versions.map(({ current }) => current)).toEqual([true, ...Array(KEEP_VERSIONS).fill(false)]);
  });

  it('resets tracking to the present text, and a restore brings the past back', async () => {
    const { ask, page, story } = await summarisedChat();
    await page.show('Harbour Chat', chat.slice(30));
    await ask.resetTracking({ story });
    expect((await page.view()).coverage).toMatchObject({ passages: 30, trimmed: 0 });
    await ask.restore({ story, backup: (await ask.backups({ story }))[0].id });
    expect((await page.view()).coverage).toMatchObject({ passages: 60, trimmed: 30 });
  });
});

describe('clearing', () => {
  it('lets an abandoned branch go after its time, and nothing else', async () => {
    const { background, page, story, everything, edit, mock, store } = await summarisedChat(
      rewritten(chat, 0, 'Odo sold the heron.'),
    );
    await page.show('Harbour Chat', chat);
    await page.settled();
    await edit(1, 'Odo kept his word.');
    const open = await background.library.get(story);
    const [calls, count] = [mock.calls.length, await store.summaries.count()];
    await tidyUp(background.library, open);
    expect(await everything()).toContain('heron');
    await tidyUp(background.library, open, Date.now() + KEEP_ABANDONED_MS + 1);
    expect(JSON.stringify(await store.summaries.toArray())).not.toContain('heron');
    expect(await everything()).toContain('Odo kept his word.');
    expect(await store.summaries.count()).toBeLessThan(count);
    await page.settled();
    expect(mock.calls.length).toBe(calls);
  });

  it('forgets all of a story, even while it is open, but not what its fork uses', async () => {
    const own = longChat(40, { seed: 7 });
    const { ask, tab, page, story, everything, edit, mock } = await summarisedChat([...chat, ...own]);
    const fork = tab();
    await fork.show('Fork', chat);
    await fork.settled();
    await edit(0, 'Odo kept his word.');
    await page.settled();
    await page.send();
    await ask.rebuild({ story, all: false });
    const calls = mock.calls.length;

    await ask.forget({ story });
    await page.show('Harbour Chat', [...chat, ...own.slice(1)]);
    expect(await page.status()).toBe('off');
    expect(await everything()).not.toMatch(/voyage 7|kept his word|Harbour/);
    expect((await ask.library()).map(({ title }) => title)).toEqual(['Fork']);
    await fork.settled();
    expect(mock.calls.length).toBe(calls);
  });
});

describe('carrying memory elsewhere', () => {
  it('continues from another site’s story at no cost for what was summarised', async () => {
    const { ask, tab, story, edit, mock } = await summarisedChat();
    await edit(0, 'Odo kept his word.');
    const calls = mock.summaryCalls.length;
    const page = tab('https://other.test');
    await page.show('next', longChat(2, { seed: 2 }));
    await ask.continueFrom({ story: await page.id(), from: story });
    await page.settled();
    expect((await page.send()).memory.text).toContain('Odo kept his word.');
    expect(mock.summaryCalls.slice(calls).filter(({ prompt }) => /<story>[\s\S]*day 15 /.test(prompt))).toEqual([]);
    await expect(ask.continueFrom({ story: await page.id(), from: story })).rejects.toThrow('already holds');
  });

  it('takes the older part of a partly loaded story from its file, and refuses another story’s', async () => {
    const { tab, importText } = await wiredBackground();
    const page = tab();
    await page.show('a', chat.slice(45), { partial: true });
    const story = await page.id();
    await expect(importText('b.jsonl', asTavernFile(longChat(9, { seed: 2 })), story)).rejects.toThrow('in common');
    await importText('a.jsonl', asTavernFile(chat.slice(0, 55)), story);
    await page.show('a', chat.slice(50), { partial: true });
    expect((await page.view()).coverage).toMatchObject({ passages: 60, trimmed: 0 });
  });

  it('finds a file’s summaries when the same chat is open on a site', async () => {
    const bigMachine = await wiredBackground();
    await bigMachine.withModel();
    const { story } = await bigMachine.importText('chat.jsonl', asTavernFile(chat));
    await until(async () => (await bigMachine.ask.story({ story })).status.code).toBe('up-to-date');

    const { tab, importText } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    await importText('store.json', await writeBackupFile(bigMachine.store));
    expect((await page.view()).coverage.draft).toBe(0);
  });

  it('adds a backup to a chat that was opened first, losing the words of neither, however often', async () => {
    const old = await summarisedChat();
    await old.edit(0, 'Odo kept his word.');
    const file = await writeBackupFile(old.store);
    const { tab, ask, importText } = await wiredBackground();
    const page = tab();
    await page.show('Harbour Chat', [...chat.slice(30), ...longChat(4, { seed: 2 })]);
    const story = await page.id();
    await ask.act({ story, action: { type: 'set-note', text: 'Marit is dead.' } });
    await importText('backup.json', file);
    await importText('backup.json', file);
    expect((await page.send()).memory.text).toMatch(/Odo kept his word\.[\s\S]*Marit is dead\./);
    expect((await ask.timeline({ story })).notes).toHaveLength(1);
    expect(await ask.library()).toMatchObject([{ id: story, passages: 64 }]);
  });

  it('writes a summary that forks share once, for both', async () => {
    const { store, tab, background } = await summarisedChat();
    const fork = tab();
    await fork.show('Fork', chat.slice(0, 40));
    await fork.settled();
    await background.library.flush();
    const { summaries } = JSON.parse(await writeBackupFile(store));
    const stored = (await store.summaries.toArray()).map(({ first, ...summary }) => summary);
    expect(stored.some(({ stories }) => stories.length === 2)).toBe(true);
    expect(summaries.sort((a, b) => (a.key < b.key ? -1 : 1))).toEqual(stored);
  });

  it('imports all or nothing', async () => {
    const { store, importText, everything } = await wiredBackground();
    const before = await everything();
    store.backups.hook('creating', () => {
      throw new DOMException('No room.', 'QuotaExceededError');
    });
    const file = readFileSync('tests/fixtures/formats/backup-1.json', 'utf8');
    await expect(importText('backup.json', file)).rejects.toThrow('Nothing was imported');
    expect(await everything()).toBe(before);
  });
});

describe('views', () => {
  it('find a passage without its markup, and by what was left out of it', async () => {
    const { ask, tab } = await wiredBackground();
    const page = tab();
    await page.show('a', rewritten(longChat(100), 17, '<think>a quince</think><p>Salt &amp; <b>pepper</b> fell.</p>'));
    const story = await page.id();
    const excerpt = async (query) => (await ask.search({ story, query })).find((hit) => hit.in === 'passage').excerpt;
    expect(await excerpt('salt & pepper')).toContain('Salt & pepper fell.');
    expect(await excerpt('quince')).toContain('<think>a quince');
  });

  it('lead from a search down the tree to the source text', async () => {
    const { ask, tab } = await wiredBackground();
    const page = tab();
    await page.show('a', rewritten(longChat(1000), 17, 'Odo’s heron (grey) flew off.'));
    const story = await page.id();
    const hit = (await ask.search({ story, query: "odo's  HERON (" })).find((found) => found.in === 'passage');
    expect(hit.excerpt.slice(...hit.matches[0])).toBe('Odo’s heron (');
    let { nodes, map } = await ask.timeline({ story });
    expect(map.map(({ from }) => from)).toEqual([0, ...map.slice(0, -1).map(({ to }) => to)]);
    expect(map.at(-1)).toMatchObject({ state: 'verbatim', to: 1000 });
    let node = nodes[0];
    for (const key of hit.path) {
      node = nodes.find((each) => each.key === key);
      nodes = await ask.children({ story, key });
    }
    expect(node.children).toBe(0);
    expect(await ask.passages({ story, ...node })).toContainEqual(expect.objectContaining({ index: 17 }));
  });

  it('refuse a bad setting whole', async () => {
    const { ask } = await wiredBackground();
    await expect(ask.changeSettings({ set: { recall: false, budget: 3 } })).rejects.toThrow('budget must be');
    await expect(ask.changeSettings({ set: { colour: 'red' } })).rejects.toThrow('no setting called');
    expect((await ask.settings({})).global).toEqual({});
  });
});
