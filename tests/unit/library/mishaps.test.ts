import { describe, expect, it } from 'vitest';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { longChat, rewritten } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const chat = rewritten(longChat(80), 3, 'Odo hid the amber key under the well.');

describe('forgetting', () => {
  async function twins() {
    const wired = await wiredBackground();
    const mock = await wired.withModel();
    const [page, fork] = [wired.tab(), wired.tab()];
    await page.show('a', chat);
    await page.settled();
    await fork.show('b', chat);
    await fork.settled();
    await wired.ask.forget({ story: await page.id() });
    await wired.background.pageIn(page.tabId).binding.adopted;
    return { ...wired, mock, page, fork };
  }

  it('leaves no summary behind when a story and then its fork go, both still open', async () => {
    const { ask, fork, store, background } = await twins();
    await ask.forget({ story: await fork.id() });
    await background.pageIn(fork.tabId).binding.adopted;
    await background.library.flush();
    expect(await store.summaries.count()).toBe(0);
  });

  it('finds the fork’s summaries again when the story is switched back on', async () => {
    const { ask, page } = await twins();
    await ask.pause({ paused: true });
    await ask.changeSettings({ story: await page.id(), set: { enabled: true } });
    expect((await page.view()).coverage.draft).toBe(0);
  });

  it('takes a story that was just then being opened', async () => {
    const first = await wiredBackground();
    const page = first.tab();
    await page.show('a', chat);
    const story = await page.id();
    const { ask, everything } = await first.restart();
    await Promise.all([ask.story({ story }).catch(() => {}), ask.forget({ story })]);
    expect(await ask.story({ story })).toBeUndefined();
    expect(await everything()).not.toContain(story);
  });
});

describe('an older backup', () => {
  it('does not bring back a start that the writer said was deleted', async () => {
    const { ask, tab, background, store, importText } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    await background.library.flush();
    const file = await writeBackupFile(store);
    await page.show('a', chat.slice(30));
    await ask.reverseCut({ story: await page.id() });
    await importText('backup.json', file);
    expect((await page.send('Where is the amber key?')).memory.text).not.toContain('under the well');
    expect((await page.view()).notices).toContainEqual({ code: 'cut', assumed: 'deleted', passages: 30 });
  });
});

describe('restoring a past that was reset', () => {
  it('does not double what the site has brought back meanwhile', async () => {
    const { ask, tab } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    const story = await page.id();
    await page.show('a', chat.slice(30));
    await ask.resetTracking({ story });
    await page.show('a', chat.slice(20));
    await ask.restore({ story, backup: (await ask.backups({ story }))[0].id });
    expect((await page.view()).coverage).toMatchObject({ passages: 80, trimmed: 20 });
  });
});

describe('continuing from a story', () => {
  it('keeps what the writer said of one character in both', async () => {
    const { ask, tab } = await wiredBackground();
    const [old, next] = [tab(), tab()];
    await old.show('a', chat);
    await next.show('b', longChat(6, { seed: 2 }));
    const [from, story] = [await old.id(), await next.id()];
    const say = (story, edit) => ask.act({ story, action: { type: 'edit-cast', edit: { found: 'Odo', ...edit } } });
    await say(from, { note: 'He is left-handed.', aliases: ['the ferryman'] });
    await say(story, { note: 'He limps.', aliases: ['Captain'] });
    await ask.continueFrom({ story, from });
    expect((await ask.cast({ story })).find(({ found }) => found === 'Odo')).toMatchObject({
      note: 'He is left-handed. He limps.',
      aliases: expect.arrayContaining(['the ferryman', 'Captain']),
    });
    await ask.undoContinue({ story, from });
    expect((await ask.cast({ story })).find(({ found }) => found === 'Odo').note).toBe('He limps.');
  });
});

describe('a model that fell back', () => {
  it('is told of, though another model has changed since', async () => {
    const { background, tab, withModel } = await wiredBackground();
    const { id } = await withModel();
    background.models.status = (asked) => (asked === id ? { id, fellBack: 'It runs on the CPU.' } : { id: 'another' });
    const page = tab();
    await page.show('a', chat.slice(0, 4));
    expect((await page.view()).notices).toContainEqual({ code: 'fell-back', detail: 'It runs on the CPU.' });
  });
});
