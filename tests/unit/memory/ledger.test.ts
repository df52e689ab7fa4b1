import { describe, expect, it } from 'vitest';
import { METHODS } from '../../../lib/memory/settings';
import { tokensOf } from '../../../lib/memory/tree';
import { keyPassage } from '../../../lib/story/passage';
import { keepsFacts } from '../../support/fact-model';
import { event, LedgerStory } from '../../support/ledger-story';
import { BREAK, chat, message, PlannedStory } from '../../support/planned-story';

const EVENTS = {
  4: 'The sextant passed to Anselm',
  6: 'Corvin was alive',
  8: 'Hesper moved to Underby',
  34: 'The sextant passed to Brida',
  38: 'Hesper moved to Drossel',
  64: 'Corvin was dead',
  66: 'The sextant passed to Cuthbert',
  68: 'Hesper moved to Gullhaven',
};
const tale = (length = 110) => chat(length, 6).map((each, id) => (EVENTS[id] ? event(id, EVENTS[id]) : each));
const about = (story, subject) => story.facts.filter((text) => text.startsWith(subject));
const lineOn = (story, subject) => story.plan.ledger.lines.find(({ text }) => text.startsWith(subject));
const stable = (story) => story.compose('').memory.stable;

async function told(overrides = {}, passages = tale(), capacity = undefined) {
  const story = new LedgerStory(passages, overrides, capacity);
  await story.work();
  return story;
}

/** With too many facts for its budget, so that a digest is sent. */
async function digested(length = 110) {
  const story = new LedgerStory(tale(length), { budget: 600 });
  story.reply = keepsFacts(8);
  await story.work();
  return story;
}

