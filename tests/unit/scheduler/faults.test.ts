import 'fake-indexeddb/auto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { modelFiles } from '../../../lib/engines/model-files';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { countTokens } from '../../../lib/story/tokens';
import { keepsFacts } from '../../support/fact-model';
import { longChat } from '../../support/long-chat';
import { THINKERS } from '../../support/mock-providers';
import { until, wiredBackground } from '../../support/wired-background';
import { idle, wiredServer } from '../../support/wired-server';

const chat = longChat(100);
const failure = (status, message, code?) => () => ({ status, json: { error: { message, code } } });
const versions = async (store) => (await store.summaries.toArray()).flatMap((summary) => summary.versions);

async function showing(wired, passages = chat) {
  const page = wired.tab();
  await page.show('a', passages);
  return { ...page, standing: async () => (await page.view()).status };
}

afterEach(() => vi.useRealTimers());

describe('what a model wrote under Use It Anyway', () => {
  async function usedAnyway() {
    const wired = await wiredServer('llamacpp', { reads: false });
    wired.mock.model.summarise = keepsFacts();
    const page = await showing(wired);
    await until(page.status).toBe('failed-test');
    const sent = async (tab = page) => (await tab.send()).memory.text;
    const drafts = await sent();
    const use = (use) => wired.ask.useAnyway({ model: wired.model, use });
    await use(true);
    await page.settled();
    expect(await sent()).not.toBe(drafts);
    const story = await wired.background.library.get(await page.id());
    expect(story.plan.ledger.lines.length).toBeGreaterThan(3);
    return { ...wired, page, story, drafts, sent, use };
  }

  it('is not sent once that is withdrawn, even after a restart, and comes back without a call', async () => {
    const { mock, model, story, drafts, sent, use, restart } = await usedAnyway();
    const calls = mock.calls().length;
    await use(false);
    expect(await sent()).toBe(drafts);
    expect(story.plan.ledger.lines).toEqual([]);
    const again = await restart();
    const page = await showing(again);
    expect(await sent(page)).toBe(drafts);
    await again.ask.useAnyway({ model, use: true });
    await page.settled();
    expect(await sent(page)).not.toBe(drafts);
    expect(mock.calls()).toHaveLength(calls);
  });

  it.each(['stamped', 'stored by format 1'])('%s, is written again once the mended server passes', async (kind) => {
    const { mock, model, store, drafts, sent, use, restart, background } = await usedAnyway();
    await use(false);
    await background.library.flush();
    if (kind !== 'stamped') {
      await store.summaries.toCollection().modify((summary) => {
        summary.versions = summary.versions.map(({ passed, address, ...version }) => version);
      });
    }
    const elsewhere = await wiredBackground();
    await elsewhere.importText('backup.json', await writeBackupFile(store));
    expect((await versions(elsewhere.store)).length).toBeGreaterThan(3);
    expect((await (await showing(elsewhere)).view()).coverage.model).toBe(0);

    const again = await restart();
    const page = await showing(again);
    expect(await sent(page)).toBe(drafts);

    mock.model.reads = true;
    await again.ask.takeReadingTest({ model });
    await until(page.status).toBe('up-to-date');
    const { input } = await again.background.library.get(await page.id());
    const used = [...input.summaries.values()].flatMap((summary) => summary.versions);
    expect(used.length).toBeGreaterThan(3);
    expect(used.every(({ passed }) => passed)).toBe(true);
    expect((await page.view()).coverage.draft).toBe(0);
  });
});

describe('a paid server that always fails', () => {
  it('is given up on for good, and tried again when the writer says so', async () => {
    const wired = await wiredServer('proxy');
    const { mock, model } = wired;
    const before = mock.calls().length;
    mock.refuse = failure(500, 'Upstream exploded');
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
    async function anHourOf({ background }) {
      for (let step = 0; step < 12; step++) {
        await idle(background);
        vi.setSystemTime(Date.now() + 300_000);
      }
    }
    const page = await showing(wired);
    await anHourOf(wired);
    expect(await page.standing()).toMatchObject({ gaveUp: true, detail: expect.stringContaining('Upstream exploded') });
    expect(mock.calls().length - before).toBeLessThanOrEqual(11);

    const requests = mock.requests.length;
    const again = await wired.restart();
    const later = await showing(again);
    await anHourOf(again);
    expect(await again.ask.readingTest({ model })).toMatchObject({ state: 'fault', gaveUp: true });
    expect(mock.requests).toHaveLength(requests);

    mock.refuse = undefined;
    await again.ask.retryModel({ model });
    await later.settled();
  });
});

describe('a fault after a pass', () => {
  it.each([
    [401, 'Key revoked', /^DeepSeek refused the key \(401, “Key revoked”\)\. Change the key/],
    [402, 'Insufficient Balance', /Insufficient Balance.*Add credit/],
    [403, 'Not in your region', /Not in your region.*Check what your key may use/],
    [503, 'Overloaded', /Overloaded.*Try later/],
  ])('%i gives the provider’s reason and a step, on Models too', async (status, message, words) => {
    const wired = await wiredServer('deepseek');
    wired.mock.refuse = failure(status, message);
    const page = await showing(wired);
    await until(async () => (await page.standing()).detail).toMatch(words);
    expect(await wired.reading()).toMatchObject({ state: 'fault', detail: expect.stringMatching(words) });
  });

  it('that is a filter’s refusal of one span stops no other', async () => {
    const wired = await wiredServer('proxy');
    const flagged = failure(403, 'This model requires moderation. Your input was flagged');
    wired.mock.refuse = (body) => JSON.stringify(body).includes('day 2 ') && flagged();
    const page = await showing(wired, longChat(50));
    await page.settled();
    expect((await page.view()).notices).toContainEqual({ code: 'rejected', summaries: 1 });
  });
});

