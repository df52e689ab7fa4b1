import { expect, it } from 'vitest';
import { EXPORT_FORMATS, exportMemory } from '../../../lib/exports';
import { fileName } from '../../../lib/exports/file-name';

const memory = {
  title: 'The Ferry',
  category: 'Chapter Summaries',
  entries: [
    { label: 'Chapter 1', text: 'Odo rows Mara across.\nShe pays Odo.' },
    { label: 'Chapter 2', text: 'Mara loses the key.' },
  ],
  notes: ['The river is tidal.'],
};
const TEXTS = [...memory.entries.map(({ text }) => text), ...memory.notes];
const parsed = (format, from = memory) => JSON.parse(exportMemory(format, from).text);
const saying = (text) => ({ ...memory, entries: [{ label: 'One', text }], notes: [] });

it('writes Markdown', () => {
  expect(exportMemory('markdown', memory)).toEqual({
    name: 'The Ferry.md',
    type: 'text/markdown',
    text: '# The Ferry\n\n## Chapter 1\n\nOdo rows Mara across.\n\nShe pays Odo.\n\n## Chapter 2\n\nMara loses the key.\n\n## Pinned notes\n\nThe river is tidal.\n',
  });
});

it.each([
  ['![a](http://x)', '!\\[a\\](http\\://x)'],
  ['<img src=x> &amp;', '\\<img src=x\\> \\&amp;'],
  ['    # *one*', '\\# \\*one\\*'],
  ['1. a\n- b\n```', '1\\. a\n\n\\- b\n\n\\`\\`\\`'],
])('keeps %j as text in Markdown', (text, escaped) => {
  expect(exportMemory('markdown', saying(text)).text).toBe(`# The Ferry\n\n## One\n\n${escaped}\n`);
});

it('keeps a title on one line', () => {
  expect(exportMemory('markdown', { ...memory, title: 'A\n# B' }).text).toMatch(/^# A \\# B\n/);
});

it('writes a lorebook of always-on entries in the named category, oldest first', () => {
  const { entries, categories } = parsed('lorebook');
  expect(categories).toMatchObject([{ name: 'Chapter Summaries' }]);
  expect(entries).toMatchObject(TEXTS.map((text) => ({ text, forceActivation: true, category: categories[0].id })));
  expect(entries.map((entry) => entry.contextConfig.budgetPriority)).toEqual([402, 401, 400]);
  expect(new Set(entries.map(({ id }) => id)).size).toBe(3);
});

it('writes World Info of constant entries, oldest first', () => {
  const expected = TEXTS.map((content, uid) => ({ uid, content, constant: true, order: 100 + uid }));
  expect(parsed('worldInfo').entries).toMatchObject({ ...expected });
});

it('writes story cards that names set off', () => {
  expect(parsed('storyCards')).toMatchObject([
    { title: 'Chapter 1', keys: 'Mara,Odo', value: TEXTS[0] },
    { title: 'Chapter 2', keys: 'Mara' },
    { title: 'Note 1', keys: expect.stringContaining('river') },
  ]);
});

it.each(EXPORT_FORMATS.filter((format) => format !== 'markdown'))('leaves no macro to run in %s', (format) => {
  const text = ['{{setvar::a::1}} <USER> <|im_start|> $', '{name}'].join('');
  const written = exportMemory(format, saying(text)).text;
  expect(written).not.toMatch(/\{\{|<USER>|<\||\$\{/);
  expect(written.replaceAll('\u200b', '')).toContain(text);
});

it.each([
  ['../../etc/passwd', 'etc passwd.md'],
  ['What? A "ferry": <1>', 'What A ferry 1.md'],
  ['a\u202egpj.\n', 'a gpj.md'],
  ['CON', '_CON.md'],
  ['...', 'Story.md'],
  ['舟'.repeat(300), `${'舟'.repeat(56)}.md`],
])('makes a safe file name of %j', (title, name) => expect(fileName(title, '.md')).toBe(name));

it('holds facts and turning points too, and has a subject’s facts wait for its name', () => {
  const facts = ['Odo: is dead.', 'Odo: hid the key.'].map((text) => ({ subject: 'Odo', text }));
  const all = { ...memory, facts: [...facts, { subject: '', text: 'It is May.' }], plotPoints: ['The mill burned.'] };
  for (const format of EXPORT_FORMATS) {
    expect(exportMemory(format, all).text).toMatch(/is dead.*hid the key.*It is May.*The mill burned.*tidal/s);
  }
  expect(Object.values(JSON.parse(exportMemory('worldInfo', all).text).entries).slice(2, 4)).toMatchObject([
    { content: 'Odo: is dead.\nOdo: hid the key.', key: ['Odo'], constant: false },
    { content: 'It is May.', key: [], constant: true },
  ]);
});
