// Story files of every kind that is read, made up in the shapes that each app's own export code writes.
import { zipSync } from 'fflate';

export const bytes = (content) =>
  content instanceof Uint8Array
    ? content
    : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, bytes(data)])));

/** Every chat below holds just these, among turns that were dropped. */
export const TURNS = ['Row to the café.', 'Odo rows.\n\nIt rains.', 'Land here.', 'He lands.'];
const [ROW, ROWS, LAND, LANDS] = TURNS;

const said = (parent, role, text, more = {}) => ({
  parent,
  message: { author: { role }, content: { content_type: 'text', parts: [text] }, recipient: 'all', ...more },
});
export const chatGpt = (title = 'Ferry', last = LANDS) => ({
  title,
  conversation_id: `id of ${title}`,
  current_node: 'last',
  mapping: {
    last: said('tool', 'assistant', `${last}\ue200cite\ue202turn0search1\ue201`, { channel: 'final' }),
    root: { parent: null, message: null },
    system: said('root', 'system', 'Be brief.'),
    about: said('system', 'user', 'I am a nurse.', { metadata: { is_visually_hidden_from_conversation: true } }),
    row: said('about', 'user', '', {
      content: { content_type: 'multimodal_text', parts: [{ asset_pointer: 'x' }, ROW] },
    }),
    retried: said('row', 'assistant', 'Odo drowns.'),
    thought: said('row', 'assistant', '', { content: { content_type: 'thoughts', thoughts: [{ content: 'Hm.' }] } }),
    rows: said('thought', 'assistant', ROWS),
    land: said('rows', 'user', LAND),
    call: said('land', 'assistant', 'Likes boats.', { recipient: 'bio' }),
    tool: said('call', 'tool', 'Saved.'),
    edited: said('rows', 'user', 'Sink it.'),
  },
});

const thought = '<details type="reasoning" done="true">\n<summary>Thought</summary>\n> He might drown.\n</details>\n';
const OPEN_WEBUI = {
  id: 'one',
  title: 'Ferry',
  chat: {
    history: {
      currentId: 'd',
      messages: {
        a: { parentId: null, role: 'user', content: ROW },
        b: { parentId: 'a', role: 'assistant', content: thought + ROWS },
        c: { parentId: 'b', role: 'user', content: [{ type: 'image_url' }, { type: 'text', text: LAND }] },
        d: {
          parentId: 'c',
          role: 'assistant',
          content: '',
          output: [
            { type: 'reasoning', content: [{ text: 'Hm.' }] },
            { type: 'message', content: [{ text: LANDS }] },
          ],
        },
        e: { parentId: 'c', role: 'assistant', content: 'He drowns.' },
      },
    },
  },
};

export const RISU_CHAT = {
  name: 'Ferry',
  message: [
    { role: 'user', data: ROW, name: null },
    { role: 'char', data: 'Branched from Chat 1', isComment: true, disabled: true },
    { role: 'char', data: ROWS, saying: 'an id' },
    { role: 'user', data: LAND },
    { role: 'char', data: LANDS },
  ],
};

export const characterAiChat = (id) => ({
  external_id: id,
  msgs: [
    ...TURNS.map((text, index) => ({ text, src: { is_human: index % 2 === 0, name: index % 2 ? 'Odo' : 'Mara' } })),
    { text: 'He drowns.', src: { is_human: false, name: 'Odo' }, is_alternative: true },
    { text: 'Sink it.', src: { is_human: true, name: 'Mara' }, deleted: true },
  ],
});

const pairs = [
  ['<|BEGIN-VISIBLE-CHAT|>', ''],
  [ROW, ROWS],
  [LAND, LANDS],
];

export const CHATS = {
  'chub.jsonl': [
    { user_name: 'Mara', character_name: 'Odo' },
    ...TURNS.map((text, index) =>
      index % 2 ? { mes: { message: text }, swipes: [{ message: 'Odo drowns.' }] } : { is_user: true, mes: text },
    ),
  ]
    .map((row) => JSON.stringify(row))
    .join('\n'),
  'agnai.json': {
    name: 'Exported',
    scenario: 'A river.',
    messages: TURNS.map((msg, index) => (index % 2 ? { characterId: 'imported', msg } : { userId: 'anon', msg })),
  },
  'agnai-tree.json': {
    treeLeafId: 'd',
    messages: [
      { _id: 'a', parent: 'unloaded', userId: 'anon', msg: ROW },
      { _id: 'b', msg: ROWS, retries: ['Odo drowns.'] },
      { _id: 'aside', parent: 'b', userId: 'anon', msg: 'Back soon.', ooc: true },
      { _id: 'c', parent: 'aside', userId: 'anon', msg: LAND },
      { _id: 'd', parent: 'c', msg: LANDS },
      { _id: 'e', parent: 'b', userId: 'anon', msg: 'Sink it.' },
    ],
  },
  'risu.json': { type: 'risuChat', ver: 2, data: RISU_CHAT },
  'character-ai.json': { info: { character: { name: 'Odo' } }, histories: { histories: [characterAiChat('a')] } },
  'textgen.json': {
    internal: pairs,
    visible: [],
    metadata: { assistant_2: { versions: [{ content: 'He drowns.' }] } },
  },
  'textgen-old.json': { data: pairs, data_visible: [] },
  'conversations.json': [chatGpt()],
  'chatgpt.zip': zip({ 'chat.html': '<html>', 'user.json': {}, 'conversations-000.json': [chatGpt()] }),
  'open-webui.json': [OPEN_WEBUI],
  'open-webui-old.json': [OPEN_WEBUI.chat],
};

