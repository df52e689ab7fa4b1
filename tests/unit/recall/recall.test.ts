import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lineTokens } from '../../../lib/memory/wording';
import { RecallIndex, type RecallQuery } from '../../../lib/recall';
import { keyPassage, type Passage } from '../../../lib/story/passage';
import { joinLines } from '../../../lib/summarize/task';
import { anyPassages, anyText, isFrom } from '../../support/any-text';
import { ROLE_PLAY } from '../../support/role-play';
import { newStory } from '../../support/test-story';

const ASK = { before: Infinity, tokens: 60, known: '', summaries: [], aliases: [] };

function recall(passages: readonly Passage[], query: string, more: Partial<RecallQuery> = {}): string {
  const index = new RecallIndex();
  index.update(passages.map(keyPassage));
  return joinLines(index.search({ ...ASK, query, ...more }));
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
    const story = amid('Ysolde rowed out at dusk. It was cold. She dropped the jade whistle overboard.');
    expect(recall(story, 'Who had the jade whistle?', { tokens: 20 })).toBe(
      'Ysolde rowed out at dusk. She dropped the jade whistle overboard.',
    );
  });

  it('shows whose speech it is when one writer voices two', () => {
    expect(recall(ROLE_PLAY, 'How many crowns was it sold for?', { tokens: 32 })).toMatch(
      /\*Varn freezes.*hundred crowns/,
    );
  });

  it('knows a character by an alias, and an event by another word', () => {
    const story = amid('Ysolde perished of marsh fever.');
    expect(recall(story, 'What about the Heron?', { aliases: [['Ysolde', 'the Heron']] })).toContain('marsh fever');
    expect(recall(story, 'Who died?')).toContain('marsh fever');
  });

  it("searches a model's summary, and returns the story's own words", () => {
    const story = amid('Ysolde ran the reeve through with his own pike.');
    const summaries = [{ text: 'Ysolde assassinates the magistrate.', passage: 100 }];
    expect(recall(story, 'Who assassinated the magistrate?')).toBe('');
    expect(recall(story, 'Who assassinated the magistrate?', { summaries })).toContain('ran the reeve through');
  });

  it('uses a heading to choose the chapter, and never returns it', () => {
    const month = (name: string, catching: string) =>
      [`## ${name}`, `Ysolde trapped a ${catching}.`].map((text) => ({ text }));
    const story = [
      ...month('October', 'stoat'),
      ...DAYS,
      ...month('November', 'heron'),
      ...DAYS,
      ...month('December', 'hare'),
    ];
    expect(recall(story, 'What did Ysolde trap in November?', { tokens: 8 })).toBe('Ysolde trapped a heron.');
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
        const lines = index.search({ ...ASK, query, before, tokens });
        expect(lines.reduce((sum, { text }) => sum + lineTokens(text), 0)).toBeLessThanOrEqual(tokens);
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
