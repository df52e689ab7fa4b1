import { describe, expect, it } from 'vitest';
import { render } from '../../../lib/memory/render';
import { longChat, rewritten } from '../../support/long-chat';
import { until, wiredBackground } from '../../support/wired-background';

const chat = longChat(80);
const pin = (ask, story, text) => ask.act({ story, action: { type: 'set-note', text } });
const sent = async (page, query?) => (await page.send(query))?.memory.text;

describe('a story with an id', () => {
  it('is remembered at once, and its receipt is what was sent', async () => {
    const { tab, ask } = await wiredBackground();
    const page = tab();
    await page.show('a', rewritten(chat, 3, 'Odo hid the amber key under the well.'));
    const { memory, serial, reach } = await page.send('Where is the amber key?');
    expect(memory.text).toContain('under the well');
    expect(reach).toBeLessThan(80);
    const story = await page.id();
    expect(await ask.receipt({ story })).toMatchObject({ text: memory.text, delivered: false });
    await page.say({ type: 'delivered', serial });
    expect(await ask.receipt({ story })).toMatchObject({ text: memory.text, delivered: true });
    const { verbatim, draft, passages } = (await page.view()).coverage;
    expect([verbatim + draft, passages]).toEqual([80, 80]);
  });

  it('writes one chunk for a new turn', async () => {
    const { tab, store, background } = await wiredBackground();
    const long = longChat(450);
    const page = tab();
    await page.show('a', long.slice(0, -1));
    await background.library.flush();
    const written = [];
    store.chunks.hook('updating', (_, key) => void written.push(key[1]));
    await page.show('a', long);
    await background.library.flush();
    expect(written).toEqual([4]);
  });

  it('is planned after a restart from its saved drafts, to the same memory', async () => {
    const first = await wiredBackground();
    const [long, before] = [longChat(400), first.tab()];
    await before.show('a', long);
    await until(() => first.store.drafts.count()).toBe(1);
    const { memory } = await before.send('');
    const { tab, background } = await first.restart();
    const page = tab();
    await page.show('a', long);
    expect((await page.send('')).memory).toEqual(memory);
    expect(background.library.stories[0].drafts.hasNew).toBe(false);
  });

  it('answers each of two tabs for its own text', async () => {
    const { tab } = await wiredBackground();
    const [one, two] = [tab(), tab()];
    await one.show('a', rewritten(chat, 3, 'The amber key was under the well.'));
    await two.show('a', rewritten(chat, 3, 'The amber key was in the loft.'));
    expect(await one.id()).toBe(await two.id());
    expect(await sent(one, 'amber key')).not.toContain('loft');
    expect(await sent(two, 'amber key')).toContain('loft');
  });

  it('gives a fork its marks, settings and summaries, and then lets it go its own way', async () => {
    const { tab, ask, withModel } = await wiredBackground();
    const mock = await withModel();
    const page = tab();
    await page.show('a', chat.slice(0, 4));
    const parent = await page.id();
    await pin(ask, parent, 'Odo is left-handed.');
    await page.show('a', chat);
    await page.settled();
    await ask.changeSettings({ story: parent, set: { budget: 900 } });
    await page.settled();
    const calls = mock.calls.length;

    await page.show('b', chat.slice(0, 70));
    await page.settled();
    expect(mock.calls.length).toBe(calls);
    expect((await page.view()).settings.budget).toBe(900);
    await pin(ask, await page.id(), 'Marit is dead.');
    expect(await sent(page)).toContain('left-handed');
    expect((await ask.memory({ story: parent })).text).not.toContain('Marit is dead');
  });

  it('is the same story after a rename, and not the same as one that shares only its greeting', async () => {
    const { tab, ask } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    const id = await page.id();
    await pin(ask, id, 'Odo is left-handed.');
    await page.show('b', chat, { renamedFrom: 'a' });
    expect(await page.id()).toBe(id);
    await page.show('c', [chat[0], ...longChat(60, { seed: 2 })]);
    expect(await sent(page)).not.toContain('left-handed');
  });

  it('keeps a trimmed start across a restart, until the writer says that it was deleted', async () => {
    const first = await wiredBackground();
    const told = rewritten(chat, 3, 'Odo hid the amber key under the well.');
    const before = first.tab();
    await before.show('a', told);
    await before.show('a', told.slice(40));
    const { tab, ask } = await first.restart();
    const page = tab();
    await page.show('a', told.slice(40));
    expect((await page.view()).notices).toContainEqual({ code: 'cut', assumed: 'trimmed', passages: 40 });
    expect(await sent(page, 'amber key')).toContain('under the well');
    await ask.reverseCut({ story: await page.id() });
    expect(await sent(page, 'amber key')).not.toContain('under the well');
  });

  it('saves no text while it is switched off', async () => {
    const { tab, ask, everything } = await wiredBackground();
    await ask.changeSettings({ set: { enabled: false } });
    const page = tab();
    await page.show('Secret Title', chat);
    expect(await page.send()).toBeUndefined();
    expect(await everything()).not.toMatch(/voyage|Secret/);
    await ask.changeSettings({ story: await page.id(), set: { enabled: true } });
    expect(await everything()).toContain(chat[5].text);
  });
});

