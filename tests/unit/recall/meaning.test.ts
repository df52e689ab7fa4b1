import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { RecallIndex } from '../../../lib/recall';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { storeInMemory } from '../../../lib/store/in-memory';
import { keyPassage } from '../../../lib/story/passage';
import { gistOf } from '../../../lib/story-state/turn-meanings';
import { embedInNode } from '../../../scripts/embedder';
import { ASKED, storyWithParaphrase, TOLD } from '../../support/paraphrase';
import { until, wiredBackground } from '../../support/wired-background';

const PASSAGES = storyWithParaphrase(40).passages.map((text) => ({ text }));
const SMALL = { capacity: { promptTokens: 1400, storyTokens: 900 } };

/** The real model, which is asked for each text once in this file. `asked` is every text that was asked for. */
const made = new Map();
function countingModel() {
  const asked = [];
  async function embed(texts) {
    asked.push(...texts);
    for (const text of texts) if (!made.has(text)) made.set(text, (await embedInNode([text]))[0]);
    return texts.map((text) => made.get(text));
  }
  return { asked, embed };
}

async function opened(wired, id = 'chat', passages = PASSAGES) {
  await wired.ask.changeSettings({ set: { budget: 200 } });
  const page = wired.tab();
  await page.show(id, passages, SMALL);
  const story = await wired.background.library.get(await page.id());
  await story.recaller.ready([]);
  async function recalled(turn, typed?) {
    const { revision } = story.recaller;
    if (typed) await page.say({ type: 'warm', typed });
    if (typed) await until(() => story.recaller.revision).toBeGreaterThan(revision);
    await page.show(id, [...passages, { text: turn, by: 'writer' }], SMALL);
    return (await page.send()).memory.text;
  }
  return { story, recalled };
}

