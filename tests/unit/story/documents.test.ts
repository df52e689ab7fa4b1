import { describe, expect, it } from 'vitest';
import { readStory } from '../../../lib/story/files';
import { LIMITS } from '../../../lib/story/limits';
import { DOCX, docxParts, EPUB, paragraph, run, zip } from '../../support/story-files';

const read = (parts) => readStory('book.zip', zip(parts));
const STORY = ['# The river', 'Odo rowed to the café.', '# The bank', 'Mara & Odo landed.', 'It rained.'];

it.each([
  ['a Word document', DOCX],
  ['an EPUB', EPUB],
])('%s gives its title and its story, and nothing around it', (_, parts) => {
  const { title, passages } = read(parts);
  expect(title).toBe('The Ferry');
  expect(passages.map(({ text }) => text.replace(/^#+/, '#'))).toEqual(STORY);
});

it('reads a manuscript with no styles, and a text box once', () => {
  const box = `<w:txbxContent>${paragraph(run('Come at dawn.'))}</w:txbxContent>`;
  const typed = ['Ann Other', '12 Mill Lane', 'THE FERRY', 'by Ann Other', 'Chapter 1\t1', 'Chapter 2\t9', 'Chapter 1'];
  const { title, passages } = read(
    docxParts(
      ...typed.map((text) => paragraph(run(text.replace('\t', '</w:t><w:tab/><w:t>')))),
      paragraph(run('Odo read the letter.')),
      paragraph(`<w:r><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:r>`),
    ),
  );
  expect([title, ...passages.map(({ text }) => text)]).toEqual([
    'THE FERRY',
    'Chapter 1',
    'Odo read the letter.',
    'Come at dawn.',
  ]);
});

describe('refusals', () => {
  const { 'text/two.xhtml': _, ...partial } = EPUB;
  const half = () => new Uint8Array(LIMITS.storyBytes / 2).fill(32);

  it.each([
    ['copy-protected', () => ({ ...EPUB, 'META-INF/encryption.xml': '<CipherReference URI="text/two.xhtml"/>' })],
    ['“text/two.xhtml” is missing', () => partial],
    ['is cut short', () => ({ 'word/document.xml': DOCX['word/document.xml'].slice(0, 900) })],
    ['no story in it', () => docxParts(paragraph(''))],
    ['Save it as .docx', () => ({ mimetype: 'application/vnd.oasis.opendocument.text', 'content.xml': '<a/>' })],
    ['nested more than 256', () => ({ 'word/document.xml': '<w:p>'.repeat(1e5) })],
    ['nested more than 256', () => ({ ...EPUB, 'text/two.xhtml': '<div>'.repeat(1e5) })],
    ['Unpacked, the zip is larger', () => ({ ...EPUB, 'text/two.xhtml': half(), 'text/end.xhtml': half() })],
    ['10,000 files', () => Object.fromEntries(Array.from({ length: LIMITS.zipEntries + 1 }, (_, at) => [at, '']))],
  ])('say "%s"', (cause, parts) => expect(() => read(parts())).toThrow(cause));

  it.each([2 ** 30, 1000])('meet a member that falsely says it has %i bytes', (size) => {
    const file = Buffer.from(zip({ 'word/document.xml': `<w:document>${' '.repeat(5e6)}</w:document>` }));
    file.writeUInt32LE(size, file.lastIndexOf('PK\x01\x02') + 24);
    expect(() => readStory('a.docx', file)).toThrow('cut short');
  });
});
