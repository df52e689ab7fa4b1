import fc from 'fast-check';
import { Packr } from 'msgpackr';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../lib/errors';
import { readStory } from '../../../lib/story/files';
import { readLore } from '../../../lib/story/files/lore/entries';
import { LIMITS } from '../../../lib/story/limits';
import { bytes, CHATS, DOCX, EPUB, LORE, UNITED, zip } from '../../support/story-files';

function read(name, content) {
  const { title, passages } = readStory(name, bytes(content));
  return { title, passages };
}
const texts = (name, content) => read(name, content).passages.map(({ text }) => text);

const ROWS = [
  { chat_metadata: {}, user_name: 'unused' },
  { name: 'Mara', is_user: true, is_system: '', mes: 'Row.\r\nNow. ' },
  { name: 'Note', is_system: true, mes: 'A comment.' },
  { name: 'Odo', is_user: false, mes: 'He rows.', swipes: ['He sulks.', 'He rows.'], swipe_id: 1 },
  { name: 'Odo', mes: '' },
];
const CHAT = ROWS.map((row) => JSON.stringify(row)).join('\n');
const KOBOLD = {
  gamestarted: true,
  prompt: 'Odo rowed',
  actions: [' across.\n\nIt', ' rained.'],
  memory: 'Not story.',
};
const MIKUPAD = {
  name: '"Ferry"',
  prompt: JSON.stringify([{ type: 'user', content: 'Odo ro' }, { content: 'wed.\nRain.' }]),
};
const BACKUP = {
  'metadata.json': { adventure: { title: 'Ferry' }, totalParts: 2 },
  'actions-002.json': {
    actions: [
      { type: 'see', text: 'A boat' },
      { type: 'continue', text: ' It burns.' },
    ],
  },
  'actions-001.json': {
    actions: [
      { type: 'start', text: 'Night.' },
      { type: 'do', text: '\n> You light the lamp.\n' },
      { type: 'continue', text: 'It fails.', undoneAt: '2026-01-01' },
    ],
  },
};

const section = (text, source = 0) => ({ type: 1, text, source });
function novelAi(paragraphs, changes = []) {
  const sections = new Map(paragraphs.map((paragraph, index) => [index + 1, paragraph]).reverse());
  const document = { sections, order: paragraphs.map((_, index) => index + 1), dirtySections: new Map(changes) };
  const packed = Buffer.concat([Buffer.from([0xd4, 20, 0]), new Packr({ moreTypes: true }).pack(document)]);
  return { storyContainerVersion: 1, metadata: { title: 'Ferry' }, content: { document: packed.toString('base64') } };
}

describe('Tavern chats', () => {
  it.each([
    ['a.jsonl', CHAT],
    ['a.jsonl', `\ufeff${CHAT.replaceAll('\n', '\r\n\r\n')}\r\n`],
    ['a.jsonl.txt', CHAT],
    ['a.json', JSON.stringify(ROWS, null, 2)],
    ['a.jsonl', CHAT.replace(/.*/, '{"user_name":"You","character_names":["Odo"]}')],
  ])('give each message, and say which are hidden (%#)', (name, content) => {
    expect(read(name, content).passages).toEqual([
      { speaker: 'Mara', by: 'writer', text: 'Row.\nNow.' },
      { speaker: 'Note', by: 'model', text: 'A comment.', hidden: true },
      { speaker: 'Odo', by: 'model', text: 'He rows.' },
    ]);
  });
});

describe('NovelAI', () => {
  it('reads text sections in order', () => {
    const story = novelAi([section('One.'), { type: 2 }, section(''), section('Be brief.', 10), section('Two.')]);
    expect(read('a.story', story)).toEqual({ title: 'Ferry', passages: [{ text: 'One.' }, { text: 'Two.' }] });
    expect(texts('a.b64', story.content.document)).toEqual(['One.', 'Two.']);
  });

  it('applies what was typed since the last generation', () => {
    const parts = [
      { from: 4, delete: 'lost', insert: 'found' },
      { from: 5, delete: 'oar', insert: 'key' },
    ];
    const story = novelAi(
      [section('Odo lost the oar.'), section('Gone.'), section('Old.')],
      [
        [12, { type: 0, after: 11, section: section('Second.') }],
        [11, { type: 0, after: 0, section: section('First.') }],
        [13, { type: 0, section: section('Last.') }],
        [1, { type: 1, diff: { diff: { parts } } }],
        [2, { type: 2 }],
        [3, { type: 1, diff: { to: section('New.') } }],
      ],
    );
    expect(texts('a.story', story)).toEqual(['First.', 'Second.', 'Odo found the key.', 'New.', 'Last.']);
  });

  it('reads old stories and scenarios', () => {
    const fragments = [{ data: 'Odo ro' }, { data: 'wed.\nRain.' }];
    expect(texts('a.story', { storyContainerVersion: 1, content: { story: { fragments } } })).toEqual([
      'Odo rowed.',
      'Rain.',
    ]);
    expect(texts('a.scenario', { scenarioVersion: 3, title: 'F', prompt: 'Odo rowed.\nRain.' })).toEqual([
      'Odo rowed.',
      'Rain.',
    ]);
  });
});