describe('the ledger', () => {
  it('does not part a first name from its surname', () => {
    const story = new PlannedStory(chat(60, 6), { facts: true });
    const facts = ['Odo Bell keeps the boiler', 'Odo has a cough'].map((statement) => ({
      subject: 'Odo',
      statement,
      passages: [0],
    }));
    story.answer = ({ task, from }) =>
      task.kind === 'fold'
        ? { lines: [], changes: [] }
        : { lines: [{ text: 'Hm.', passage: 0 }], facts: from ? [] : facts };
    story.settle();
    expect(story.memory).toContain('Odo: Odo Bell keeps the boiler; has a cough');
  });

  it('names a subject once, though the model opens each fact with it', async () => {
    const story = new LedgerStory(tale());
    story.reply = (prompt) => keepsFacts()(prompt).replace(/^(\w+)( \(person\): )/gm, '$1$2$1 ');
    await story.work();
    expect(about(story, 'Corvin')).toContain('Corvin: Corvin is dead at p64x');
    expect(stable(story)).toContain('is dead at p64x');
    expect(stable(story)).not.toMatch(/\b(\w+): \1 /);
  });

  it.each(METHODS)('says how things stand under %s, and keeps what was replaced', async (method) => {
    const passages = tale().flatMap((each, id) => (id % 15 === 14 ? [each, BREAK] : each));
    const story = await told({ method, chapterBuffer: 0, verbatimTurns: 0 }, passages);
    expect(about(story, 'sextant')).toEqual(['sextant: is with Cuthbert at p66x']);
    expect(about(story, 'Hesper')).toEqual(['Hesper: now lives in Gullhaven at p68x']);
    const { kind, passages: sources, replaces } = lineOn(story, 'Corvin');
    expect([kind, replaces.map(({ text }) => text)]).toEqual(['person', ['Corvin: is alive at p6x']]);
    expect(passages[sources[0]].text).toContain('Corvin was dead');
    expect(story.plan.ledger.lines.every(({ folded }) => folded)).toBe(true);
  });

  it('is sent whole when it fits, with its sources in the receipt', async () => {
    const story = await told();
    expect(story.calls.map(({ task }) => task.kind)).not.toContain('digest');
    for (const { statement } of story.plan.ledger.lines) expect(stable(story)).toContain(statement);
    expect(stable(story)).not.toMatch(/Anselm|Brida|alive|Underby/);
    const item = story.compose().receipt.find(({ text }) => text.startsWith('sextant'));
    expect(item.section).toBe('facts');
    expect(item.sources[0]).toBeLessThanOrEqual(66);
    expect(item.sources[1]).toBeGreaterThan(66);
  });

  it('has someone alive in the very next turn once their death is edited away, and an undo costs nothing', async () => {
    const story = await digested();
    const before = stable(story);
    expect(story.calls.at(-1).task.kind).toBe('digest');
    expect(before).toContain('Corvin: is dead');

    story.show(tale().with(64, message(640, 6, 64)));
    expect(about(story, 'Corvin')).toEqual(['Corvin: is alive at p6x']);
    expect(story.memory).not.toContain('dead');
    expect(stable(story)).toContain('[How things stand now]');
    await story.work();
    expect(stable(story)).toContain('Corvin: is alive');

    expect(await story.show(tale()).work()).toEqual([]);
    expect(stable(story)).toBe(before);
  });

  it('does not give a thing back to its first owner when only the second is edited away', async () => {
    const story = new LedgerStory(tale());
    // Each line is dropped by the next, not by the last.
    story.reply = (prompt) => keepsFacts()(prompt).replace(/DROP (\d+) (\d+) BY (\d+)/, 'DROP $1 BY $2\nDROP $2 BY $3');
    await story.work();
    story.show(tale().with(34, message(340, 6, 34)));
    expect(about(story, 'sextant')).toEqual(['sextant: is with Cuthbert at p66x']);
  });

  it('gives a thing back to its last owner but one, at once and after the next fold', async () => {
    const story = await told();
    story.show(tale().with(66, message(660, 6, 66)));
    expect(about(story, 'sextant')).toEqual(['sextant: is with Brida at p34x']);
    await story.work();
    expect(story.plan.ledger.lines.filter(({ subject }) => subject === 'sextant')).toMatchObject([
      { text: 'sextant: is with Brida at p34x', folded: true },
    ]);
  });

  it('folds again what is left of a joined line', async () => {
    const story = await told();
    await story.show(tale().with(68, message(680, 6, 68))).work();
    expect(about(story, 'Hesper')).toEqual(['Hesper: now lives in Drossel at p38x']);
  });

  it('compares a fact that comes back with what was written while it was gone', async () => {
    const story = await told();
    const later = [...chat(150, 6).slice(110), event(150, 'The sextant passed to Dagny'), ...chat(200, 6).slice(151)];
    await story.show(tale().with(66, message(660, 6, 66))).work();
    await story.show([...story.visible, ...later]).work();
    await story.show([...tale(), ...later]).work();
    expect(about(story, 'sextant')).toEqual(['sextant: is with Dagny at p150x']);
  });

  it('lets a thing come back to its first owner in the same words, and that first time be edited away', async () => {
    const story = new LedgerStory(tale().with(66, event(66, 'The sextant passed to Anselm')));
    story.reply = (prompt) => keepsFacts()(prompt).replace(/(is with \w+) at p\d+x/g, '$1');
    await story.work();
    expect(about(story, 'sextant')).toEqual(['sextant: is with Anselm']);
    story.show(story.visible.with(4, message(400, 6, 4)));
    expect(about(story, 'sextant').at(-1)).toBe('sextant: is with Anselm');
    await story.work();
    expect(about(story, 'sextant')).toEqual(['sextant: is with Anselm']);
  });

  it('sends newer facts after the digest, which loses the phrases that they put out of date', async () => {
    const story = await digested(300);
    const later = [...chat(330, 6).slice(300), event(330, 'The sextant passed to Dagny'), ...chat(350, 6).slice(331)];
    const kinds = await story.show([...story.visible, ...later]).work();
    expect([kinds.includes('fold'), kinds.includes('digest')]).toEqual([true, false]);
    const [, standing, after] = stable(story).split(/\[How things stand now\]|\[Later facts.*\]/);
    expect(standing).toContain('Corvin: is dead');
    expect(standing).not.toContain('Cuthbert');
    expect(after).toContain('sextant: is with Dagny');
  });

  it('asks the same questions whichever job finishes first', async () => {
    const asked = async (pick) => {
      const story = new LedgerStory(tale(400), { budget: 600 });
      story.reply = keepsFacts(10);
      await story.work(5000, pick);
      const rounds = story.calls.filter(({ rule }) => rule === 'fold').map(({ layer }) => layer);
      expect(rounds.length).toBeGreaterThan(new Set(rounds).size);
      expect(about(story, 'sextant')).toHaveLength(1);
      return [story.engine.prompts.toSorted(), stable(story)];
    };
    expect(await asked((jobs) => jobs.at(-1))).toEqual(await asked((jobs) => jobs[0]));
  });

  it('loses nothing to a model that cannot fold or digest, does not keep asking it, and lets the next model try', async () => {
    const story = new LedgerStory(tale(), { budget: 600 });
    story.reply = (prompt) => (prompt.startsWith('<facts>') ? 'Once upon a time.' : keepsFacts(8)(prompt));
    expect((await story.work(100)).slice(-2)).toEqual(['fold', 'digest']);
    expect(about(story, 'sextant')).toHaveLength(3);
    expect(stable(story)).toContain('[Later facts');

    Object.assign(story, { style: 'better', reply: keepsFacts(8) });
    expect(await story.work()).toEqual(['fold', 'digest']);
    expect(about(story, 'sextant')).toHaveLength(1);
  });
});