describe('a local server', () => {
  it('gets no request once it is removed, though a story has chosen it', async () => {
    const wired = await wiredServer('llamacpp');
    const { mock } = wired;
    await modelFiles.servers.delete(mock.url);
    const requests = mock.requests.length;
    const page = await showing(wired);
    await until(async () => (await page.standing()).detail).toMatch(/is not connected/);
    await wired.ask.retryModel({ model: wired.model });
    await idle(wired.background);
    expect(mock.requests).toHaveLength(requests);
  });

  it('whose model is swapped during catch-up has the new one tested, and credited with its own work', async () => {
    const wired = await wiredServer('koboldcpp');
    const { mock, store } = wired;
    const { summarise } = mock.model;
    mock.model.summarise = (prompt) => {
      if (mock.model.summaryCalls.length === 3) mock.name = 'second';
      return summarise(prompt);
    };
    const page = await showing(wired);
    await page.settled();
    expect(await wired.reading()).toMatchObject({ model: 'second', result: { passed: true } });
    expect(mock.model.calls.filter(({ test }) => test)).toHaveLength(96);
    expect((await versions(store)).filter(({ model }) => model === 'first')).toHaveLength(2);
    const { plan } = await wired.background.library.get(await page.id());
    const written = plan.timeline.filter(({ version }) => version);
    expect(new Set(written.map(({ version, outdated }) => `${version.model} ${outdated}`))).toEqual(
      new Set(['first true', 'second false']),
    );
  });

  it.each([
    ['states', (limit) => `This model's maximum context length is ${limit} tokens.`, 4],
    ['does not state', () => 'The request exceeds the available context size.', 8],
  ])('that %s a context smaller than it lists has it learnt once, for good', async (_, words, most) => {
    const wired = await wiredServer('llamacpp');
    let refused = 0;
    wired.mock.refuse = ({ messages, max_tokens }) =>
      countTokens(messages[0].content) + max_tokens > 1500 && ++refused && failure(400, words(1500))();
    await (await showing(wired, longChat(200))).settled();
    const learning = refused;
    expect(learning).toBeGreaterThan(0);
    expect(learning).toBeLessThanOrEqual(most);
    await (await showing(await wired.restart(), longChat(100, { seed: 2 }))).settled();
    expect(refused).toBe(learning);
  });

  it.each(['koboldcpp', 'ollama'])('that is %s serves the writer’s turn first, and loses no summary', async (kind) => {
    const wired = await wiredServer(kind);
    const { mock } = wired;
    const before = mock.calls().length;
    mock.busyMs = 60_000;
    const page = await showing(wired);
    await until(() => mock.calls().length).toBe(before + 1);
    await page.say({ type: 'generating', on: true });
    const turn = { messages: [{ role: 'user', content: 'My turn.' }], busyMs: 0 };
    await fetch(`${mock.url}/chat/completions`, { method: 'POST', body: JSON.stringify(turn) });
    expect(mock.calls()).toHaveLength(before + 2);
    expect(await page.status()).toBe('resting');
    mock.busyMs = 0;
    await page.say({ type: 'generating', on: false });
    await page.settled();
    expect((await page.view()).coverage.draft).toBe(0);
  });
});

describe('a thinking model', () => {
  it.each(Object.keys(THINKERS))('with %s passes, at one call a summary even after a restart', async (form) => {
    const wired = await wiredServer('llamacpp', { shape: THINKERS[form] });
    const { mock, store } = wired;
    expect(await wired.reading()).toMatchObject({ result: { passed: true, right: 48 } });
    const before = mock.calls().length;
    expect(before).toBe(49);
    await (await showing(await wired.restart(), longChat(50))).settled();
    const written = await versions(store);
    expect(mock.calls().length - before).toBe(written.length);
    expect(JSON.stringify(written)).not.toContain('work through');
  });

  it('that never gets to its answer has no result, and is not asked again until the writer says so', async () => {
    const shape = () => ({ deltas: [{ content: 'Let me see whether' }], finish: 'length' });
    const { mock, model, ask, reading, store } = await wiredServer('llamacpp', { shape });
    expect(await reading()).toMatchObject({ state: 'fault', fault: 'unmarked', gaveUp: true });
    expect(await store.readings.count()).toBe(0);
    mock.shape = undefined;
    await ask.retryModel({ model });
    await until(reading).toMatchObject({ result: { passed: true } });
  });
});

it('tells of a rebuild that the model refused, and keeps the earlier text', async () => {
  const wired = await wiredServer('llamacpp');
  const page = await showing(wired, longChat(50));
  await page.settled();
  const before = (await page.send()).memory.text;
  wired.mock.model.summarise = () => 'I cannot help with that request.';
  await wired.ask.rebuild({ story: await page.id(), all: true });
  await page.settled();
  expect((await page.view()).notices).toContainEqual({ code: 'not-rewritten', summaries: expect.any(Number) });
  expect((await page.send()).memory.text).toBe(before);
});
