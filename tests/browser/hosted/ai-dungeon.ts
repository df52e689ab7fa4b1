import { expect, it } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call } from '../../support/stand-ins/hosted';
import { FACT, QUESTION } from '../../support/test-story';
import type { Desk } from './desk';

const CLOSED = /\[End of Erstwhile \w+\]/;

export function onAiDungeon(desk: Desk) {
  const driver = (traits?) => desk.sites.aiDungeon.driver(desk.page, traits);

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));

  it('follows retry, rewind and redo, and what happened while the socket was down', async () => {
    const site = driver();
    const story = await desk.begin(site);
    const inStep = async () => expect.poll(desk.known).toEqual(await site.saved());
    await site.retry('The bell rang twice.');
    await inStep();
    expect((await desk.known()).slice(398)).toEqual([story.passages[398], 'The bell rang twice.']);

    const rewound = Array.from({ length: 99 }, (_, index) => 300 + index);
    await site.change(rewound, { undoneAt: 'now' });
    await inStep();
    await site.change(rewound, { undoneAt: null });
    await inStep();

    site.dropSockets();
    site.adventure.actions[5].text = 'Written on another device.';
    await call(desk.page, 'connect');
    await inStep();
  });

  it('leaves out a waiting note that is one of the adventure’s own cards', async () => {
    const site = driver();
    await desk.beginWithMemory(site);
    site.adventure.storyCards = [{ value: 'Voyages are cursed.' }, { value: 'Voyages are long.', deletedAt: 'now' }];
    const story = (await desk.view()).story.id;
    for (const { value: text } of site.adventure.storyCards) {
      await desk.probe.ask('act', { story, action: { type: 'set-note', text, triggers: 'voyage' } });
    }
    await expect.poll(site.held).toContain('Voyages are long.');
    expect(await site.send(QUESTION)).not.toContain('cursed');
  });

  it('holds a turn that follows an edit until the stale block has been replaced', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await site.edit(2, FACT('the cracked sundial'));
    await expect.poll(async () => (await desk.known())[2], { interval: 1 }).toContain('sundial');
    const prompt = await site.send(QUESTION);
    expect(prompt).toContain('the cracked sundial');
    expect(prompt).not.toContain(story.hidingPlace);
  });

  it.each([200, 3000])('sends nothing that is gone when the socket tells of an edit %i ms late', async (lag) => {
    const site = driver({ socketLagMs: lag });
    const story = await desk.beginWithMemory(site);
    await site.edit(2, FACT('the cracked sundial'));
    expect(await site.send(QUESTION)).not.toContain(story.hidingPlace);
    await expect.poll(site.held).toContain('the cracked sundial');
    if (lag > 500) expect((await desk.view()).story.status.detail).toBe('missed-turn');
  });

  it("loses neither the writer's text nor the block to the page's stale autosave", async () => {
    const site = driver({ storySummary: 'Odo is a ferryman.' });
    const story = await desk.beginWithMemory(site);
    await desk.page.click('#summary');
    await desk.page.keyboard.press('Control+Home');
    await desk.page.keyboard.type('It is winter. ');
    await expect.poll(site.held).toContain('It is winter. Odo is a ferryman.');
    expect(await site.held()).toContain(story.hidingPlace);

    await desk.page.click('#game-text-input');
    await desk.switchOff();
    await expect.poll(() => site.adventure.storySummary).toBe('It is winter. Odo is a ferryman.');
  });

  it("moves to Plot Essentials once the site's own summariser runs", async () => {
    const site = driver({ memory: 'You are Odo.' });
    const story = await desk.beginWithMemory(site);
    expect(site.adventure.memory).toBe('You are Odo.');
    site.adventure.lastSummarizedActionId = '15';
    await site.send(QUESTION);
    await expect.poll(() => site.adventure.memory).toContain(story.hidingPlace);
    await expect.poll(() => site.adventure.storySummary).toBe('');
    expect(site.adventure.memory).toMatch(/^You are Odo\.\n/);
  });

  it('shrinks the block when the site is seen to cut it', async () => {
    const site = driver();
    await desk.beginWithMemory(site);
    // The site has room for two thirds of the block.
    site.adventure.hiddenTokens = 0.7 * site.adventure.context - ((2 / 3) * (await site.held()).length) / 4;
    expect(await site.send(QUESTION)).not.toMatch(CLOSED);
    await expect.poll(() => site.send(QUESTION), { interval: 300 }).toMatch(CLOSED);
  });

  it('reports a write that the site refuses, and no delivery', async () => {
    const site = driver({ refusesWrites: true });
    await desk.begin(site);
    await desk.allowField(true);
    await expect.poll(desk.status).toBe('cannot-deliver');
    expect(await site.send(QUESTION)).toContain(QUESTION);
    const receipt = await desk.probe.ask('receipt', { story: (await desk.view()).story.id });
    expect(receipt?.delivered).not.toBe(true);
  });
}
