import { expect, it } from 'vitest';
import { readStories } from '../../../lib/story/files';
import { readNotesFile, summariesIn } from '../../../lib/story/files/lore';
import { countTokens } from '../../../lib/story/tokens';
import { longChat, rewritten, seeded } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const CHAT = longChat(120);
const turn = (text) => ({ text, speaker: 'Wren', by: 'writer' });
const book = (...entries) => readNotesFile('Book.json', Buffer.from(JSON.stringify({ entries: { ...entries } })));

async function opened(settings = {}, chat = CHAT) {
  const { ask, tab, restart } = await wiredBackground();
  const page = tab();
  await page.show('a', chat);
  const story = await page.id();
  await ask.changeSettings({ story, set: { budget: 800, ...settings } });
  const act = (action) => ask.act({ story, action });
  async function send(text, before = chat) {
    await page.show('a', [...before, turn(text)]);
    return (await page.send()).memory;
  }
  return {
    ...{ ask, page, story, act, send, restart },
    note: (text, triggers) => act({ type: 'set-note', text, triggers }),
    take: (file) => ask.importNotes({ story, file }),
    list: (query = '') => ask.waitingNotes({ story, query, count: 10 }),
  };
}

it.each([true, false])('sends a note while its subject is recent, with recall %s', async (recall) => {
  const { note, send, act, ask, story } = await opened({ recall });
  await note('Hesper owes the guild.', 'Hesper, guild & debt');
  await act({ type: 'add-to-cast', edit: { found: 'Hesper', aliases: ['the Widow'] } });
  const quiet = await send('I pay the guild.');
  expect(quiet.text).not.toContain('owes');
  for (const text of ['I find Hesper’s hat.', 'I greet the widow.', 'The guild wants its debts.']) {
    const { recalled, stable } = await send(text);
    expect([recalled.includes('Hesper owes the guild.'), stable]).toEqual([true, quiet.stable]);
  }
  expect((await ask.receipt({ story })).items).toContainEqual(expect.objectContaining({ section: 'waitingNote' }));
  const since = (count) => [...CHAT, turn('Hesper leaves.'), ...longChat(count, { seed: 2 })];
  expect((await send('I wait.', since(2))).text).toContain('owes');
  expect((await send('I wait.', since(3))).text).not.toContain('owes');
});

it('keeps to the budget whatever is due, leaves pinned notes their room, and has room for the turn’s note', async () => {
  const next = seeded(5);
  for (const method of ['auto', 'chapters', 'layers', 'rolling']) {
    const budget = 300 + next(900);
    const { take, note, send } = await opened({ method, budget, recall: next(2) === 0 });
    const filler = (n) => `Lore ${n}. ${'The tide turns at dusk. '.repeat(next(80))}`;
    await take(book(...Array.from({ length: 1000 }, (_, n) => ({ content: filler(n), key: ['voyage', `isle ${n}`] }))));
    await note('Odo cannot swim.');
    await note('The sextant is brass.', 'sextant');
    const { text } = await send('I lift the sextant.');
    expect(text).toMatch(/Odo cannot swim.*The sextant is brass.*Lore \d/s);
    expect(countTokens(text)).toBeLessThanOrEqual(budget);
  }
});

it('sends the start of a note that is too long, and says so', async () => {
  const { note, send, list } = await opened();
  await note(`Elves lie. ${'They also sing all night long. '.repeat(300)}`, 'elf');
  expect((await send('Elves!')).recalled).toMatch(/Elves lie\. They also sing[^\n]*long\.(\n|$)/);
  expect((await list()).notes[0].isLong).toBe(true);
});

