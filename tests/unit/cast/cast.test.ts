import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findCast } from '../../../lib/cast';
import { anyPassages } from '../../support/any-text';
import { ROLE_PLAY } from '../../support/role-play';
import { newStory } from '../../support/test-story';

const prose = (...texts: string[]) => texts.map((text) => ({ text }));
const namesIn = (passages: Parameters<typeof findCast>[0], edits: Parameters<typeof findCast>[1] = []) =>
  findCast(passages, edits).map(({ name, aliases }) => [name, ...aliases].join(' = '));

const STORY = prose(
  'On Monday a carter named Mara Voss arrived in Aldwick. Suddenly it rained.',
  '"Wait," said Mara. Then Mara hurried to Aldwick Castle, where Captain Orsolo waited.',
  '"Mother is ill," said Orsolo. Nobody answered. Suddenly Captain Orsolo arrested the miller in Aldwick.',
  'At dawn Mara escaped across the salt marsh. "Where is Mara?"',
);

describe('the cast list', () => {
  it('finds people with their aliases, and no places, days or first words', () => {
    expect(namesIn(STORY)).toEqual(['Mara = Mara Voss', 'Captain Orsolo = Orsolo']);
  });

  it('has the speakers of a chat and those whom they tell of', () => {
    expect(namesIn(ROLE_PLAY).sort()).toEqual(['Kael', 'Seraphina', 'Varn']);
  });

  it('finds names that are also common words', () => {
    const text = '"Will you come?" asked Rose. "I may," said Will.';
    expect(namesIn(prose(text, text)).sort()).toEqual(['Rose', 'Will']);
  });

  it('keeps a family apart', () => {
    const text =
      '"Yes," said Jonathan Harker. "No," said Mrs. Harker. "Why?" asked Quincey Harker. Then Harker laughed.';
    expect(namesIn(prose(text, text)).sort()).toEqual(['Harker', 'Jonathan Harker', 'Mrs. Harker', 'Quincey Harker']);
  });

  it.each([
    ['--Partons, dit Passepartout.', 'Passepartout'],
    ['— Полно, — сказал Пугачев.', 'Пугачев'],
    ['昨日、古賀さんが来た。', '古賀'],
  ])('finds the name in %s', (text, name) => {
    expect(namesIn(prose(text, text))).toEqual([name]);
  });

  it('gives the last thing told of each, and forgets it with its passage', () => {
    expect(findCast(STORY, [])[0].lastKnown).toEqual({
      text: 'At dawn Mara escaped across the salt marsh.',
      passage: 3,
    });
    expect(findCast(STORY.slice(0, 3), []).find(({ name }) => name === 'Mara').lastKnown.passage).toBe(1);
  });

  it("takes the writer's corrections", () => {
    const edits = [
      { found: 'Mara', name: 'Mara the Carter', note: 'Left-handed.' },
      { found: 'Captain Orsolo', removed: true },
      { found: 'the miller' },
    ];
    expect(findCast(STORY, edits)).toMatchObject([
      { found: 'Mara', name: 'Mara the Carter', aliases: ['Mara', 'Mara Voss'], note: 'Left-handed.', edited: true },
      { found: 'the miller', name: 'the miller', mentions: 0, edited: true },
    ]);
  });

  it('keeps a correction when another of the names becomes the commonest', () => {
    const later = [...STORY, ...prose(...Array(9).fill('"Go," said Mara Voss.'))];
    expect(findCast(later, [{ found: 'Mara', note: 'Left-handed.' }]).filter(({ edited }) => edited)).toMatchObject([
      { found: 'Mara', aliases: ['Mara Voss'], note: 'Left-handed.' },
    ]);
  });

  it('makes one of two when the writer gives one name as an alias of the other', () => {
    expect(namesIn(STORY, [{ found: 'Mara', aliases: ['Captain Orsolo'] }])).toEqual(['Mara = Captain Orsolo']);
  });

  it('is after any edit what it would be for a story never seen', () => {
    const passages = prose(...newStory(600).passages);
    fc.assert(
      fc.property(fc.nat(600), fc.nat(3), anyPassages, (at, removed, added) => {
        passages.splice(at, removed, ...added);
        expect(findCast(passages, [])).toEqual(findCast(structuredClone(passages), []));
      }),
      { seed: 8, numRuns: 20 },
    );
  });
});

describe('with a ledger', () => {
  const passages = prose(
    '"Yes," said Two. "No," said Two. Alice laughed, and the Queen frowned at the Garden.',
    'Then Alice Liddell asked why, and "Off with her head!" said the Queen.',
    '"Tea," said Hatter. "More," said Hatter, and Alice nodded.',
  );
  const line = (subject, kind, statement) => ({
    ...{ subject, statement, kind, text: `${subject}: ${statement}` },
    ...{ passages: [1], spans: [{ from: 0, to: 2 }] },
  });
  const ledger = [
    line('The Queen', 'person', 'hates white roses'),
    line('Alice Liddell', undefined, 'is sentenced'),
    line('Garden', 'place', 'has red roses'),
    line('the Queen', 'promise', 'will behead Alice'),
  ];

  it('is its people, and those who came after what it has read', () => {
    expect(namesIn(passages).sort()).toEqual(['Alice = Alice Liddell', 'Hatter', 'Two']);
    const cast = findCast(passages, [{ found: 'Queen', note: 'Of Hearts.' }], ledger);
    expect(cast.map(({ name }) => name).sort()).toEqual(['Alice', 'Hatter', 'Queen']);
    expect(cast.find(({ name }) => name === 'Queen')).toMatchObject({
      note: 'Of Hearts.',
      lastKnown: { text: 'the Queen: will behead Alice', passage: 1 },
    });
    const toldOf = findCast(passages, [], [line('Brush', 'thing', 'is with Two')]);
    expect(toldOf.map(({ name }) => name).sort()).toEqual(['Hatter', 'Two']);
  });
});
