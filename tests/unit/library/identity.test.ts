import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { longChat, rewritten } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const chat = rewritten(longChat(140), 50, 'Odo hid the amber key under the well.');
const hide = (passages, from, to) =>
  passages.map((each, at) => (at >= from && at < to ? { ...each, hidden: true } : each));
const pin = (ask, story, text) => ask.act({ story, action: { type: 'set-note', text } });
const sent = async (page, query = 'Where is the amber key?') => (await page.send(query)).memory.text;
const texts = (passages) => passages.map(({ text }) => text);

async function opened(...readings) {
  const wired = await wiredBackground();
  const page = wired.tab();
  for (const passages of readings) await page.show('a', passages);
  const held = async (on = page) => texts(await wired.ask.passages({ story: await on.id(), from: 0, to: 1000 }));
  return { ...wired, page, held, story: await page.id() };
}

describe('hidden messages', () => {
  it.each([
    [0, 4, 140],
    [1, 5, 140],
    [0, 3, 137],
    [1, 4, 137],
    [2, 100, 42],
  ])('from %i to %i leave a story of %i passages', async (from, to, passages) => {
    const { page } = await opened(chat, hide(chat, from, to));
    expect((await page.view()).coverage).toMatchObject({ passages, trimmed: 0 });
  });

  it('are outside the window, however much room the site has, and stay so after a restart', async () => {
    const { page, story, restart } = await opened(chat);
    await page.show('a', hide(chat, 1, 100), { capacity: { promptTokens: 99_000, storyTokens: 98_000 } });
    expect(await sent(page)).toContain('under the well');
    expect((await (await restart()).ask.story({ story })).coverage.verbatim).toBe(40);
  });

  it('follow the setting either way, and are not then taken for trimmed', async () => {
    const { page, ask, story, held } = await opened(hide(hide(chat, 0, 60), 90, 92));
    expect((await page.view()).notices).toContainEqual({ code: 'hidden', remembered: 60, leftOut: 2 });
    await ask.changeSettings({ story, set: { hiddenMessages: 'ignore' } });
    expect(await sent(page)).not.toContain('under the well');
    expect(await held()).toHaveLength(78);
    await ask.changeSettings({ story, set: { hiddenMessages: 'remember' } });
    expect(await sent(page)).toContain('under the well');
    expect(await held()).toEqual(texts(chat));
  });

  it('that were kept as trimmed are told once, less any that were deleted meanwhile', async () => {
    const now = hide(chat, 0, 100).toSpliced(20, 40);
    const { page, held } = await opened(chat, chat.slice(100), now);
    expect(await held()).toEqual(texts(now));
    expect((await page.view()).notices.map(({ code }) => code)).toEqual(['hidden']);
  });

  it('count in the places that the page is given', async () => {
    const { page, ask, story } = await opened(chat);
    await ask.changeSettings({ story, set: { method: 'layers', verbatimTurns: 5, turnFactor: 1 } });
    const capacity = { promptTokens: 9000, storyTokens: 8000, omits: true };
    await page.show('a', hide(hide(chat, 0, 10), 20, 22), { capacity });
    const { memory, reach } = await page.send();
    expect([memory.omit, reach]).toEqual([130, 130]);
  });
});

