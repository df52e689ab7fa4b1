import { describe, expect, it } from 'vitest';
import { readStories, readStory } from '../../../lib/story/files';
import { bytes, CHATS, characterAiChat, chatGpt, RISU_CHAT, TURNS, UNITED, zip } from '../../support/story-files';

const read = (name, content, pick?) => readStory(name, bytes(content), pick);
const texts = (name, content) => read(name, content).passages.map(({ text }) => text);

it.each(Object.entries(CHATS))('%s gives the turns that stand, and no others', (name, content) => {
  expect(read(name, content).passages).toMatchObject(
    TURNS.map((text, at) => ({ text, by: at % 2 ? 'model' : 'writer' })),
  );
});

it('keeps the names that a file has', () => {
  expect(read('a.json', CHATS['character-ai.json'])).toMatchObject({
    title: 'Odo',
    passages: ['Mara', 'Odo', 'Mara', 'Odo'].map((speaker) => ({ speaker })),
  });
  expect(read('chat-1a2b.json', CHATS['agnai.json']).title).toBe('chat-1a2b');
});

it('reads RisuAI’s disabled messages as SillyTavern’s hidden ones', () => {
  const disabled = [false, 'allBefore', false, true, false];
  const message = disabled.map((disabled, at) => ({ role: 'char', data: `Turn ${at}.`, disabled }));
  const rows = [true, true, false, true, false].map((is_system, at) => ({ mes: `Turn ${at}.`, is_system }));
  expect(read('a.json', { type: 'risuChat', data: { message } }).passages).toEqual(read('a.json', rows).passages);
});

it('reads KoboldAI United, zipped or not, without what was undone', () => {
  for (const file of [UNITED, zip({ 'story.json': UNITED, 'generated_images/1.png': '\0' })]) {
    expect(read('a.kaistory', file)).toMatchObject({
      title: 'Ferry',
      passages: [{ text: 'Odo rowed across.' }, { text: 'It rained.' }],
    });
  }
});

it('takes the last branch where a file names none, and refuses a circle', () => {
  expect(texts('a.json', { ...chatGpt(), current_node: null }).at(-1)).toBe('Sink it.');
  const { mapping, ...chat } = chatGpt();
  expect(() => read('a.json', { ...chat, mapping: { ...mapping, root: { parent: 'land' } } })).toThrow(
    'follows itself',
  );
});

describe('a file of several stories', () => {
  const several = [chatGpt('Ferry'), { title: 'Empty', mapping: {} }, chatGpt('Ferry 2', 'He sinks.'), chatGpt('Soup')];
  const adventure = (title) => ({
    [`${title}/metadata.json`]: { adventure: { title } },
    [`${title}/actions-001.json`]: { actions: [{ text: 'Night.' }] },
  });

  it.each([
    [several, 3],
    [zip({ 'conversations-000.json': several, 'conversations-001.json': [chatGpt('Tea')] }), 4],
    [{ type: 'risuAllChats', ver: 2, data: [RISU_CHAT, RISU_CHAT] }, 2],
    [{ histories: { histories: [characterAiChat('a'), characterAiChat('b')] } }, 2],
    [zip({ ...adventure('Ferry'), ...adventure('Mill') }), 2],
  ])('gives each that has text, under a source of its own (%#)', (file, count) => {
    const sources = readStories('a.json', bytes(file)).map(({ source }) => source);
    expect([sources.length, new Set(sources).size]).toEqual([count, count]);
  });

  it('is not refused for one broken chat, unless that is chosen', () => {
    const file = [{ ...chatGpt('Torn'), current_node: 'gone' }, chatGpt('Soup')];
    expect(read('a.json', file, 'Soup').passages).toHaveLength(4);
    expect(() => read('a.json', file, 'Torn')).toThrow('one that is missing');
  });

  it('is chosen from by number or title, and never by guess', () => {
    const picks = ['2', 'ferry', ' FERRY 2', 'sou'];
    expect(picks.map((pick) => read('a.json', several, pick).title)).toEqual(['Ferry 2', 'Ferry', 'Ferry 2', 'Soup']);
    expect(() => read('a.json', several)).toThrow(/3 stories.*--pick.*1\. Ferry; 2\. Ferry 2; 3\. Soup$/);
    for (const pick of ['4', '0', 'fer']) expect(() => read('a.json', several, pick)).toThrow('No one story');
  });
});

describe('SillyTavern’s text export', () => {
  const exported = (messages) => messages.map(({ speaker, text }) => `${speaker}: ${text}\n\n`).join('');
  const chat = (...rows) => rows.map(([speaker, text]) => ({ speaker, text }));
  const panel = '\n\nHealth: 80/100\n\nLocation: The landing.\n\nWeapon: Oar';
  const card = 'The Ferry RPG (v2) 🛶';

  it.each(
    Object.entries({
      'with paragraphs': chat(['Mara', 'Row.'], ['Odo', '*I row.*\n\n*It rains.*\n\n"I sank the mill barge."']),
      'with single line breaks': chat(
        ['Mara', 'Row.\nNow.'],
        ['Odo', 'No.'],
        ['Mara', 'Why?'],
        ['Odo', '*Shrugs.*\nRain.'],
      ),
      'with panels, and a terse writer': chat(
        [card, `Night falls.${panel}`],
        ['mara', 'ok'],
        [card, `He rows.\n\nShe whispered: "Stop."\n\nWarning: the weir is near.${panel}`],
        ['mara', 'go on\n\nOOC: shorter, please.'],
        [card, `He lands.\n\nShe whispered: "Good."${panel}`],
      ),
      'of a group': chat(
        ['Odo', 'Get in.\n\nHe waits.'],
        ['Mara', 'Yes.'],
        ['Odo', 'Sit.'],
        ['清', '*She waves.*\n\nGoodbye.'],
        ['Mara', 'Row.'],
        ['Odo', '***\n\nDawn.'],
      ),
    }),
  )('gives the chat’s own messages: %s', (_, messages) => {
    for (const text of [exported(messages), exported(messages).trim().replaceAll('\n', '\r\n')]) {
      expect(read('a.txt', text).passages).toEqual(messages);
    }
  });

  it.each(['Title: The Ferry\n\nAuthor: Ann Other', 'Day 1: Rain.\n\nDay 2: More rain.', 'Warning: this is sad.'])(
    'is not prose that opens with %j',
    (opening) => {
      const prose = ['Odo rowed.', 'It rained.', 'He said: no.', 'He landed.'];
      expect(texts('a.txt', [opening, ...prose].join('\n\n')).slice(-4)).toEqual(prose);
    },
  );
});