it('imports a book once, follows a newer copy, and undoes it but for the writer’s edits', async () => {
  const { take, send, list, act, ask, story } = await opened();
  const entries = [
    { comment: 'Elves', content: 'Elves fear {{User}} and {{char}}.', key: ['/\\b(elf|fae)\\b/i'] },
    { content: 'Elves are glass.', key: ['elf'], disable: true },
    { content: 'Magic is rare.', constant: true },
    { content: 'Orcs farm.', key: ['/o.+c/'] },
    { content: 'Trolls swim.', key: ['troll'] },
  ];
  const before = (await send('Elves and trolls.')).text;
  expect(await take(book(...entries))).toEqual({ added: 5, known: 0, unplaced: 0, off: 2 });
  const { recalled } = await send('Elves, orcs.');
  expect(recalled).toMatch(/Elves fear Wren and Narrator\.\nMagic is rare\./);
  expect(recalled).not.toMatch(/glass|Orcs|Trolls/);
  await act({ type: 'undo-import', name: 'Book.json' });
  expect([(await send('Elves and trolls.')).text, await ask.history({ story })]).toEqual([before, []]);

  await take(book(...entries));
  await act({ type: 'remove-mark', id: (await list('magic')).notes[0].id });
  await act({ type: 'set-note', id: (await list('orcs')).notes[0].id, text: 'Orcs fish.', triggers: 'orc' });
  expect(await take({ ...book(...entries), names: { user: 'Ana' } })).toMatchObject({ added: 0, known: 5 });
  await take(book({ ...entries[0], content: 'Elves fear nobody.' }, { ...entries[4], disable: true }));
  expect((await send('Elves and trolls.')).text.match(/Elves fear \w+|Trolls|Magic/g)).toEqual(['Elves fear nobody']);
  await act({ type: 'undo-import', name: 'Book.json' });
  expect((await list()).notes.map(({ text }) => text)).toEqual(['Orcs fish.']);
});

it('keeps a disabled entry off when it is reworded', async () => {
  const { take, list, act, send } = await opened();
  await take(book({ content: 'Orcs farm.', disable: true }));
  await act({ type: 'set-note', id: (await list()).notes[0].id, text: 'Orcs fish.', triggers: '' });
  expect((await send('Orcs!')).text).not.toContain('Orcs fish');
});

it('asks for a name that the story does not give, and refuses a trigger with no word', async () => {
  const { take, list, note } = await opened({}, [{ text: 'It rained.' }]);
  const file = book({ content: '{{user}} is tall.', key: ['{{user}}'] });
  await expect(take(file)).rejects.toThrow('{{user}}');
  await take({ ...file, names: { user: 'Ana' } });
  expect((await list()).notes).toMatchObject([{ text: 'Ana is tall.', triggers: ['Ana'] }]);
  await expect(note('Hm.', '***')).rejects.toThrow('no word');
});

it('ties a summary to its message, and sends it only once that has left the prompt', async () => {
  const chat = CHAT.with(10, turn('Yes.')).with(20, turn('Yes.'));
  const { take, send, list, restart } = await opened({}, chat);
  const kept = {
    5: { memory: 'Wren pawned the astrolabe.' },
    7: { memory: 'The astrolabe was a fake.', exclude: true },
    20: { memory: 'Wren swore an oath.', remember: true },
    119: { memory: 'Wren regained the astrolabe.' },
  };
  const rows = chat.map(({ text, speaker }, at) => ({ mes: text, name: speaker, extra: { qvink_memory: kept[at] } }));
  const file = summariesIn([...rows, { mes: 'Elsewhere.', extra: { qvink_memory: { memory: 'Gone.' } } }]);
  expect(await take(file)).toEqual({ added: 4, known: 0, unplaced: 1, off: 1 });
  expect((await list()).notes.map(({ passage }) => passage)).toEqual([5, 7, 20, 119]);
  const told = async (...args) => (await send(...args)).text.match(/pawned|fake|oath|regained/g);
  expect(await told('Wren waits.')).toEqual(['oath']);
  expect(await told('Where is the astrolabe?')).toEqual(['pawned', 'oath']);
  expect(await told('Where is the astrolabe?', rewritten(chat, 5, 'It rained.').toSpliced(20, 1))).toBeNull();

  const again = (await restart()).tab();
  await again.show('a', [...chat, turn('Where is the astrolabe?')]);
  expect((await again.send()).memory.text).toContain('[Earlier in the story] Wren pawned the astrolabe.');
});

it('takes story cards, which are no story, and exports them to wait for a word again', async () => {
  const { take, send, ask, story } = await opened();
  const bytes = Buffer.from(JSON.stringify([{ title: 'Elves', keys: 'fae, elf', value: 'Elves lie.', type: 'race' }]));
  expect(() => readStories('cards.json', bytes)).toThrow(expect.objectContaining({ code: 'file.isStoryCards' }));
  await take(readNotesFile('cards.json', bytes));
  expect((await send('An elf!')).text).toContain('Elves lie.');
  const { text } = await ask.exportMemory({ story, format: 'storyCards' });
  expect(JSON.parse(text)).toContainEqual(expect.objectContaining({ keys: 'fae', value: 'Elves lie.' }));
});