it('redoes little after an early edit of 1,000 messages', async () => {
  const passages = tale(1000);
  const story = new LedgerStory(passages, { budget: 1200 });
  story.reply = keepsFacts(6);
  await story.work();
  const reworded = passages.with(4, keyPassage({ ...passages[4], text: `Well. ${passages[4].text}` }));
  const sameFacts = await story.show(reworded).work();
  expect(sameFacts.filter((kind) => kind !== 'merge')).toEqual(['span']);
  expect(sameFacts.length).toBeLessThanOrEqual(8);
  const otherFacts = await story.show(passages.with(66, event(66, 'The sextant passed to Dagny'))).work();
  expect(otherFacts.filter((kind) => kind !== 'merge')).toEqual(['span', 'fold', 'digest']);
  expect(otherFacts.length).toBeLessThanOrEqual(25);
  expect(await story.show(passages).work()).toEqual([]);
});

describe('a story that was summarised without facts', () => {
  it('keeps its timeline, and gains facts by jobs that ask first and rewrite nothing', async () => {
    const story = await told({ facts: false });
    story.act({ type: 'edit', node: story.plan.timeline.at(-1), text: 'They rested.' });
    const before = stable(story);
    story.set({ facts: true });
    expect(stable(story)).toBe(before);
    expect(story.plan.jobs.map(({ task, asksFirst }) => [task.kind, asksFirst])).toEqual(
      story.plan.timeline.map(() => ['facts', true]),
    );
    expect(await story.work()).not.toContain('span');
    expect(about(story, 'sextant')).toEqual(['sextant: is with Cuthbert at p66x']);
    expect(stable(story)).toContain('They rested.');
  });
});

