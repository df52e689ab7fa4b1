import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readStory } from '../../../lib/story/files';
import { tavernMessages } from '../../../lib/story/files/chats/tavern';
import { readLore } from '../../../lib/story/files/lore/entries';
import { qvinkSummaries } from '../../../lib/story/files/lore/qvink';
import { bytes, LORE, UNITED } from '../../support/story-files';

const ODO = { title: 'Odo', text: 'Odo rows.', keys: ['Odo', 'ferryman'], alwaysOn: false, enabled: true };
const RAIN = { title: '', text: 'It rains.', keys: [], alwaysOn: true, enabled: false };

it.each([
  ['worldInfo', [ODO, RAIN]],
  ['lorebook', [ODO, RAIN]],
  ['storyCards', [ODO]],
])('reads the entries of %s', (format, entries) => {
  expect(readLore(bytes(LORE[format]))).toEqual({ format, entries });
});

it('reads a character’s own book, whose entries are a list', () => {
  const book = { entries: [{ keys: [], content: 'It rains.', constant: true, enabled: false }] };
  expect(readLore(bytes(book)).entries).toEqual([RAIN]);
});

it('refuses a story, and names a wrong field', () => {
  expect(() => readLore(bytes(UNITED))).toThrow('not a SillyTavern World Info book');
  expect(() => readLore(bytes({ entries: { 3: { content: 4 } } }))).toThrow('entries.3.content');
});

const SAVES = '../shared/data/saves';
describe.skipIf(!existsSync(SAVES))('real files', () => {
  it.each([
    ['sillytavern-world-info.json', 'magical forest'],
    ['novelai-v4.lorebook', '476 AD'],
  ])('%s', (name, key) => {
    const file = readFileSync(`${SAVES}/${name}`);
    const { entries } = readLore(file);
    expect(entries).toHaveLength(Object.keys(JSON.parse(String(file)).entries).length);
    expect(entries[0]).toMatchObject({ keys: expect.arrayContaining([key]), enabled: true, alwaysOn: false });
  });
});

it('ties qvink’s summaries to the passages that the chat gives', () => {
  const kept = (qvink_memory) => ({ extra: { qvink_memory } });
  const chat = [
    { chat_metadata: {} },
    { name: 'Mara', is_user: true, mes: 'Row.', ...kept({ memory: null, error: 'No reply' }) },
    {
      name: 'Odo',
      mes: 'He rows. ',
      ...kept({ memory: 'Odo rowed.', remember: true }),
      swipe_info: [kept({ memory: 'Odo sank.' })],
    },
    { name: 'Odo', mes: 'He lands.', is_system: true, ...kept({ memory: 'Odo landed.', edited: true, exclude: true }) },
  ]
    .map((row) => JSON.stringify(row))
    .join('\n');
  const { passages } = readStory('a.jsonl', bytes(chat));
  expect(qvinkSummaries(tavernMessages(chat))).toMatchObject([
    { passage: passages[1], message: 1, text: 'Odo rowed.', edited: false, remembered: true, excluded: false },
    {
      passage: { text: 'He lands.' },
      message: 2,
      text: 'Odo landed.',
      edited: true,
      remembered: false,
      excluded: true,
    },
  ]);
});
