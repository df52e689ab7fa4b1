import 'fake-indexeddb/auto';
import { describe, expect, it } from 'vitest';
import { NO_MARKS } from '../../../lib/memory/marks';
import { revise } from '../../../lib/sites/page/revise';
import { cleanPassages } from '../../../lib/story/cleaning';
import { keyPassage } from '../../../lib/story/passage';
import { keepsFacts } from '../../support/fact-model';
import { longChat, rewritten } from '../../support/long-chat';
import { withTexts } from '../../support/memories';
import { PlannedStory } from '../../support/planned-story';
import { until, wiredBackground } from '../../support/wired-background';
import { idle, wiredServer } from '../../support/wired-server';

const withPanels = (chat, from, to) =>
  chat.map((passage, at) =>
    at % 2 && at >= from && at < to ? { ...passage, text: `HP: ${at}/99\n\n${passage.text}` } : passage,
  );
const spansOf = (jobs) => jobs.filter(({ task }) => task.kind === 'span');

describe('a story that was summarised before it was cleaned', () => {
  const raw = withPanels(longChat(120), 40, 50).map(keyPassage);

  it('redoes only the spans that read differently, asks first, and keeps an edit in place', () => {
    const story = new PlannedStory(raw, { budget: 4000 });
    story.settle();
    const edited = story.plan.timeline.find(({ from, to }) => from <= 41 && to > 41);
    story.act({ type: 'edit', node: edited, text: 'Odo fell in the lock.' });
    story.followed = { passages: cleanPassages(raw), trimmed: 0 };

    expect(story.plan.timeline.find(({ kind }) => kind === 'edited')).toMatchObject({
      from: edited.from,
      to: edited.to,
      changed: false,
    });
    story.marks = NO_MARKS;
    const jobs = spansOf(story.plan.jobs);
    expect(jobs.length).toBeGreaterThan(0);
    for (const { from, to, asksFirst } of jobs) expect([from < 50 && to > 41, asksFirst]).toEqual([true, true]);
  });

  it('does not ask about new turns or an edit, but does after a new pattern', () => {
    const chat = withPanels(longChat(160), 0, 160).map(keyPassage);
    const story = new PlannedStory(cleanPassages(chat.slice(0, 120)), { budget: 4000 });
    const asked = (passages, rules?) => {
      story.followed = { passages: cleanPassages(passages, rules), trimmed: 0 };
      return [...new Set(spansOf(story.plan.jobs).map(({ asksFirst }) => asksFirst))];
    };
    story.settle();
    expect(
      asked(chat.with(41, keyPassage({ ...chat[41], text: 'HP: 1/99\nOdo drowned in the lock at noon.' }))),
    ).toEqual([undefined]);
    expect(asked(chat.slice(0, 120), { ...NO_MARKS, patterns: [{ text: 'On day ... voyage 1, Odo' }] })).toEqual([
      true,
    ]);
  });
});

describe('on a site', () => {
  const FACT = 'Odo hid the amber key under the well.';
  const chat = rewritten(longChat(80), 3, FACT);
  const QUESTION = 'Where is the amber key?';

  it("the site's cuts leave memory at once, survive a restart, and come back", async () => {
    const wired = await wiredBackground();
    const page = wired.tab();
    await page.show('a', chat);
    expect((await page.send(QUESTION)).memory.text).toContain('amber key');
    const story = await page.id();
    await page.show('a', chat.with(3, { ...chat[3], cuts: [[0, FACT.length, '']] }));
    expect((await page.send(QUESTION)).memory.text).not.toContain('amber key');
    expect(await page.id()).toBe(story);

    const woken = await wired.restart();
    const [passage] = await woken.ask.passages({ story, from: 3, to: 4 });
    expect(passage).toMatchObject({ text: '', leftOut: [{ reason: 'site', text: FACT }] });
    const again = woken.tab();
    await again.show('a', chat);
    expect((await again.send(QUESTION)).memory.text).toContain('amber key');
  });

  it.each([
    ['put out of character', { text: `(OOC: ${FACT})` }],
    ['closed as thinking', { text: `${FACT}</think> Rain.` }],
    ['cut by a script', { cuts: [[0, FACT.length, '']] }],
  ])("the page's own revision drops words that are %s", async (_, change) => {
    const page = (await wiredBackground()).tab();
    await page.show('a', chat);
    const held = { prepared: await page.send(QUESTION), reading: { id: 'a', passages: chat } };
    const textAfter = (now) => withTexts(revise(held, chat.with(3, { ...chat[3], ...now })).memory).text;
    expect(textAfter({ text: `${FACT} Rain.` })).toContain('amber key');
    expect(textAfter(change)).not.toContain('amber key');
  });

  it('a fork reads its passages under the same patterns, and another story does not', async () => {
    const { ask, tab } = await wiredBackground();
    const page = tab();
    await page.show('a', chat);
    await ask.act({ story: await page.id(), action: { type: 'add-pattern', text: 'Odo hid ... well.' } });
    await page.show('b', chat.slice(0, 60), { forkOf: 'a' });
    expect((await page.send(QUESTION)).memory.text).not.toContain('amber key');
    await page.show('c', rewritten(longChat(80, { seed: 2 }), 3, FACT));
    expect((await page.send(QUESTION)).memory.text).toContain('amber key');
  });
});

