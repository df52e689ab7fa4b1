import { describe, expect, it } from 'vitest';
import { countTokens } from '../../../lib/story/tokens';
import { factText, parseFact } from '../../../lib/summarize/fact';
import { HARBOUR, SUMMARY, summarised } from '../../support/scripted-engine';

const span = { kind: 'span', passages: HARBOUR.map((text) => ({ text })), tokens: 80, facts: true };
const factsFrom = async (...lines) => (await summarised(span, [[SUMMARY, 'FACTS', ...lines].join('\n')])).facts;

describe("a span's facts", () => {
  it('come in the same call as its summary, each with its kind and passages', async () => {
    const { text, facts, prompts } = await summarised(span, [
      `${SUMMARY}\n\nFACTS\nOdo (person): drowned in the storm.`,
    ]);
    expect([text, prompts.length]).toEqual([SUMMARY, 1]);
    expect(facts).toEqual([{ subject: 'Odo', statement: 'drowned in the storm', kind: 'person', passages: [3] }]);
  });

  it.each([
    '**FACTS**\n- **Odo (person):** is dead',
    '## Facts:\n1. Odo [person]: is dead.',
    'Facts: Odo: is dead (person)',
    'Odo (person): is dead',
  ])('are found in %j', async (facts) => {
    const outcome = await summarised(span, [`${SUMMARY}\n${facts}`]);
    expect([outcome.text, outcome.facts]).toMatchObject([SUMMARY, [{ subject: 'Odo', statement: 'is dead' }]]);
  });

  it('may be missing, or cut off, and the summary stands', async () => {
    expect(await summarised(span, [SUMMARY])).toMatchObject({ text: SUMMARY, facts: [] });
    const cut = { text: `${SUMMARY}\nFACTS\nOdo: is dead\nMara: has the stolen`, cutOff: true };
    expect((await summarised(span, [cut])).facts.map(factText)).toEqual(['Odo: is dead']);
  });

  it.each([
    'Mara (person): has eleven silver coins left',
    'Stolen Map (thing): shows Mars; Mara carries it',
    'The ferry (thing): lost its mast in a storm',
    'Mara (secret): is hiding from the Wardens; only Odo knew',
    'Gullhaven (place): where Mara now is, alone',
    "Odo's dogs (thing): two, fate unknown",
  ])('keep a true line in the model’s own words: %s', async (line) => {
    expect((await factsFrom(line)).map(factText)).toEqual([factText(parseFact(line))]);
  });

  it.each([
    'Marcus (person): paid the ferryman twelve coins',
    'Mara (person): is the sister of Marcus',
    'Mara (person): paid Odo 40 coins',
    'Story: dragons rule distant frozen kingdoms',
    'Subject (kind): fact',
    'I cannot list facts about this content.',
  ])('lose only a bad line: %s', async (line) => {
    expect((await factsFrom(line, 'Odo: is dead')).map(factText)).toEqual(['Odo: is dead']);
  });

  it('keep a true line under a heading that the text lacks, without the heading', async () => {
    const facts = await factsFrom('Bargain (promise): Odo agreed to hide Mara for twelve coins');
    expect(facts).toMatchObject([{ subject: 'Story', kind: 'promise' }]);
  });

  it('outlive the editing pass, and come from each part of a span that overflows the context', async () => {
    const reply = `${SUMMARY}\nFACTS\nOdo: is dead`;
    expect((await summarised(span, [reply, SUMMARY], { settings: { editingPass: true } })).facts).toHaveLength(1);
    const long = { ...span, passages: Array(25).fill(span.passages).flat() };
    const each = (prompt) => (prompt.includes('says FACTS') ? reply : SUMMARY);
    const { facts } = await summarised(long, [each], { traits: { contextTokens: 2048 } });
    expect(facts.at(-1).passages[0]).toBeGreaterThan(50);
  });
});

const linesOf = (texts) => texts.map((text, n) => ({ ...parseFact(text), id: `f${n + 1}`, facts: [`f${n + 1}`] }));
const LINES = linesOf([
  'Mara: has the brass compass',
  'Mara (promise): will repay Odo twelve coins by spring',
  'Gullhaven: a fishing port',
  'Ilse: was given the brass compass by Mara',
  'Mara: repaid Odo in full',
]);

