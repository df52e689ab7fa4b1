import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { plan } from '../../../lib/memory/plan';
import { giveWay } from '../../../lib/platform/time-slices';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { asTavernFile, longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const chat = longChat(300);

// Each look at the clock takes 10 ms, so that slices are short on any machine.
beforeEach(() => {
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
});
afterEach(() => vi.restoreAllMocks());

async function openChat() {
  const wired = await wiredBackground();
  const page = wired.tab();
  await page.show('a', chat);
  return { ...wired, page, story: await page.id() };
}

it.each(['auto', 'chapters', 'layers', 'rolling'])('plans %s in slices as it would at once', async (method) => {
  const { background, ask, importText } = await wiredBackground();
  await ask.changeSettings({ set: { method } });
  const { story } = await importText('chat.jsonl', asTavernFile(chat));
  const { nodes } = await ask.timeline({ story });
  const atOnce = plan((await background.library.get(story)).input).timeline;
  expect(nodes.map(({ text }) => text)).toEqual(atOnce.map(({ text }) => text));
});

it('answers a send with the old method while the new one is prepared', async () => {
  const { ask, page, story } = await openChat();
  const before = (await page.send()).memory.stable;
  const switched = ask.changeSettings({ story, set: { method: 'layers' } });
  await giveWay();
  expect((await page.send()).memory.stable).toBe(before);
  await switched;
  expect((await page.send()).memory.stable).not.toBe(before);
});

it('lands a quick change of setting after a slow one that came first', async () => {
  const { ask, story } = await openChat();
  await Promise.all(['layers', 'auto'].map((method) => ask.changeSettings({ story, set: { method } })));
  expect((await ask.settings({ story })).resolved.method).toBe('auto');
});

it('keeps a turn that is played while Continue From is prepared', async () => {
  const { background, ask, tab, story: from } = await openChat();
  const [page, sequel] = [tab(), longChat(6, { seed: 2 })];
  await page.show('b', sequel.slice(0, 5));
  const story = await page.id();
  const { drafts } = await background.library.get(story);
  const inSlices = drafts.inSlices.bind(drafts);
  vi.spyOn(drafts, 'inSlices').mockImplementationOnce((plan) => page.show('b', sequel).then(() => inSlices(plan)));
  await ask.continueFrom({ story, from });
  expect((await page.view()).coverage).toMatchObject({ trimmed: 300, passages: 306 });
});

it('reads a backup with a byte order mark, and refuses one that is not UTF-8', async () => {
  const { background, store, ask } = await openChat();
  await background.library.flush();
  const file = Buffer.from(await writeBackupFile(store));
  const importing = (...parts) => ask.importBackup({ name: 'b.json', url: Buffer.concat(parts) });
  expect(await importing(Buffer.from('\ufeff'), file)).toMatchObject({ stories: 1 });
  await expect(importing(file, Buffer.from([0xe9]))).rejects.toThrow('b.json is not UTF-8');
});

it('names the passage at which a backup is damaged', async () => {
  const { background, store, importText } = await openChat();
  await background.library.flush();
  const file = JSON.parse(await writeBackupFile(store));
  file.stories[0].passages[250].text = 7;
  await expect(importText('b.json', JSON.stringify(file))).rejects.toThrow('damaged at stories.0.passages.250.text.');
});