describe('a story with no id', () => {
  it('is found by its text, and not confused with a new game from the same greeting', async () => {
    const { tab, ask } = await wiredBackground();
    const page = tab();
    await page.show(undefined, chat);
    const id = await page.id();
    await pin(ask, id, 'Odo is left-handed.');
    const game = [chat[0], ...longChat(30, { seed: 2 })];
    for (const length of [1, 2, 3, 4, 31]) await page.show(undefined, game.slice(0, length));
    expect(await sent(page)).not.toContain('left-handed');
    await page.show(undefined, chat);
    expect(await page.id()).toBe(id);
    expect((await ask.library()).map(({ passages }) => passages).sort()).toEqual([31, 80]);
  });

  it('can be told apart from the story that it was taken for, which gets its text back', async () => {
    const first = await wiredBackground();
    await first.tab().show(undefined, chat);
    const [{ id }] = await first.ask.library();
    await pin(first.ask, id, 'Odo is left-handed.');
    const second = await first.restart();
    const page = second.tab();
    const other = [...chat.slice(0, 50), ...longChat(10, { seed: 2 })];
    await page.show(undefined, other);
    expect((await page.view()).notices).toContainEqual({ code: 'matched', title: 'Untitled' });
    await second.ask.correctMatch({ tabId: page.tabId });
    expect(await sent(page)).not.toContain('left-handed');
    expect((await second.ask.story({ story: id })).coverage.passages).toBe(80);

    const again = (await second.restart()).tab();
    await again.show(undefined, other);
    expect(await again.id()).not.toBe(id);
  });
});

describe('a site with a field', () => {
  it('is handed nothing until the writer agrees, then each change, and nothing once switched off', async () => {
    const { tab, ask } = await wiredBackground();
    const page = tab();
    const pushed = () => {
      const { prepared } = page.heard.at(-1);
      return prepared && render(prepared.memory).text;
    };
    await page.show('a', chat, { delivery: 'field', field: 'Memory' });
    expect(pushed()).toBeUndefined();
    expect(await page.send()).toBeUndefined();
    expect(await page.status()).toBe('needs-field-consent');
    await ask.allowField({ origin: 'https://site.test', allowed: true });
    await until(pushed).toContain('near the');
    await pin(ask, await page.id(), 'Odo is left-handed.');
    await until(pushed).toContain('left-handed');
    await ask.changeSettings({ story: await page.id(), set: { enabled: false } });
    await until(pushed).toBeUndefined();
  });
});

describe('a page that goes wrong', () => {
  it('is asked to start again when out of step, and is handed nothing meanwhile', async () => {
    const { tab } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    await page.say({ type: 'splice', at: 500, remove: 1, insert: [] });
    expect(page.heard.at(-1)).toEqual({ type: 'resend' });
    expect(await page.send()).toBeUndefined();
    page.forgetCopy();
    await page.show('a', chat);
    expect(await sent(page)).toContain('near the');
  });

  it('is refused past the size limit', async () => {
    const { tab, ask } = await wiredBackground();
    const page = tab();
    await page.show('a', Array(14).fill({ text: 'x'.repeat(4_000_000) }));
    expect(await ask.tab(page)).toMatchObject({ unreadable: 'too-large' });
  });

  it('keeps its story when it cannot be read', async () => {
    const { tab } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    await page.say({ type: 'trouble', kind: 'cannot-read', cause: 'no-editor' });
    expect(await page.view()).toMatchObject({ status: { code: 'cannot-read' }, coverage: { passages: 80 } });
  });
});