describe('the writer', () => {
  it('strikes a fact: the digest that held it is not sent, and what it replaced is back', async () => {
    const story = await digested();
    story.act({ type: 'strike-fact', fact: lineOn(story, 'Corvin') });
    expect(about(story, 'Corvin')).toEqual(['Corvin: is alive at p6x']);
    expect(stable(story)).not.toContain('is dead');
    expect(await story.work()).toContain('digest');
    expect(stable(story)).toContain('Corvin: is alive');
  });

  it('adds, corrects and pins facts, which no fold drops or rewrites', async () => {
    const story = await digested();
    story.act({ type: 'add-fact', text: 'Nobody may mention the war.' });
    story.act({ type: 'correct-fact', fact: lineOn(story, 'Hesper'), text: 'Hesper: lives in Karsk' });
    story.act({ type: 'pin-fact', fact: lineOn(story, 'sextant'), pinned: true });
    expect(stable(story)).not.toMatch(/lives in (Gullhaven|Drossel|Underby)/);
    const later = [
      event(110, 'The sextant passed to Dagny'),
      event(111, 'Hesper moved to Brill'),
      ...chat(200, 6).slice(112),
    ];
    await story.show([...tale(), ...later]).work();
    for (const text of ['Nobody may mention the war.', 'Hesper: lives in Karsk', 'sextant: is with Cuthbert']) {
      expect(stable(story)).toContain(text);
    }
    expect(about(story, 'Hesper')).toEqual(['Hesper: lives in Karsk', 'Hesper: lives in Brill at p111x']);

    // A pin is no licence for text that is gone.
    expect(story.show(story.visible.with(66, message(660, 6, 66))).memory).not.toContain('Cuthbert');
  });

  it('adds a fact that is sent even where the timeline would have had the whole budget', () => {
    const story = new LedgerStory(tale(), { facts: false, recall: false, budget: 400 });
    story.act({ type: 'add-fact', text: 'Nobody may mention the war, or the year in which it ended.' });
    expect(stable(story)).toContain('Nobody may mention the war');
  });

  it('edits a summary: a fact in like words goes at once, and a fold is shown the rest', async () => {
    const story = await told();
    const node = story.plan.timeline.find(({ from, to }) => from <= 64 && to > 64);
    story.act({ type: 'edit', node, text: 'Corvin was not dead at p64x, only asleep. The sextant sank.' });
    expect(story.plan.ledger.overruled.map(({ text }) => text)).toContain('Corvin: is dead at p64x');
    expect(stable(story)).not.toContain('is dead');

    story.reply = (prompt) => {
      const number = (words) => new RegExp(`(\\d+)\\. ${words}`).exec(prompt)[1];
      return `DROP ${number('sextant: is with Cuthbert')} BY ${number('Story: The sextant sank')}`;
    };
    expect(await story.work()).toEqual(['fold']);
    expect(stable(story)).not.toContain('Cuthbert');
  });

  it('takes a sentence out of a summary, and the fact that says the same goes with it', async () => {
    const story = new LedgerStory(tale());
    story.reply = (prompt) =>
      (prompt.includes('Corvin was dead') ? 'Corvin was dead at p64x. ' : '') + keepsFacts()(prompt);
    await story.work();
    const node = story.plan.timeline.find(({ text }) => text.includes('Corvin was dead'));
    story.act({ type: 'edit', node, text: node.text.replace('Corvin was dead at p64x. ', '') });
    expect(stable(story)).not.toContain('dead');
  });
});

describe("Auto's budget", () => {
  const budgetIn = (promptTokens, overrides = {}) =>
    new LedgerStory(tale(), overrides, { promptTokens, storyTokens: promptTokens - 500 }).plan.budget;

  it('follows the prompt unless the writer set it', () => {
    expect([4000, 8000, 32_000, 200_000].map((tokens) => budgetIn(tokens))).toEqual([1200, 2000, 6400, 8000]);
    expect([budgetIn(32_000, { budget: 2000 }), budgetIn(32_000, { method: 'layers' })]).toEqual([2000, 2000]);
  });

  it('goes mostly to facts, whatever another method wrote without them', async () => {
    const story = new LedgerStory(tale(), { method: 'layers', facts: false, budget: 1200 });
    story.reply = keepsFacts(10);
    await story.work();
    await story.set({ method: 'auto', facts: true }).work();
    expect(tokensOf(story.plan.timeline)).toBeLessThanOrEqual(240);
  });

  it('goes mostly to recall with no model', () => {
    const story = Object.assign(new LedgerStory(tale()), { style: '' });
    expect(tokensOf(story.plan.timeline)).toBeLessThanOrEqual(400);
  });
});

