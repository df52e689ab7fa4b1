import { createElement as h, memo } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { newestWithin, REPLY } from '../prompting';

const root = createRoot(document.getElementById('app'));
const state = { paragraphs: [], notes: '', tag: 'article', clicks: 0, ...JSON.parse(sessionStorage.state ?? '{}') };
// As on many sites, ids and class names are generated afresh.
const generated = `css-${Math.random().toString(36).slice(2, 7)}11`;

const Row = memo(({ text }) => h('div', {}, h('p', {}, h('span', {}, text))));
const row = (text, key) => h(Row, { key, text });
let rows: unknown[];

function draw(changes) {
  Object.assign(state, changes);
  if (state.paragraphs.length < 1000) sessionStorage.state = JSON.stringify(state);
  const { paragraphs, notes, tag, limit } = state;
  if (changes.paragraphs || !rows) rows = paragraphs.map(row);
  const onChange = ({ target }) => draw({ notes: target.value.slice(0, limit) });
  const page = h(
    'main',
    { id: generated, onClick: () => state.clicks++ },
    h('nav', {}, h('a', { href: '/elsewhere' }, 'Home')),
    h(tag, { className: generated, style: { height: 400, overflow: 'auto' } }, rows),
    h('textarea', { className: generated, value: notes, onChange, cols: 80, rows: 6 }),
  );
  flushSync(() => root.render(page));
}

draw({});

window.standIn = {
  draw,
  clicks: () => state.clicks,
  paragraphs: () => state.paragraphs,
  overview: () => state.notes,
  write: (paragraphs) => draw({ paragraphs }),
  /** With no text, the paragraph goes. */
  rewrite: (index, text) => draw({ paragraphs: state.paragraphs.toSpliced(index, 1, ...(text ? [text] : [])) }),
  send(text) {
    const told = [...state.paragraphs, text];
    draw({ paragraphs: [...told, REPLY] });
    return [state.notes, ...newestWithin(told, 4000 - state.notes.length / 4)].join('\n');
  },
  redesign: () => draw({ tag: 'section' }),
};
