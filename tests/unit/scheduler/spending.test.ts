import 'fake-indexeddb/auto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { keepsFacts } from '../../support/fact-model';
import { longChat } from '../../support/long-chat';
import { until } from '../../support/wired-background';
import { idle, wiredServer } from '../../support/wired-server';

/** What the mock says that each call used. */
const CALL = 1050;

afterEach(() => vi.useRealTimers());

describe('a paid model', () => {
  it('has its tokens counted as the provider reports them, across restarts; a local one has not', async () => {
    const wired = await wiredServer('proxy');
    const page = wired.tab();
    await page.show('a', longChat(50));
    await page.settled();
    const calls = wired.mock.calls().length;
    expect(await (await wired.restart()).ask.spending()).toMatchObject({
      cap: 500_000,
      used: calls * CALL,
      capped: calls * CALL,
      total: { read: calls * 1000, written: calls * 50 },
    });
    expect((await (await wiredServer('llamacpp')).ask.spending()).used).toBe(0);
  });

  it('pauses at the cap, and goes on when that is raised or the day is over', async () => {
    const wired = await wiredServer('proxy');
    const { ask, mock } = wired;
    await expect(ask.setDailyCap({ tokens: -1 })).rejects.toThrow(/whole number/);
    await ask.setDailyCap({ tokens: 7 * CALL });
    const page = wired.tab();
    await page.show('a', longChat(200));
    await until(async () => (await page.view()).status).toEqual({ code: 'capped', cap: 7 * CALL });
    await idle(wired.background);
    // Those that had started are finished.
    expect(mock.calls()).toHaveLength(6 + 4);

    await ask.setDailyCap({ tokens: 11 * CALL });
    await idle(wired.background);
    expect(mock.calls()).toHaveLength(6 + 8);

    const again = await wired.restart();
    const later = again.tab();
    await later.show('a', longChat(200));
    await until(later.status).toBe('capped');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3_600_000, shouldAdvanceTime: true });
    await idle(again.background);
    expect(mock.calls().length).toBeGreaterThan(6 + 8);
  });

  it('asks before a large backlog, which is then outside the cap and pays for nothing later', async () => {
    const wired = await wiredServer('proxy');
    const { ask, mock } = wired;
    await ask.setDailyCap({ tokens: 0 });
    const page = wired.tab();
    await page.show('a', longChat(330));
    await until(page.status).toBe('needs-agreement');
    await idle(wired.background);
    expect(mock.model.summaryCalls).toEqual([]);
    const { tokens } = (await page.view()).status;

    await ask.agreeToSpend({ story: await page.id() });
    await page.settled();
    const { used, capped } = await ask.spending();
    expect(capped).toBe(6 * CALL);
    expect(used - capped).toBe(mock.model.summaryCalls.length * CALL);
    expect(used - capped).toBeLessThan(tokens);
    await idle(wired.background);
    await page.show('a', longChat(380));
    await until(page.status).toBe('capped');
  });

  it('asks before it reads old summaries again for their facts, and goes on with new text meanwhile', async () => {
    const wired = await wiredServer('proxy');
    const { ask, mock } = wired;
    mock.model.summarise = keepsFacts();
    await ask.changeSettings({ set: { facts: false } });
    const page = wired.tab();
    await page.show('a', longChat(60));
    await page.settled();
    const before = mock.calls().length;
    await ask.changeSettings({ set: { facts: true } });
    await page.show('a', longChat(85));
    await until(page.status).toBe('needs-agreement');
    const rereads = () => mock.model.calls.filter(({ prompt }) => prompt.includes('Give only the facts')).length;
    expect(mock.calls().length).toBeGreaterThan(before);
    expect(rereads()).toBe(0);
    await ask.agreeToSpend({ story: await page.id() });
    await page.settled();
    expect(rereads()).toBeGreaterThan(0);
  });

  it('stops when the dashboard that showed the story is closed', async () => {
    const { mock, background, importText } = await wiredServer('proxy');
    const { library } = background;
    const text = longChat(200)
      .map((passage) => passage.text)
      .join('\n\n');
    const { story } = await importText('novel.txt', text);
    await idle(background);
    expect(mock.model.summaryCalls).toEqual([]);

    mock.model.mode = 'hang';
    const dashboard = {};
    library.watchers.set(dashboard, await library.get(story));
    await until(() => mock.model.summaryCalls.length).toBe(4);
    library.watchers.set(dashboard, undefined);
    mock.model.release();
    await idle(background);
    expect(mock.model.summaryCalls).toHaveLength(4);
    expect((await library.get(story)).jobs().length).toBeGreaterThan(0);
  });
});