it('joins the pieces of a Kobold story', () => {
  expect(texts('a.json', KOBOLD)).toEqual(['Odo rowed across.', 'It rained.']);
});

it("reads the turns of Kobold's instruct mode", () => {
  const save = {
    prompt: '{{[SYSTEM]}}Be brief.\n{{[INPUT]}}\nRow.{{[INPUT_END]}}\n{{[OUTPUT]}}\n',
    actions: ['He rows.'],
  };
  expect(read('a.json', save).passages).toEqual([
    { by: 'writer', text: 'Row.' },
    { by: 'model', text: 'He rows.' },
  ]);
});

it('reads a mikupad session', () => {
  expect(read('a.json', MIKUPAD)).toEqual({ title: 'Ferry', passages: [{ text: 'Odo rowed.' }, { text: 'Rain.' }] });
});

it('reads an AI Dungeon backup, also when a Mac has zipped it again', () => {
  const nested = Object.fromEntries(Object.entries(BACKUP).map(([name, data]) => [`ferry/${name}`, data]));
  for (const files of [BACKUP, { ...nested, '__MACOSX/ferry/._metadata.json': '\0' }]) {
    expect(read('a.zip', zip(files))).toEqual({
      title: 'Ferry',
      passages: [
        { by: 'writer', text: 'Night.' },
        { by: 'writer', text: 'You light the lamp.' },
        { by: 'model', text: 'It burns.' },
      ],
    });
  }
});

const { 'actions-001.json': _, ...PARTIAL } = BACKUP;
const badEdit = [1, { type: 1, diff: { parts: [{ from: 0, delete: 'x', insert: '' }] } }];

it.each([
  ['is empty', 'a.txt', () => '\ufeff \n'],
  ['is binary', 'a.txt', () => new Uint8Array([1, 0, 2, 0])],
  ['is not a zip', 'a.docx', () => new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0])],
  ['formatted document', 'a.rtf', () => '{\\rtf1 Odo}'],
  ['no story in it', 'a.jsonl', () => ROWS[0]],
  ['Line 6 is not valid JSON', 'a.jsonl', () => `${CHAT}\n{"mes":"cut`],
  ['Line 6 is not a message that Erstwhile can read: “mes”', 'a.jsonl', () => `${CHAT}\n{"mes":4}`],
  ['Line 6 is not a message', 'a.jsonl', () => `${CHAT}\n[]`],
  ['a NovelAI lorebook', 'a.lorebook', () => ({ lorebookVersion: 4, entries: [] })],
  ['World Info', 'a.json', () => ({ entries: {} })],
  ['story cards', 'a.json', () => [{ keys: 'Odo', value: '' }]],
  ['holds 2 stories', 'a.json', () => [KOBOLD, KOBOLD]],
  ['not a story saved by', 'a.json', () => '7'],
  ['“actions.0”', 'a.json', () => ({ prompt: '', actions: [4] })],
  ['cannot be unpacked', 'a.story', () => ({ storyContainerVersion: 1, content: { document: '1BQA3f////8=' } })],
  ['does not match', 'a.story', () => novelAi([section('One.')], [badEdit])],
  ['has no place', 'a.story', () => novelAi([], [[5, { type: 0, after: 5, section: section('Loop.') }]])],
  ['“actions-001.json” is missing', 'a.zip', () => zip(PARTIAL)],
  ['no document or export', 'a.zip', () => zip({ 'metadata.json': {}, 'a.png': '' })],
  ['zip is damaged', 'a.zip', () => zip(BACKUP).subarray(0, 90)],
  ['limit of 50 MB', 'a.txt', () => new Uint8Array(LIMITS.storyBytes + 1)],
  ['Unpacked, the zip is larger', 'a.zip', () => zip({ 'actions-001.json': new Uint8Array(LIMITS.storyBytes + 1) })],
  ['nested more than 64', 'a.json', () => '['.repeat(1e6)],
  ['2,000,000 lines', 'a.txt', () => `a${'\n'.repeat(LIMITS.lines)}`],
  ['500,000 passages', 'a.txt', () => 'A.\n'.repeat(LIMITS.passages + 1)],
])('refuses a file with "%s"', (cause, name, content) => {
  const refusal = expect.objectContaining({ name: 'InputError', message: expect.stringContaining(cause) });
  expect(() => read(name, content())).toThrow(refusal);
});

