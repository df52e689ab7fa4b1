import { describe, expect, it, onTestFinished, vi } from 'vitest';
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