describe('recall by meaning', () => {
  it('embeds a turn without the names of a chat of two, and with those of a group', () => {
    const turn = 'Odo, tell Nessa what Mara’s room costs.';
    const chat = (...speakers) => speakers.map((speaker) => ({ speaker, text: 'Hello.' }));
    expect(gistOf(turn, chat('Mara', 'Odo Finch', 'Mara'))).toBe('tell Nessa what room costs.');
    expect(gistOf(turn, chat('Mara', 'Odo Finch', 'Nessa'))).toBe(turn);
    expect(gistOf(turn, [{ text: 'Prose.' }])).toBe(turn);
  });

  it('finds a paraphrase from what was typed, though its last word came too late', async () => {
    const { embed } = countingModel();
    const { recalled } = await opened(await wiredBackground({ embed }));
    expect(await recalled(`${ASKED} Tell me.`, ASKED)).toContain(`ago] ${TOLD}`);
  });

  it('embeds a turn that is pasted as the background wakes', async () => {
    const { asked, embed } = countingModel();
    const page = (await wiredBackground({ embed })).tab();
    await page.show('chat', PASSAGES, SMALL);
    await page.say({ type: 'warm', typed: ASKED });
    await until(() => asked).toContain(ASKED);
  });

  it('does not take some other typed text for the turn', async () => {
    const { recalled } = await opened(await wiredBackground(countingModel()));
    expect(await recalled('Odo weighed the oars.', ASKED)).not.toContain(`ago] ${TOLD}`);
  });

  it('reads the past newest first, and no text twice after a restart or in a fork', async () => {
    const { asked, embed } = countingModel();
    const wired = await wiredBackground({ embed });
    await opened(wired);
    expect(asked.indexOf(PASSAGES[10].text)).toBeLessThan(asked.indexOf(TOLD));
    asked.length = 0;
    const again = await wired.restart();
    await opened(again, 'fork', PASSAGES.slice(0, 35));
    const { recalled } = await opened(again);
    expect(asked).toEqual([]);
    expect(await recalled(ASKED, ASKED)).toContain(`ago] ${TOLD}`);
  });

  it('keeps no vector of text that is gone, or of a story that is forgotten', async () => {
    const wired = await wiredBackground(countingModel());
    await opened(wired);
    expect(await wired.store.vectors.count()).toBe(PASSAGES.length);
    const again = await wired.restart();
    const { story } = await opened(again, 'chat', PASSAGES.toSpliced(9, 1));
    expect(await wired.store.vectors.count()).toBe(PASSAGES.length - 1);
    await again.ask.forget({ story: story.id });
    expect(await wired.store.vectors.count()).toBe(0);
  });

  it('keeps them out of a backup, and those of a private window out of the database', async () => {
    const wired = await wiredBackground(countingModel());
    const store = storeInMemory();
    const page = wired.tab(undefined, store);
    await page.show('chat', PASSAGES, SMALL);
    await until(() => store.vectors.count()).toBe(PASSAGES.length);
    expect(await wired.store.vectors.count()).toBe(0);

    await wired.background.library.flush();
    const file = await writeBackupFile(store);
    expect(file).toContain(TOLD);
    await store.vectors.clear();
    expect((await writeBackupFile(store)).length).toBe(file.length);
  });

  it('does not find an edited passage by what it used to mean', async () => {
    const wired = await wiredBackground(countingModel());
    const { recalled } = await opened(wired);
    expect(await recalled(ASKED, ASKED)).toContain(`ago] ${TOLD}`);
    const edited = await opened(wired, 'chat', PASSAGES.with(9, { text: 'It drizzled on and off until supper.' }));
    expect(await edited.recalled(ASKED, ASKED)).not.toMatch(/viper|ago\] It drizzled/);
  });

  it('answers a send by keywords while the model is busy, rests while the site generates, and stops when turned off', async () => {
    const calls = [];
    const embed = (texts) => new Promise((resolve) => calls.push(() => resolve(texts.map(() => new Int8Array(384)))));
    const wired = await wiredBackground({ embed });
    await wired.ask.changeSettings({ set: { budget: 200 } });
    const page = wired.tab();
    await page.show('chat', PASSAGES, SMALL);
    await until(() => calls.length).toBe(1);
    expect((await page.send('Where was the viper?')).memory.text).toContain(TOLD);

    await page.say({ type: 'generating', on: true });
    calls[0]();
    await pause(100);
    expect(calls).toHaveLength(1);
    await page.say({ type: 'generating', on: false });
    await until(() => calls.length).toBe(2);

    await wired.ask.changeSettings({ set: { recallByMeaning: false } });
    calls[1]();
    await pause(100);
    expect(calls).toHaveLength(2);
  });

  it('never brings a replaced fact, or a passage that only says it, however near in meaning', async () => {
    const [old, now] = ['Ysolde kept a viper in a wicker basket.', 'Brannoc let the viper go in the marsh.'];
    const facts = [{ text: 'Viper: set free in the marsh by Brannoc', passages: [20] }];
    const replaced = [{ text: 'Viper: kept in a wicker basket by Ysolde', passages: [9] }];
    const index = new RecallIndex();
    index.update(PASSAGES.with(9, { text: old }).with(20, { text: now }).map(keyPassage));
    const query = 'Does anyone have a pet snake?';
    const [own] = await countingModel().embed([query, ...index.texts(0, 30), facts[0].text, replaced[0].text]);
    const meaning = { query: own, weight: 1, of: (text) => made.get(text) };
    const asked = { query, meaning, aliases: [], before: 30, length: 40, tokens: 300, known: '', facts };
    const told = (replaced) => JSON.stringify(index.search({ ...asked, replaced }));
    expect(told([])).toContain(old);
    expect(told(replaced)).not.toContain('wicker');
    expect(told(replaced)).toContain(facts[0].text);
    expect(told(replaced)).toContain(now);
  });

  it('leaves a story in another language to keywords', async () => {
    const { asked, embed } = countingModel();
    const french = PASSAGES.map((_, day) => ({
      text: `Le jour ${day}, il est allé au moulin avec une lanterne, mais elle ne voulait pas le suivre dans les bois, et la nuit était froide.`,
    }));
    await opened(await wiredBackground({ embed }), 'chat', french);
    expect(asked).toEqual([]);
  });

  it('goes on by keywords when the model fails, and does not keep asking it', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const embed = vi.fn(() => Promise.reject(new Error('out of memory')));
    const { recalled } = await opened(await wiredBackground({ embed }));
    expect(await recalled('Where was the viper?', 'Where was the viper?')).toContain(TOLD);
    expect(embed).toHaveBeenCalledTimes(1);
  });
});