it.each(['its own lines', 'a digest'])(
  'keeps the writer’s oldest rules when the ledger is cut short, as %s',
  (form) => {
    const story = new PlannedStory(chat(400, 6), { budget: 500, facts: true });
    const rules = ['Never speak for Bram', 'No magic exists', 'Nobody swears', 'The dog never dies'];
    const factsAt = (from) =>
      from === 0
        ? rules.map((statement) => ({ subject: 'Story', statement, kind: 'rule', passages: [0] }))
        : [1, 2, 3, 4].map((n) => ({
            subject: `Debtor ${from + n}`,
            statement: 'owes Odo a boat',
            kind: 'promise',
            passages: [0],
          }));
    story.answer = ({ task, from }) => {
      if (task.kind === 'fold') return { lines: [], changes: [] };
      if (task.kind !== 'digest') return { lines: [{ text: 'Hm.', passage: 0 }], facts: factsAt(from) };
      const phrases = task.lines.map(({ subject, statement, id }) => ({ subject, statement, lines: [id] }));
      return form === 'a digest' ? { lines: [], phrases } : { rejected: 'empty' };
    };
    story.settle();
    expect(stable(story).match(/owes Odo/g).length).toBeLessThan(story.plan.ledger.lines.length / 2);
    for (const rule of rules) expect(stable(story)).toContain(rule);
  },
);

describe('a fact that no fold has seen', () => {
  const OLD = 'Bram has it in his saddle';
  const NEW = 'Varr carries it in her tunic';

  /** The book changes hands in the last span to have left the window, which lists `after` other facts behind it. */
  function played(budget, after) {
    const story = new PlannedStory(chat(400, 6), { budget, facts: true });
    const thing = (subject, statement) => ({ subject, statement, kind: 'thing', passages: [0] });
    let factsAt = (from) => [
      ...(from === 0 ? [thing('Red book', OLD)] : []),
      ...[1, 2].map((n) => thing(`Cask ${from + n}`, 'stands in the cellar')),
    ];
    story.answer = ({ task, from }) => {
      if (task.kind === 'fold') return { lines: [], changes: [] };
      if (task.kind !== 'digest') return { lines: [{ text: 'Hm.', passage: 0 }], facts: factsAt(from) };
      const phrases = task.lines.slice(0, 6).map(({ subject, statement, id }) => ({ subject, statement, lines: [id] }));
      return { lines: [], phrases };
    };
    story.settle();
    expect(stable(story)).toContain(OLD);
    const news = [thing('Red book', NEW), ...after.map((subject) => thing(subject, `${subject} is lost `.repeat(12)))];
    factsAt = () => news.splice(0);
    story.show(chat(460, 6)).settle();
    expect(story.plan.ledger.lines.find(({ statement }) => statement === NEW).folded).toBe(false);
    return story;
  }
  const TRIFLES = ['Herring', 'Theodolite', 'Indenture', 'Mallet', 'Whistle', 'Spoon', 'Lantern', 'Skate'];

  it('is sent before newer trifles if it may have changed an older one', () => {
    const sent = stable(played(500, TRIFLES));
    expect(sent).not.toContain(TRIFLES[0]);
    expect(sent.indexOf(NEW)).toBeGreaterThan(sent.indexOf(OLD));
  });

  it('follows what it may have changed, in any room and in recall too', () => {
    const story = played(500, TRIFLES);
    let withOld = 0;
    for (let budget = 100; budget <= 700; budget += 20) {
      const { text } = story.set({ budget }).compose('What is in the saddle of Bram?').memory;
      if (!text.includes(OLD)) continue;
      withOld++;
      expect(text.lastIndexOf(NEW)).toBeGreaterThan(text.lastIndexOf(OLD));
    }
    expect(withOld).toBeGreaterThan(5);
  });
});
