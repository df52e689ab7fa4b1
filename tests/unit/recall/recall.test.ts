import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RecallIndex, type RecallQuery } from '../../../lib/recall';
import { sceneTokens } from '../../../lib/recall/scenes';
import { keyPassage, type Passage } from '../../../lib/story/passage';
import { joinLines } from '../../../lib/summarize/task';
import { anyPassages, anyText, isFrom } from '../../support/any-text';
import { ROLE_PLAY } from '../../support/role-play';
import { newStory } from '../../support/test-story';

const ASK = { before: Infinity, length: 400, tokens: 120, known: '', aliases: [], facts: [], replaced: [] };

function recall(passages: readonly Passage[], query: string, more: Partial<RecallQuery> = {}): string {
  const index = new RecallIndex();
  index.update(passages.map(keyPassage));
  return index
    .search({ ...ASK, query, ...more })
    .scenes.map(({ label, lines }) => label + joinLines(lines))
    .join('\n');
}

const DAYS = newStory(300)
  .passages.slice(3, -1)
  .map((text) => ({ text }));

/** Some passages, from number 100 on, in a long story about other things. */
const amid = (...texts: string[]) => DAYS.toSpliced(100, 0, ...texts.map((text) => ({ text })));

describe('recall', () => {
  const FACT = 'Ysolde hid the amber key under a flagstone.';

  it('finds an old fact from other forms of its words', () => {
    expect(recall(amid(FACT), 'where are ysolde’s keys hidden')).toContain(FACT);
  });

  it('finds it when the latest story text only touches on it', () => {
    const turn = `${DAYS[5].text} Nobody had seen the amber key since spring. ${DAYS[9].text} ${DAYS[40].text}`;
    expect(recall(amid(FACT), turn, { tokens: 200 })).toContain(FACT);
  });

  it('finds it in a chat whose speaker is named in the turn', () => {
    const chat = amid(FACT).map(({ text }, at) => ({ text, speaker: at % 2 ? 'Ysolde' : 'Odo' }));
    expect(recall(chat, 'Where had Ysolde hidden the amber key? Did the kraken take it?')).toContain(FACT);
  });

  it('answers a plain question whose words are all slight', () => {
    expect(recall(amid('A heron sat by the door.'), 'Who sat by the door?')).toContain('A heron');
  });

  it('brings the sentence that says who "she" is', () => {
    const story = amid('Ysolde rowed out at dusk. It was cold.', 'She dropped the jade whistle overboard.');
    expect(recall(story, 'Who had the jade whistle?', { tokens: 30 })).toBe(
      '[300 paragraphs ago] Ysolde rowed out at dusk. She dropped the jade whistle overboard.',
    );
  });

  it('shows whose speech it is when one writer voices two', () => {
    expect(recall(ROLE_PLAY, 'How many crowns was it sold for?', { tokens: 45 })).toMatch(
      /\*Varn freezes.*hundred crowns/,
    );
  });

  it('knows a character by an alias', () => {
    const story = amid('Ysolde perished of marsh fever.');
    expect(recall(story, 'What about the Heron?', { aliases: [['Ysolde', 'the Heron']] })).toContain('marsh fever');
  });

  it('sets scenes apart, says how old each is, and prefers the later', () => {
    const story = amid(FACT).toSpliced(250, 0, { text: 'Brannoc put the amber key in his boot.' });
    const ask = (tokens) => recall(story, 'Where is the amber key?', { tokens, length: story.length });
    expect(ask(48)).toBe(`[200 paragraphs ago] ${FACT}\n[50 paragraphs ago] Brannoc put the amber key in his boot.`);
    expect(ask(24)).toBe('[50 paragraphs ago] Brannoc put the amber key in his boot.');
  });

  it('sends nothing rather than a stray remark', () => {
    expect(recall(amid('"All right?" said Ysolde.'), 'What became of Ysolde?')).not.toContain('All right');
  });

  it('sends no short line that has only a name in common with the turn, unless it tells of an event', () => {
    const told = recall(amid('Ysolde made a small noise.', DAYS[0].text, 'Ysolde drowned.'), 'What became of Ysolde?');
    expect(told).toContain('Ysolde drowned.');
    expect(told).not.toContain('small noise');
  });

  it('uses a heading to choose the chapter, and never returns it', () => {
    const month = (name: string, catching: string) =>
      [`## ${name}`, `Ysolde trapped a ${catching}.`].map((text) => ({ text }));
    const story = [
      ...month('October', 'stoat'),
      ...DAYS.slice(0, 200),
      ...month('November', 'heron'),
      ...DAYS.slice(200, 220),
      ...month('December', 'hare'),
    ];
    expect(recall(story, 'What did Ysolde trap in November?', { tokens: 18, length: story.length })).toBe(
      '[20 paragraphs ago] Ysolde trapped a heron.',
    );
  });

  it.each([
    ['Passepartout avait oublié le bec de gaz.', 'Pourquoi oubliait-il les becs ?'],
    ['Я подарил вожатому заячий тулуп.', 'Что стало с заячьим тулупом?'],
    ['清は蝦蟇口に三円入れてくれた。', '蝦蟇口はどこだ。'],
  ])('finds %s', (fact, query) => {
    expect(recall(amid(fact), query)).toContain(fact);
  });

  it('repeats nothing from the window or the timeline', () => {
    expect(recall(amid(FACT), 'amber key', { before: 100 })).toBe('');
    expect(recall(amid(FACT), 'amber key', { known: `Rain fell. ${FACT}` })).not.toContain('amber');
    const speech = amid('"The amber key is lost," said Ysolde.');
    expect(recall(speech, 'amber key', { known: 'Ysolde: "The amber key is lost."' })).not.toContain('amber');
  });

  it.each([
    '',
    '*smiles and nods* Okay, go on.',
    'What do you think?',
    'Good morning, Seraphina.',
    'What is the capital of Australia?',
    'The printer needs a toner cartridge, a driver and a letter tray.',
  ])('stays silent for "%s"', (query) => {
    expect(recall([...ROLE_PLAY, ...DAYS], query, { tokens: 500, aliases: [['Seraphina']] })).toBe('');
  });

  it("is always within its tokens, in order, before the window and in the story's words", () => {
    fc.assert(
      fc.property(anyPassages, anyText, fc.nat(12), fc.nat(200), (passages, query, before, tokens) => {
        const index = new RecallIndex();
        index.update(passages.map(keyPassage));
        const { scenes } = index.search({ ...ASK, query, before, tokens });
        const lines = scenes.flatMap((scene) => scene.lines);
        expect(scenes.reduce((sum, scene) => sum + sceneTokens(scene), 0)).toBeLessThanOrEqual(tokens);
        for (const [at, { text, passage }] of lines.entries()) {
          expect(passage).toBeLessThan(before);
          expect(passage).toBeGreaterThanOrEqual(lines[at - 1]?.passage ?? 0);
          expect(isFrom(text, passages[passage]), text).toBe(true);
        }
      }),
      { seed: 6, numRuns: 400 },
    );
  });

  it('answers after any edits as a new index would', () => {
    const pool = [...ROLE_PLAY, ...[{ text: '## Letters' }, { text: '***' }, ...DAYS.slice(0, 20)].map(keyPassage)];
    const splice = fc.tuple(fc.nat(30), fc.nat(12), fc.array(fc.constantFrom(...pool), { maxLength: 14 }));
    fc.assert(
      fc.property(fc.array(splice, { maxLength: 8 }), (splices) => {
        const passages = [...pool];
        const kept = new RecallIndex();
        for (const [at, removed, added] of splices) {
          passages.splice(at, removed, ...added);
          const fresh = new RecallIndex();
          for (const index of [kept, fresh]) index.update(passages);
          const query = { ...ASK, query: 'Varn took the letter. Odo mended the nets.', tokens: 150 };
          expect(kept.search(query)).toEqual(fresh.search(query));
        }
      }),
      { seed: 7 },
    );
  });
});

