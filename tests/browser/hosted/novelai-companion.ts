import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { behavesLikeASite } from '../../support/site-suite';
import { call } from '../../support/stand-ins/hosted';
import { FACT, newStory, QUESTION } from '../../support/test-story';
import type { Desk } from './desk';
import { keepsItsBlockFresh } from './marked-block';

export function withCompanion(desk: Desk) {
  const driver = (options?) => desk.sites.novelAi.driver(desk.page, { companion: true, model: 'glm-4-6', ...options });

  behavesLikeASite(() => ({ site: driver(), probe: desk.probe }));
  describe('on Kayra', () => keepsItsBlockFresh(desk, () => driver({ model: 'kayra-v1' })));

  it('sends nothing that is gone in the same instant as an edit', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    expect(await site.editAndSend(2, FACT('the cracked sundial'), QUESTION)).not.toContain(story.hidingPlace);
  });

  it('is offered by the popup', async () => {
    await desk.begin(desk.sites.novelAi.driver(desk.page));
    const popup = await desk.popup();
    await popup.getByText('Companion script', { exact: true }).click();
    const downloading = popup.waitForEvent('download');
    await popup.getByRole('button', { name: 'Download the Companion' }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe('erstwhile.naiscript');
    const offered = readFileSync(await download.path(), 'utf8');
    await popup.close();
    expect(offered).toBe(readFileSync('.output/chrome-mv3/erstwhile.naiscript', 'utf8'));
  });

  it('reads a story too long for one reply, brackets and all, and saves nothing', async () => {
    const site = driver({ memory: 'Odo is a ferryman.' });
    const story = newStory(2000);
    story.passages[7] = 'The rune read ⟦{"id":1,⟧ and ⟪7⟫ and {{story:secret}}.';
    await desk.beginWithMemory(site, story);
    expect(await desk.known()).toEqual(story.passages);
    expect(await site.send(QUESTION)).toMatch(/^Odo is a ferryman\./);
    expect(await call(desk.page, 'memory')).toBe('Odo is a ferryman.');
  });

  it('goes on with its panel closed, but never with text that is gone', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await desk.allowField(false);
    await call(desk.page, 'draw', { panelOpen: false });
    await expect.poll(desk.status).toBe('needs-field-consent');
    expect(await site.send(QUESTION)).toContain(story.hidingPlace);

    await site.edit(2, FACT('the cracked sundial'));
    expect(await site.send(QUESTION)).not.toContain(story.hidingPlace);
    await call(desk.page, 'draw', { panelOpen: true });
    await expect.poll(site.held).toContain('the cracked sundial');
  });

  it('hands over to Memory and back without sending two memories', async () => {
    const site = driver();
    const story = await desk.beginWithMemory(site);
    await call(desk.page, 'draw', { panelOpen: false });
    await expect.poll(() => call(desk.page, 'memory')).toContain(story.hidingPlace);
    expect((await site.held()).split(story.hidingPlace)).toHaveLength(2);
    await call(desk.page, 'draw', { panelOpen: true });
    await expect.poll(() => call(desk.page, 'memory')).toBe('');
    await expect.poll(async () => (await site.held()).split(story.hidingPlace)).toHaveLength(2);
  });

  it('reads the whole story on Kayra, which runs no hooks, and delivers through Memory', async () => {
    const site = driver({ model: 'kayra-v1' });
    const story = await desk.beginWithMemory(site);
    expect(await site.send(QUESTION)).toContain(story.hidingPlace);
  });

  it('delivers through Memory on Kayra when the site will not name the model', async () => {
    const site = driver({ model: 'kayra-v1', told: null });
    const story = await desk.beginWithMemory(site);
    expect(await desk.known()).toEqual(story.passages);
  });

  it('learns from one turn that the model is Kayra when the site names another, and says what that turn lacked', async () => {
    const site = driver({ model: 'kayra-v1', told: 'glm-4-6' });
    const story = await desk.begin(site);
    await desk.allowField(false);
    expect(await site.send(QUESTION)).not.toContain(story.hidingPlace);
    await expect.poll(desk.status).toBe('needs-field-consent');
    await desk.allowField(true);
    await expect.poll(site.held).toContain(story.hidingPlace);
    expect((await desk.view()).story.status).toEqual({ code: 'cannot-deliver', detail: 'missed-turn' });
    expect(await site.send(QUESTION)).toContain(story.hidingPlace);
    await expect.poll(desk.status).toBe('drafts');
  });

  it('tells a generation in the middle of the story only what came before it', async () => {
    const site = driver();
    const story = newStory(400);
    story.passages[120] = 'Then Ysolde murdered Corvin on the Saltmarsh bridge, and Marit swore revenge.';
    story.passages[398] = 'Who murdered Corvin on the Saltmarsh bridge? And where is the key hidden?';
    await desk.beginWithMemory(site, story);
    await expect.poll(site.held).toContain('Ysolde murdered');
    const prompt = await call(desk.page, 'generateAfter', 60);
    expect(prompt).toContain('[The story so far]');
    expect(prompt).not.toContain('Ysolde murdered');
    const receipt = async () => desk.probe.ask('receipt', { story: (await desk.view()).story.id });
    await expect.poll(receipt).toMatchObject({ delivered: true, text: expect.not.stringContaining('Ysolde murdered') });
  });

  it("borrows NovelAI's model once the writer agrees, within its allowance, and gives way to a send", async () => {
    const { lent, probe, page } = desk;
    onTestFinished(() => lent.release());
    const site = driver();
    await desk.beginWithMemory(site, newStory(1500));
    const story = (await desk.view()).story.id;
    const [offer] = await probe.ask('siteModels', { story });
    expect(offer).toMatchObject({ provider: 'NovelAI', agreed: false });
    expect(lent.calls).toEqual([]);

    lent.mode = 'hang';
    await probe.ask('agreeToSiteModel', { story, model: offer.model, agreed: true });
    await expect.poll(() => lent.calls.length).toBe(1);
    expect(await site.send(QUESTION)).toContain(QUESTION);
    await expect.poll(() => lent.calls.length, { message: 'the call is made again after the turn' }).toBe(2);

    // However much the site would allow, the companion stops until the writer is seen again.
    await call(page, 'draw', { allowedOutput: 100_000 });
    lent.release();
    await expect.poll(async () => (await desk.view()).story.status).toMatchObject({ fault: 'rate-limited' });
    expect(100_000 - (await call(page, 'allowance'))).toBeLessThanOrEqual(2048 + 200);
    const written = (await desk.view()).story.coverage.model;
    expect(lent.summaryCalls.length).toBeGreaterThan(5);

    const before = lent.summaryCalls.length;
    await page.getByRole('button', { name: 'Let It Summarise More' }).click();
    await probe.ask('pause', { paused: false });
    await expect.poll(() => lent.summaryCalls.length).toBeGreaterThan(before);
    await expect.poll(async () => (await desk.view()).story.coverage.model).toBeGreaterThan(written);
  });
}