it('a standing rule, a retcon and a skip that only a header tells reach the ledger, and never the timeline', async () => {
  const chat = longChat(60).map((passage, at) => {
    const header = at % 2 ? `[ ${at < 21 ? '9 May 1871' : '2 June 1874'}, 9:${at + 10} PM | Quay ]\n` : '';
    const aside = { 4: ' (OOC: never kill Quillon.)', 8: '\n[Retcon: the barge was never stolen.]' }[at] ?? '';
    return { ...passage, text: header + passage.text + aside };
  });
  // It knows of these only from the marked lines of its prompt.
  const summarise = (prompt) => {
    if (!prompt.includes('says FACTS')) return keepsFacts()(prompt);
    const rules = [...prompt.matchAll(/^\[Out of character, Wren's player: (.*)\]$/gm)].map(
      ([, rule]) => `Story (rule): ${rule}`,
    );
    const skips = [...prompt.matchAll(/^\[Time: (.*) \(before: .*\]$/gm)].map(
      ([, date]) => `Story (time): it is now ${date}`,
    );
    return [keepsFacts(1)(prompt.replace(/^\[.*\n/gm, '')), ...rules, ...skips].join('\n');
  };
  const { withModel, tab, background } = await wiredBackground();
  await withModel({ summarise });
  const page = tab();
  await page.show('a', chat);
  await page.settled();
  const { plan } = await background.library.get(await page.id());
  const facts = plan.ledger.lines.map(({ text }) => text).join('\n');
  const { memory } = await page.send('Who came to the mill?');
  for (const told of [/never kill Quillon/i, /barge was never stolen/, /2 June 1874/]) {
    expect(facts).toMatch(told);
    expect(memory.text).toMatch(told);
    expect(plan.timeline.map(({ text }) => text).join()).not.toMatch(told);
  }
});

it("a group's third speaker gets recall for the writer's turn, with each line under its own speaker", async () => {
  const said = {
    by: 'model',
    speaker: 'Ilse',
    text: 'Ilse waits. "Listen," Voss hisses. "I sank the zinc astrolabe in the cistern."',
  };
  const chat = longChat(200).with(31, said);
  const replies = longChat(2, { seed: 5, tokens: 400 }).map(({ text }, at) => ({
    text,
    by: 'model',
    speaker: ['Odo', 'Marit'][at],
  }));
  const page = (await wiredBackground()).tab();
  await page.show('a', [...chat, { by: 'writer', speaker: 'Wren', text: 'Where is the zinc astrolabe?' }, ...replies]);
  const { memory } = await page.send();
  expect(memory.text.match(/(\w+): [^:]*zinc astrolabe/)[1]).toBe('Voss');
  expect(memory.recalled).toContain('cistern');
});

it('a paid model redoes the span that a pattern changes only when told to, and undoing the pattern is free', async () => {
  const { ask, mock, tab, background } = await wiredServer('proxy');
  await ask.changeSettings({ set: { facts: false } });
  const page = tab();
  const chat = longChat(60);
  await page.show('a', rewritten(chat, 3, `${chat[3].text} {Psst: Voss is her father.}`));
  await page.settled();
  const story = await page.id();
  const reads = () => mock.model.summaryCalls.filter(({ prompt }) => prompt.includes('<story>'));
  const before = reads().length;

  await ask.act({ story, action: { type: 'add-pattern', text: '{Psst: ...}' } });
  await until(page.status).toBe('needs-agreement');
  await idle(background);
  expect(reads()).toHaveLength(before);
  await ask.agreeToSpend({ story });
  await page.settled();
  expect(reads()).toHaveLength(before + 1);
  expect(reads().at(-1).prompt).not.toContain('Voss');

  const [{ id }] = (await ask.leftOut({ story, count: 1 })).patterns;
  await ask.act({ story, action: { type: 'remove-mark', id } });
  await page.settled();
  expect(reads()).toHaveLength(before + 1);
});
