import { expect, it } from 'vitest';
import { worded } from '../../../lib/memory/ledger/line';
import { NO_MARKS } from '../../../lib/memory/marks';
import { parseFact } from '../../../lib/summarize/fact';
import { factsView } from '../../../lib/views/facts';

const line = (text, order, replaces = []) => ({
  ...worded(parseFact(text)),
  id: `${order}`,
  facts: [`${order}`],
  order,
  passages: [order],
  replaces,
});
const view = (lines, wanted = {}) =>
  factsView(
    { input: { marks: NO_MARKS, passages: [] }, plan: { ledger: { lines, replaced: [] } } },
    { filter: 'all', query: '', subjects: 10, unfolded: {}, ...wanted },
  );
const texts = ({ subjects }) => subjects.flatMap(({ facts }) => facts.map(({ text }) => text));

it('files a promise under its subject and as a promise, and tells all that a fact replaced', () => {
  const lines = [
    line('Ilse (person): keeps the lock', 0),
    line('Ilse (promise): will ring the bell', 1),
    line('The Compass (thing): is brass', 2),
    line('compass: is with Bram', 5, [line('Compass: is with Voss', 4, [line('Compass: is with Mara', 3)])]),
  ];
  expect(view(lines).counts).toMatchObject({ all: 4, person: 2, thing: 2, promise: 1, secret: 0, yours: 0 });
  expect(texts(view(lines, { filter: 'promise' }))).toEqual(['Ilse: will ring the bell']);
  const [compass] = view(lines, { query: 'BRAM (comp' }).subjects;
  expect(compass).toMatchObject({ kind: 'thing', total: 1 });
  expect(compass.facts[0].replaced.map(({ passages }) => passages)).toEqual([[4], [3]]);
});

it('sends only what is on show', () => {
  const lines = Array.from({ length: 2000 }, (_, n) =>
    line(`${n % 2 ? 'Constructor' : `Guest ${n % 300}`}: took seat ${n}`, n),
  );
  const first = view(lines);
  expect([first.counts.all, first.total, texts(first).length]).toEqual([2000, 151, 40]);
  expect(texts(first)[0]).toBe('Constructor: took seat 1999');
  expect(view(lines, { unfolded: { constructor: 36 } }).subjects[0].facts).toHaveLength(36);
});
