import { describe, expect, it, onTestFinished } from 'vitest';
import { longChat } from '../../support/long-chat';
import { mockModel } from '../../support/mock-model';
import { until, wiredBackground } from '../../support/wired-background';

const CURRENT = { id: 'current', name: 'big', provider: 'Acme', model: 'big', contextTokens: 8000, current: true };

describe('the offer of a model', () => {
  it('is made when a story outgrows its prompt, until the writer has answered for that story', async () => {
    const wired = await wiredBackground();
    const [chat, page] = [longChat(100), wired.tab()];
    const asks = async ({ ask }, { tabId }) => (await ask.tab({ tabId })).asksForModel;
    await page.show('a', chat.slice(0, 4));
    expect(await asks(wired, page)).toBe(false);
    await page.show('a', chat);
    expect(await asks(wired, page)).toBe(true);
    const story = await page.id();
    await wired.ask.declineModel({ story });

    const again = await wired.restart();
    const later = again.tab();
    await later.show('a', chat);
    expect(await asks(again, later)).toBe(false);
    await later.show('b', longChat(100, { seed: 2 }));
    expect(await asks(again, later)).toBe(true);
    await again.ask.forget({ story });
    expect(await again.everything()).not.toContain(story);
  });

  it('names what a hundred turns cost, and is void once the provider has changed', async () => {
    const { tab, ask } = await wiredBackground();
    const page = tab();
    await page.show('a', longChat(100));
    await page.say({ type: 'info', profiles: [CURRENT] });
    const { id: story, coverage } = await page.view();
    const [{ model, provider, hundredTurnTokens }] = await ask.siteModels({ story });
    expect(hundredTurnTokens / ((100 * coverage.storyTokens) / coverage.turns)).toBeCloseTo(2.35, 1);

    await page.say({ type: 'info', profiles: [{ ...CURRENT, provider: 'Someone Else' }] });
    await expect(ask.agreeToSiteModel({ story, model, provider, agreed: true })).rejects.toThrow(/changed/);
    expect(await page.status()).toBe('drafts');
  });

  it('once taken, waits while the page has no way to the model, and asks again for another provider', async () => {
    const { tab, ask } = await wiredBackground();
    const [page, other] = [tab(), tab()];
    await page.show('a', longChat(100));
    await page.say({ type: 'info', profiles: [CURRENT] });
    await ask.agreeToSiteModel({ story: await page.id(), model: 'site:current', agreed: true });
    await page.say({ type: 'info' });
    expect(await page.status()).toBe('site-model-away');
    await other.say({ type: 'info', profiles: [CURRENT] });
    await page.say({ type: 'info', profiles: [{ ...CURRENT, provider: 'Someone Else' }] });
    expect(await page.status()).toBe('needs-model-consent');
  });
});

describe('a working model', () => {
  async function withSuccessor(options) {
    const wired = await wiredBackground();
    const [working, next] = [await wired.withModel(), await mockModel({ name: 'next', ...options })];
    onTestFinished(next.close);
    await wired.ask.chooseModel({ model: next.id });
    return { wired, working, next };
  }
  const chosen = async ({ ask }) => (await ask.settings({})).resolved.model;

  it('writes on until its successor has passed, even across a restart', async () => {
    const { wired, working, next } = await withSuccessor({ mode: 'hang' });
    const page = wired.tab();
    await page.show('a', longChat(60));
    await page.settled();
    expect([await chosen(wired), await wired.ask.nextModel()]).toEqual([working.id, next.id]);
    const again = await wired.restart();
    next.release();
    await until(() => chosen(again)).toBe(next.id);
    expect(await again.ask.nextModel()).toBeUndefined();
  });

  it('stays when its successor fails, unless the writer says otherwise', async () => {
    const { wired, working, next } = await withSuccessor({ reads: false });
    await until(() => wired.ask.readingTest({ model: next.id })).toMatchObject({ result: { passed: false } });
    expect(await chosen(wired)).toBe(working.id);
    await wired.ask.useAnyway({ model: next.id, use: true });
    await until(() => chosen(wired)).toBe(next.id);
  });

  it('can be kept, or given up for drafts at once', async () => {
    const { wired, working } = await withSuccessor({ mode: 'hang' });
    await wired.ask.chooseModel({ model: working.id });
    expect([await chosen(wired), await wired.ask.nextModel()]).toEqual([working.id, undefined]);
    await wired.ask.chooseModel({ model: '' });
    expect(await chosen(wired)).toBe('');
  });
});