// Quadratic work on any of these would outlast the test's time limit many times over.
it.each(['a', ' ', '* ', '\u0301\u0316', 'あ', '} '])('reads one huge line of %j', (unit) => {
  expect(texts('a.txt', `Odo ${unit.repeat(2e6)} rowed.`)).toHaveLength(1);
});

describe('fuzzing', () => {
  function readsOrRefuses(name, content) {
    let story: ReturnType<typeof read>;
    try {
      story = read(name, content);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return !error.message.includes('\n');
    }
    return story.title !== '' && story.passages.every(({ text }) => typeof text === 'string' && text.trim() !== '');
  }
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  function damaged(content, changes) {
    const copy = Buffer.from(bytes(content));
    for (const [at, value] of changes) copy[at % copy.length] = value;
    return copy;
  }
  const story = novelAi([section('One.')], [[2, { type: 0, after: 1, section: section('Two.') }]]);

  it.each([
    ['a.jsonl', CHAT],
    ['a.json', KOBOLD],
    ['b.json', MIKUPAD],
    ['a.story', story],
    ['a.zip', zip(BACKUP)],
    ['a.docx', zip(DOCX)],
    ['a.epub', zip(EPUB)],
    ['a.kaistory', zip({ 'story.json': UNITED })],
    ['a.txt', 'Contents\nOne .... 1\nTwo .... 5\n\nOdo rowed.'],
    ['b.txt', 'Odo: *I row.*\n\nRain.\n\nMara: Go.\n\nOdo: Yes.\n\n'],
    ...Object.entries(CHATS),
    ['a.md', '---\ntitle: A\n---\nThe Ferry\n===\n\nChapter 1\n\nOdo: Row.\n\n***'],
  ])('lets only InputError out of a damaged %s', (name, content) => {
    fc.assert(
      fc.property(edits, (changes) => readsOrRefuses(name, damaged(content, changes))),
      { seed: 4, numRuns: 200 },
    );
  });

  it.each([
    ['a.docx', DOCX],
    ['a.epub', EPUB],
  ])('does so for damage inside %s', (name, parts) => {
    const file = (part, changes) => zip({ ...parts, [part]: damaged(parts[part], changes) });
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(parts)), edits, (part, changes) =>
        readsOrRefuses(name, file(part, changes)),
      ),
      { seed: 7, numRuns: 300 },
    );
  });

  it('does so for a damaged NovelAI document', () => {
    const packed = Buffer.from(story.content.document, 'base64');
    const file = (changes) => ({ ...story, content: { document: damaged(packed, changes).toString('base64') } });
    fc.assert(
      fc.property(edits, (changes) => readsOrRefuses('a.story', file(changes))),
      { seed: 5, numRuns: 2000 },
    );
  });

  /** A copy with one of its values replaced, at the depth that `path` leads to. */
  function replaced(json, [step, ...path], value) {
    const fields = typeof json === 'object' && json !== null ? Object.keys(json) : [];
    if (step === undefined || fields.length === 0) return value;
    const field = fields[step % fields.length];
    return Object.assign(structuredClone(json), { [field]: replaced(json[field], path, value) });
  }
  const anyChange = (files) =>
    fc
      .tuple(
        fc.constantFrom(...files),
        fc.array(fc.nat(), { minLength: 1, maxLength: 7 }),
        fc.jsonValue({ maxDepth: 2 }),
      )
      .map((change) => replaced(...change));

  it('does so for any value in any field', () => {
    const chats = Object.entries(CHATS).flatMap(([name, chat]) => (name.endsWith('.json') ? [chat] : []));
    const saves = [KOBOLD, UNITED, MIKUPAD, story, ROWS, { scenarioVersion: 3, title: '', prompt: 'A.' }, ...chats];
    fc.assert(
      fc.property(anyChange(saves), (file) => readsOrRefuses('a.json', file)),
      { seed: 6, numRuns: 3000 },
    );
  });

  it('does so for lore', () => {
    fc.assert(
      fc.property(anyChange(Object.values(LORE)), (file) => {
        try {
          return readLore(bytes(file)).entries.every(({ text, keys }) => text !== '' && !keys.includes(''));
        } catch (error) {
          return error instanceof InputError;
        }
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});