describe('recall with a ledger', () => {
  const story = amid(
    'Ysolde hid the amber key under a flagstone.',
    'The amber key was cut for the crypt of Saint Orrin.',
  )
    .toSpliced(150, 0, { text: 'All winter the amber key lay hidden under its flagstone.' })
    .toSpliced(250, 0, { text: 'Brannoc dug up the amber key and put it in his boot.' });
  const facts = [
    { text: 'Mill: burned down at harvest', passages: [20] },
    { text: 'Amber key: now in the boot of Brannoc', passages: [100, 250] },
  ];
  const replaced = [{ text: 'Amber key: hidden under a flagstone', passages: [100] }];
  function search(more = {}) {
    const index = new RecallIndex();
    index.update(story.map(keyPassage));
    return index.search({ ...ASK, query: 'Where is the amber key?', facts, replaced, ...more });
  }

  it('spends its room on the facts that bear on the turn first', () => {
    expect(search({ tokens: 20 })).toEqual({ facts: [facts[1]], scenes: [] });
  });

  it('finds a fact by the words of the one that it replaced, and gives only the new', () => {
    const linked = facts.with(1, { ...facts[1], replaces: replaced });
    const query = 'I lift the flagstone.';
    expect([search({ query }).facts, search({ query, facts: linked }).facts]).toEqual([[], [linked[1]]]);
  });

  it('leaves out text that says what has been replaced, wherever it stands, and no other', () => {
    const told = (more?) => joinLines(search(more).scenes.flatMap(({ lines }) => lines));
    expect(told({ replaced: [] })).toMatch(/a flagstone.*its flagstone/);
    expect(told()).not.toContain('flagstone');
    expect(told()).toMatch(/crypt of Saint Orrin.*his boot/);
  });

  it('does not repeat a rule that the digest has', () => {
    const asked = { query: 'Is there magic here?', facts: [{ text: 'Story: No magic exists', passages: [0] }] };
    expect(search(asked).facts).toEqual(asked.facts);
    expect(search({ ...asked, known: 'Rules: no magic exists' }).facts).toEqual([]);
  });

  it('does not repeat what a digest says in other forms', () => {
    expect(search({ known: 'Mill: burned.\nBrannoc: lame; has amber key in his boot.' }).facts).toEqual([]);
    expect(search({ known: 'Amber key: opens the crypt.\nBrannoc: new boots.' }).facts).toEqual([facts[1]]);
  });
});