export const UNITED = {
  file_version: 2,
  story_name: 'Ferry',
  prompt: 'Odo rowed',
  actions: {
    actions: {
      10: { 'Selected Text': ' rained.' },
      2: { 'Selected Text': ' across.\nIt' },
      11: { 'Selected Text': '', Options: [{ text: ' He drowned.' }] },
    },
  },
};

export const run = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (runs, style = 'Normal', mark = '') =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/><w:tabs><w:tab w:pos="1"/></w:tabs><w:rPr>${mark}</w:rPr></w:pPr>${runs}</w:p>`;
const style = (id, name, more = '') => `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;
export const docxParts = (...paragraphs) => ({
  'word/document.xml': `<?xml version="1.0"?><w:document><w:body>${paragraphs.join('')}</w:body></w:document>`,
  'word/styles.xml': `<w:styles>${style('Titel', 'Title')}${style('berschrift1', 'heading 1', '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>')}${style('Kapitel', 'Kapitel', '<w:basedOn w:val="berschrift1"/>')}${style('Verzeichnis1', 'toc 1')}</w:styles>`,
  'word/comments.xml': paragraph(run('Kill him here?')),
});
export const DOCX = docxParts(
  paragraph(run('Ann Other')),
  paragraph(run('The Ferry'), 'Titel'),
  paragraph(run('The river 1'), 'Verzeichnis1'),
  paragraph(run('The river'), 'berschrift1'),
  paragraph(
    `${run('Odo ro')}${run('wed ', '<w:i/><w:strike w:val="0"/>')}<w:del><w:r><w:delText>and drowned</w:delText></w:r></w:del><w:ins>${run('to the café')}</w:ins>${run(' and sank', '<w:strike/>')}${run(' (fix)', '<w:vanish/>')}<w:r><w:instrText>PAGE</w:instrText></w:r>${run('.')}`,
  ),
  paragraph(`<w:moveFrom>${run('It rained.')}</w:moveFrom>`),
  paragraph(run('The bank'), 'Kapitel'),
  paragraph(run('Mara &amp; Odo '), 'Normal', '<w:del/>'),
  paragraph(`${run('landed.')}<w:r><w:br/></w:r><w:moveTo>${run('It rained.')}</w:moveTo>`),
);

const page = (body, type = '') =>
  `<?xml version="1.0"?><html><head><title/><style>p{}</style></head><body epub:type="${type}">${body}</body></html>`;
const PAGES = ['rights', 'nav', 'list', 'one%20a', 'notes', 'two', 'end'];
export const EPUB = {
  mimetype: 'application/epub+zip',
  'META-INF/container.xml': '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
  'META-INF/encryption.xml': '<encryption><enc:CipherReference URI="OPS/font.otf"/></encryption>',
  'OPS/book.opf': `<package><metadata><dc:creator>Ann Other</dc:creator><dc:title>The Ferry</dc:title><dc:title>A Novel</dc:title></metadata><manifest>${PAGES.toReversed()
    .map((id) => `<item id="${id}" href="../text/${id}.xhtml"${id === 'nav' ? ' properties="nav"' : ''}/>`)
    .join(
      '',
    )}</manifest><spine>${PAGES.map((id) => `<itemref idref="${id}"${id === 'notes' ? ' linear="no"' : ''}/>`).join('')}</spine><guide><reference type="copyright-page" href="../text/rights.xhtml#top"/></guide></package>`,
  'text/two.xhtml': page('<h2>The bank</h2><div>Mara &amp; Odo&nbsp;landed.<br/>It rained.</div><hr/>'),
  'text/one a.xhtml': page(
    '<h1><a href="list.xhtml">The<br/>river</a></h1><p><a id="p1"/>Odo <i>ro</i>wed\n to the <span epub:type="pagebreak">2</span>caf&eacute;.<a epub:type="noteref" href="#n">1</a></p><aside epub:type="footnote">A note.</aside>',
  ),
  'text/rights.xhtml': page('<p>Any likeness to the living is by chance.</p>'),
  'text/nav.xhtml': page('<p>Go anywhere.</p>'),
  'text/list.xhtml': page('<p><a href="two.xhtml">In which Odo lands.</a> 12</p>'),
  'text/notes.xhtml': page('<p>A ferry is a boat.</p>'),
  'text/end.xhtml': page('<p>It was set in Caslon.</p>', 'backmatter colophon'),
};

export const LORE = {
  worldInfo: {
    entries: {
      0: { key: ['Odo', ' ferryman', 'Odo'], comment: 'Odo', content: 'Odo rows.\r\n', constant: false },
      1: { key: [], comment: '', content: 'It rains.', constant: true, disable: true },
      2: { key: ['Mara'], content: ' ' },
    },
  },
  lorebook: {
    lorebookVersion: 5,
    entries: [
      { keys: ['Odo', 'ferryman'], displayName: 'Odo', text: 'Odo rows.', enabled: true, category: '' },
      { keys: [], text: 'It rains.', forceActivation: true, enabled: true, category: 'weather' },
    ],
    categories: [{ id: 'weather', enabled: false }],
  },
  storyCards: [{ keys: 'Odo, ferryman,', title: 'Odo', value: 'Odo rows.', description: 'Kill him later.' }],
};
