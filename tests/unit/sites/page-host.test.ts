import fc from 'fast-check';
import * as v from 'valibot';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { fromPageSchema } from '../../../lib/protocol/page';
import { renderInert } from '../../../lib/sites/inert';
import { toBridge } from '../../../lib/sites/page/channel';
import { PageHost } from '../../../lib/sites/page/page-host';
import { splicesBetween } from '../../../lib/sites/page/splices';
import { memoryOfClaims } from '../../support/memories';

const told = (texts: string[]) => texts.map((text) => ({ text }));
const numbered = (length: number) => Array.from({ length }, (_, i) => `Passage ${i}.`);
const reading = (texts: string[], id = 'a') =>
  ({
    id,
    title: id,
    passages: told(texts),
    capacity: { promptTokens: 99.5, storyTokens: -3 },
    delivery: 'ask',
  }) as const;
const prepared = (text: string, reach: number) => ({
  serial: 1,
  reach,
  memory: memoryOfClaims('', { text, sources: [0, reach], kind: 'summary' }),
});
const textOf = ({ memory }) => renderInert(memory).text;

/** A host whose messages are checked against the wire's schema and applied as the worker would. */
function connected(hooks = {}) {
  vi.stubGlobal('window', new EventTarget());
  const worker = {
    heard: [],
    copy: [],
    alive: true,
    last: (type) => worker.heard.findLast((one) => one.type === type),
  };
  toBridge.listen((raw) => {
    if (!worker.alive) return false;
    const message = v.parse(fromPageSchema, raw);
    if (message.type === 'splice') worker.copy.splice(message.at, message.remove, ...message.insert);
    worker.heard.push(message);
  });
  const host = new PageHost(() => hooks);
  const sleep = () => {
    Object.assign(worker, { heard: [], copy: [] });
    host.hear({ type: 'asleep' });
  };
  const answer = (memory) => host.hear({ type: 'memory', ask: worker.last('ask').ask, story: 'a', prepared: memory });
  return { host, worker, sleep, answer };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('a story on its way to the worker', () => {
  it('always arrives as it is', () => {
    const story = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e'), { maxLength: 200, size: 'max' }).map(told);
    const property = fc.property(story, story, (before, after) => {
      const copy = [...before];
      for (const { at, remove, insert } of splicesBetween(before, after)) copy.splice(at, remove, ...insert);
      expect(copy).toEqual(after);
    });
    fc.assert(property, { seed: 1 });
  });

  it('goes in slices the first time, and then only as what changed', async () => {
    const { host, worker } = connected();
    const texts = numbered(10_000);
    host.show(reading(texts));
    await vi.waitFor(() => expect(worker.last('story')?.length).toBe(10_000));
    expect(worker.heard).toHaveLength(21);

    worker.heard = [];
    const changed = [...texts.with(5, 'Edited.').toSpliced(700, 2), 'New.'];
    host.show(reading(changed));
    host.show(reading(changed));
    await vi.waitFor(() => expect(worker.copy).toEqual(told(changed)));
    expect(worker.heard.flatMap(({ insert = [] }) => insert)).toEqual(told(['Edited.', 'New.']));
    expect(worker.heard.filter(({ type }) => type === 'story')).toHaveLength(1);
  });

  it('lets the worker sleep, and tells it all again when the writer types', () => {
    const { host, worker, sleep } = connected();
    host.show(reading(['One.']));
    host.tell({ rival: 'Summarize' });
    host.trouble('cannot-deliver', 'not-in-prompt');
    sleep();
    expect(worker.heard).toEqual([]);
    window.dispatchEvent(new Event('input'));
    expect(worker.heard.map(({ type }) => type)).toEqual(['splice', 'story', 'info', 'trouble', 'warm']);
  });

  it('goes on saying that it cannot be read, whatever else fails, until it shows a story', () => {
    const { host, worker } = connected();
    host.trouble('cannot-read', 'no-editor');
    host.trouble('cannot-deliver', 'no-memory-field');
    host.missedTurn();
    expect(worker.last('trouble')).toMatchObject({ kind: 'cannot-read', cause: 'no-editor' });
    host.show(reading(['One.']));
    host.missedTurn();
    expect(worker.last('trouble')).toMatchObject({ kind: 'cannot-deliver', cause: 'missed-turn' });
  });
});

describe('a send', () => {
  async function afterOneTurn() {
    vi.useFakeTimers();
    const link = connected();
    const asked = link.host.ask(reading(['One.', 'Two.', 'Three.']));
    link.answer(prepared('{{user}} did one and two.', 2));
    expect(textOf(await asked)).toBe('{\u200b{\u200buser}} did one and two.');
    return link;
  }

  it('uses the last memory while the worker wakes, if none of its text has changed', async () => {
    const { host, sleep } = await afterOneTurn();
    sleep();
    const asked = host.ask(reading(['One.', 'Two.', 'Swiped.', 'Four.']));
    vi.advanceTimersByTime(100);
    expect(textOf(await asked)).toContain('did one and two');
  });

  it.each([
    ['an edit', reading(['One.', 'Edited.', 'Three.'])],
    ['a deletion', reading(['One.'])],
  ])('waits for the worker sooner than lose a summary to %s, and then goes without it', async (_, now) => {
    const { host, sleep } = await afterOneTurn();
    sleep();
    const settled = vi.fn();
    void host.ask(now).then(settled);
    await vi.advanceTimersByTimeAsync(1400);
    expect(settled).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(100);
    expect(textOf(settled.mock.calls[0][0])).toBe('');
  });

  it('does not wait for a waking worker after an edit that only takes a sentence from a draft', async () => {
    vi.useFakeTimers();
    const { host, worker, sleep } = connected();
    host.show(reading(['One.', 'Two.', 'Three.']));
    const claims = ['One.', 'Two.'].map((text, from) => ({ text, sources: [from, from + 1], kind: 'quote' }));
    const draft = { ...prepared('One. Two.', 2), memory: memoryOfClaims('', ...claims) };
    host.hear({ type: 'memory', story: 'a', version: worker.last('story').version, prepared: draft });
    sleep();
    const asked = host.ask(reading(['One.', 'Edited.', 'Three.']));
    vi.advanceTimersByTime(100);
    expect(textOf(await asked)).toBe('One.');
  });

  it("goes without memory, and says so, sooner than use another story's", async () => {
    const { host, worker, sleep } = await afterOneTurn();
    sleep();
    const asked = host.ask(reading(['One.', 'Two.', 'Three.'], 'b'));
    vi.advanceTimersByTime(1500);
    expect(await asked).toBeUndefined();
    expect(worker.last('trouble')).toMatchObject({ kind: 'cannot-deliver', cause: 'too-late' });
  });

  it('does not wait if it was foreseen, and asks afresh if the guess was wrong', async () => {
    const { host, answer } = await afterOneTurn();
    host.foresee(reading(['One.', 'Typed.']));
    answer(prepared('Foreseen.', 1));
    expect(textOf(await host.ask(reading(['One.', 'Typed.'])))).toBe('Foreseen.');

    host.foresee(reading(['One.', '{{user}} typed.']));
    answer(prepared('Foreseen.', 1));
    const asked = host.ask(reading(['One.', 'Odo typed.']));
    answer(prepared('Fresh.', 1));
    expect(textOf(await asked)).toBe('Fresh.');
  });

  it('asks again if the worker dies before it answers', async () => {
    const { host, worker, sleep, answer } = await afterOneTurn();
    const asked = host.ask(reading(['One.', 'Edited.']));
    sleep();
    expect(worker.copy).toEqual(told(['One.', 'Edited.']));
    answer(prepared('Fresh.', 1));
    expect(textOf(await asked)).toBe('Fresh.');
  });

  it('goes at once, and unchanged, when the extension has been switched off', async () => {
    const { host, worker } = await afterOneTurn();
    worker.alive = false;
    expect(await host.ask(reading(['One.', 'Two.', 'Three.']))).toBeUndefined();
  });

  it("stops a call to the site's own model", async () => {
    const complete = vi.fn(() => new Promise(() => {}));
    const { host, worker } = connected({ complete });
    host.hear({ type: 'call', call: 7, profile: { id: 'p' }, request: { messages: [], maxTokens: 9, temperature: 0 } });
    await vi.waitFor(() => expect(complete).toHaveBeenCalled());
    host.generating(true);
    expect(complete.mock.calls[0][2].aborted).toBe(true);
    expect(worker.last('call-failed')).toEqual({ type: 'call-failed', call: 7, fault: 'gave-way' });
  });
});

it('passes on no memory that was made before the last change to the story', async () => {
  const receive = vi.fn();
  const { host, worker } = connected({ receive });
  const pushes = [['One.'], ['Edited.']].map((texts) => {
    host.show(reading(texts));
    return { type: 'memory', story: 'a', version: worker.last('story').version, prepared: prepared(texts[0], 1) };
  });
  for (const push of pushes) host.hear(push);
  await vi.waitFor(() => expect(receive).toHaveBeenCalled());
  expect(receive.mock.calls.map(([held]) => textOf(held.prepared))).toEqual(['Edited.']);
});

it('refuses a report that could carry story text, and never throws on what a page posts', () => {
  const report = { type: 'trouble', kind: 'cannot-read', cause: 'Ysolde hid the key.' };
  expect(v.safeParse(fromPageSchema, report).success).toBe(false);
  const type = fc.constantFrom('splice', 'story', 'ask', 'trouble', 'completed', 'changeSettings');
  const property = fc.property(
    type,
    fc.object(),
    (type, rest) => !v.safeParse(fromPageSchema, { ...rest, type }).success,
  );
  fc.assert(property, { seed: 1 });
});