describe('a trimmed start', () => {
  const again = chat.toSpliced(3, 97);

  it('stays when some of it is shown again, and follows edits of that', async () => {
    const { page, held } = await opened(chat, chat.slice(100), again);
    expect(await held()).toEqual(texts(chat));
    for (const at of [0, 2]) {
      await page.show('a', rewritten(again, at, 'Marit slept through all of it.'));
      expect(await held()).toEqual(texts(rewritten(chat, at, 'Marit slept through all of it.')));
      await page.show('a', again);
    }
    await page.show('a', chat);
    expect((await page.view()).coverage).toMatchObject({ passages: 140, trimmed: 0 });
  });

  it('goes when the chat is emptied, and comes back on undo', async () => {
    const { page, held } = await opened(chat, chat.slice(100), []);
    expect(await sent(page)).toBe('');
    await page.show('a', chat.slice(100));
    expect(await held()).toEqual(texts(chat));
  });

  it.each([1, 2, 40])('is not taken by a fork made %i passages into it', async (length) => {
    const { page, held } = await opened(chat, chat.slice(100));
    await page.show('b', chat.slice(0, length), { forkOf: 'a' });
    expect(await held()).toEqual(texts(chat.slice(0, length)));
  });

  it('is taken by a fork made after it, which says so', async () => {
    const { page, held, story } = await opened(chat, chat.slice(100));
    await page.show('b', chat.slice(100, 102), { forkOf: 'a' });
    expect(await held()).toEqual(texts(chat.slice(0, 102)));
    expect((await page.view()).notices).toMatchObject([{ code: 'forked', from: story, past: 100 }]);
  });
});

it('a fork takes the notes written before its branch point, and no later one', async () => {
  const { page, ask, story } = await opened(chat.slice(0, 60));
  await pin(ask, story, 'Odo is left-handed.');
  await page.show('a', chat);
  await pin(ask, story, 'Odo is dead.');
  await page.show('b', chat.slice(0, 80), { forkOf: 'a' });
  expect(await sent(page)).toContain('left-handed');
  expect(await sent(page)).not.toContain('is dead');
  expect((await page.view()).notices).toMatchObject([{ code: 'forked', marks: 1, later: 1 }]);
});

describe('a chat with a known name', () => {
  it('is the same story under a new instance if it reads the same', async () => {
    const { page, story } = await opened(chat);
    for (const instance of ['one', 'two']) await page.show('a', chat, { instance });
    expect(await page.id()).toBe(story);
  });

  it('is a new one if the first was stored with no instance and they share only a greeting', async () => {
    const { page, story } = await opened(chat.slice(1));
    await page.show('a', chat.slice(1, 2), { instance: 'one' });
    expect(await page.id()).not.toBe(story);
  });
});

it.each(['auto', 'layers'])('sends the last scene under %s until the new chat has one of its own', async (method) => {
  const { ask, tab, story: from } = await opened(chat);
  const [page, sequel] = [tab(), longChat(8, { seed: 2 })];
  await page.show('b', sequel.slice(0, 1));
  await ask.changeSettings({ set: { method, recall: false } });
  await ask.continueFrom({ story: await page.id(), from });
  expect(await sent(page)).toContain(chat[139].text);
  await page.show('b', sequel);
  expect(await sent(page)).not.toContain('left off');
});

it('undoing Continue From leaves nothing of that story to outlast it', async () => {
  const { ask, tab, withModel, page: old, story: from, store } = await opened(chat);
  await withModel();
  await old.settled();
  await old.close();
  const page = tab();
  await page.show('b', longChat(4, { seed: 2 }));
  const story = await page.id();
  await ask.continueFrom({ story, from });
  await page.settled();
  await ask.undoContinue({ story, from });
  await ask.forget({ story: from });
  expect(JSON.stringify([await store.summaries.toArray(), await store.chunks.toArray()])).not.toContain('voyage 1');
});

it('asks for a reload of a page whose script is from before an update', async () => {
  const { tab, ask } = await wiredBackground();
  const page = tab();
  await page.say({ type: 'story', id: 'a', title: 'a', room: {}, delivery: 'ask', length: 0 });
  expect(await ask.tab(page)).toMatchObject({ unreadable: 'reload-page' });
});

it('keeps all that was trimmed, in order and once, whichever parts of it are shown again', async () => {
  const whole = longChat(120);
  const part = fc.constantFrom(whole.slice(0, 3), whole.slice(30, 40), whole.slice(60, 64), []);
  await fc.assert(
    fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 4 }), async (parts) => {
      const { page, held } = await opened(whole, whole.slice(100));
      for (const shown of parts) {
        await page.show('a', [...shown, ...whole.slice(100)]);
        expect(await held()).toEqual(texts(whole));
      }
    }),
    { seed: 12, numRuns: 15 },
  );
});