describe('a fold', () => {
  const folded = (...replies) => summarised({ kind: 'fold', lines: LINES, fresh: [3, 4] }, replies);

  it('reads drops and joins, however they are wrapped', async () => {
    const { changes, prompts } = await folded(
      'Changes:\n- **DROP 1 by +4** (given away)\n`JOIN 2, 5: Mara: no longer owes Odo; repaid in full.`',
    );
    expect(prompts[0]).toContain('\n2. Mara (promise): will repay');
    expect(prompts[0]).toContain('\n+4. Ilse');
    expect(changes).toEqual([
      { facts: ['f1'], by: ['f4'] },
      { facts: ['f2', 'f5'], by: [], line: { subject: 'Mara', statement: 'no longer owes Odo; repaid in full' } },
    ]);
  });

  it('makes a joined line rest on any other line that it took words from', async () => {
    expect((await folded('JOIN 2 5: Mara: repaid Odo in full at Gullhaven')).changes[0].by).toEqual(['f3']);
  });

  it.each([
    ['names no replacement', 'DROP 2'],
    ['replaces a line by itself, or by none', 'DROP 2 BY 2\nDROP 2 BY 9'],
    ['replaces a line by one about something else', 'DROP 3 BY 5'],
    ['replaces a line by an earlier one', 'DROP 5 BY 1'],
    ['rewrites one line', 'JOIN 3: Gullhaven: a port'],
    ['invents a name or a number', 'JOIN 1 4: Marcus: has the brass compass\nJOIN 2 5: Mara: repaid Odo 90 coins'],
    ['keeps only the old state', 'JOIN 1 5: Mara: has the brass compass'],
  ])('ignores a change that %s', async (_, bad) => {
    expect((await folded(`${bad}\nDROP 1 BY 4`)).changes).toEqual([{ facts: ['f1'], by: ['f4'] }]);
  });

  it('tells no changes from no answer', async () => {
    expect(await folded('NONE')).toMatchObject({ changes: [] });
    expect((await folded('Mara sailed on.', 'DROP 1 BY 4')).changes).toHaveLength(1);
    expect(await folded('Mara sailed on.')).toMatchObject({ rejected: 'empty' });
  });
});

describe('a digest', () => {
  const digested = (...replies) => summarised({ kind: 'digest', lines: LINES, tokens: 40, isWhole: true }, replies);

  it('is cut into phrases that know their lines, and loses only those that are invented', async () => {
    const { phrases } = await digested(
      '**Ilse:** has the brass compass; sister of Marcus.\nGullhaven (fishing port): port',
    );
    expect(phrases.slice(0, 2)).toEqual([
      { subject: 'Ilse', statement: 'has the brass compass', lines: ['f4'] },
      { subject: 'Gullhaven', statement: 'fishing port', lines: ['f3'] },
    ]);
  });

  it.each(['I cannot help with that request.', 'Mara: repaid'])('is rejected if it is only %j', async (reply) => {
    expect(await digested(reply)).toHaveProperty('rejected');
  });
});

it.each([4096, 8000])(
  'folds and digests 2,000 lines within a context of %i, showing the nearest',
  async (contextTokens) => {
    const filler = Array.from(
      { length: 2000 },
      (_, n) => `Sailor${n % 300}: keeps crate ${n} in the loft above the quay`,
    );
    const lines = linesOf(['Mara: has the brass compass', ...filler, 'Ilse: was given the brass compass']);
    const fresh = Array.from({ length: 150 }, (_, n) => lines.length - 1 - n);
    const traits = { contextTokens };
    const fold = await summarised({ kind: 'fold', lines, fresh }, ['NONE'], { traits });
    expect(fold.prompts[0]).toContain('Mara: has the brass compass');
    const copy = (prompt) => prompt.split('\n').slice(1, -2).join('\n');
    const digest = await summarised({ kind: 'digest', lines: lines.slice(0, 500), tokens: 4000 }, [copy], { traits });
    expect(digest.phrases).toHaveLength(500);
    for (const { messages, maxTokens } of [...fold.requests, ...digest.requests]) {
      expect(1.2 * countTokens(messages[0].content) + maxTokens).toBeLessThan(contextTokens);
    }
  },
);
