import { expect, it } from 'vitest';
import { remember, rememberFromPage, undoRemember } from '../../../lib/background/remember';
import { storeInMemory } from '../../../lib/store/in-memory';
import { newStory } from '../../support/test-story';
import { wiredBackground } from '../../support/wired-background';

const ORIGIN = 'https://site.test';
const CHAT = [
  { speaker: 'Odo', text: '*He nods.* "The door is **locked**," he says. "I hold the key."' },
  { speaker: 'Marit', text: 'The well behind the smithy has run dry.' },
  { speaker: 'Marit', text: 'Then the door is locked, and that is that.' },
];

async function opened() {
  const wired = await wiredBackground();
  const { library } = wired.background;
  const tab = wired.tab(ORIGIN);
  await tab.show('one', [...CHAT, ...newStory(150).passages.map((text) => ({ text }))]);
  const page = wired.background.pageIn(tab.tabId);
  const { story } = page;
  const facts = () => story.plan.ledger.lines.map(({ text, passages }) => [text, ...passages]);
  return {
    ...wired,
    newTab: wired.tab,
    tab,
    library,
    page,
    story,
    facts,
    keep: (excerpt) => remember(library, page, excerpt),
  };
}

it.each([
  [{ text: '“The door is locked,” he says.' }, ['“The door is locked,” he says.', 0]],
  [{ text: 'door is locked' }, ['door is locked', 2]],
  [{ text: 'door is locked', within: 'He nods. “The door is locked,” he says.' }, ['door is locked', 0]],
  [{ text: 'I hold the key.' }, ['Odo: I hold the key.', 0]],
  [{ text: 'Marit\nThe well behind the smithy\r\n\0' }, ['Marit The well behind the smithy', 1]],
  [{ text: 'We have no water.', within: CHAT[1].text }, ['We have no water.', 1]],
  [{ text: 'Nobody mentions the war.' }, ['Nobody mentions the war.']],
])('keeps %j with the passage that holds it', async (excerpt, expected) => {
  const { keep, facts, tab } = await opened();
  await keep(excerpt);
  expect(facts()).toEqual([expected]);
  expect(JSON.stringify((await tab.send('And then?')).memory)).toContain(expected[0]);
});

it('offers to undo only what it added, from that site, even in another story', async () => {
  const { keep, facts, library, page, tab, newTab, background } = await opened();
  const { added } = await keep({ text: 'Odo fears geese.' });
  expect((await keep({ text: ' Odo fears  geese.' })).added).toBeUndefined();
  for (const { tabId } of [newTab('https://other.test'), newTab(ORIGIN, storeInMemory())]) {
    await expect(undoRemember(library, background.pageIn(tabId), added)).rejects.toThrow('no longer');
  }
  expect(facts()).toHaveLength(1);
  await tab.show('two', [{ text: 'Another tale.' }]);
  await undoRemember(library, page, added);
  expect(facts()).toEqual([]);
});

it('takes from a page only short text, for the story that it shows, while memory is on', async () => {
  const { library, page, facts, ask, story } = await opened();
  const send = (sent, origin = ORIGIN) => rememberFromPage(library, page, origin, sent);
  const good = { story: 'one', text: 'Odo fears geese.' };
  for (const bad of [null, { ...good, story: 'two' }, { ...good, text: ['Odo'] }, { text: good.text }]) {
    await expect(send(bad)).rejects.toThrow('no story open');
  }
  await expect(send(good, 'https://frame.test')).rejects.toThrow('no story open');
  await expect(send({ ...good, text: 'a'.repeat(501) })).rejects.toThrow('500 characters');
  await expect(send({ ...good, text: ' * ' })).rejects.toThrow('no words');
  await ask.changeSettings({ story: story.id, set: { enabled: false } });
  await expect(send(good)).rejects.toThrow('Memory is off');
  await ask.changeSettings({ story: story.id, set: { enabled: true } });
  expect(facts()).toEqual([]);

  await Promise.allSettled(Array.from({ length: 210 }, (_, n) => send({ ...good, text: `Goose ${n} is grey.` })));
  expect(story.state.marks.facts).toHaveLength(200);
  await expect(send(good)).rejects.toThrow('200 facts');
});
