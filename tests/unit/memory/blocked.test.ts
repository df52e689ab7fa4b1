import { describe, expect, it } from 'vitest';
import { gistOf, likeness } from '../../../lib/memory/blocked/likeness';
import { linesOfClaim } from '../../../lib/memory/blocked/lines';
import { compose } from '../../../lib/memory/compose';
import { countUnsent } from '../../../lib/memory/unsent';
import { keyPassage } from '../../../lib/story/passage';
import { factsView } from '../../../lib/views/facts';
import { exportOf } from '../../../lib/views/timeline';
import { event, LedgerStory } from '../../support/ledger-story';
import { chat, PlannedStory } from '../../support/planned-story';

const linesOf = (story) =>
  compose(story.input, story.plan).sections.flatMap(({ name, items }) =>
    items.flatMap((item) =>
      item.claims.flatMap((claim) =>
        linesOfClaim(name, item, claim).map(({ text }) => ({ text, sources: claim.sources, name })),
      ),
    ),
  );
const block = (story, pattern) =>
  story.act({ type: 'block', lines: [linesOf(story).find(({ text }) => pattern.test(text))] });

describe('likeness', () => {
  it.each([
    ['Odo is dead.', 'Odo died', 'same'],
    ['Odo is dead.', 'Odo was killed in the millrace that night.', 'close'],
    ['Mara gave the compass to Odo.', 'Odo was handed the compass by Mara.', 'same'],
    ['At the ford, Mara swore to bring back the bell before winter.', 'Mara: promised the bell back', 'close'],
    ['Compass: is with Bram', 'The Compass passed to Bram.', 'close'],
    ['Odo is dead.', 'Odo is alive.', undefined],
    ['Odo is dead.', 'Odo isn’t dead.', undefined],
    ['Odo is dead.', 'Odo was dead, and did not rise.', 'close'],
    ['Odo is dead.', 'Ilse is dead.', undefined],
    ['Mara killed Odo.', 'Mara met Odo.', undefined],
    ['Mara gave the brass compass to Odo.', 'Mara gave the brass compass to Ilse.', undefined],
  ])('of "%s" and "%s" is %s', (untrue, line, expected) => {
    expect(likeness(gistOf(untrue), gistOf(line), false)).toBe(expected);
  });

  it('spares the story’s own sentence, which a model got backwards', () => {
    expect(likeness(gistOf('Mara gave the compass to Odo.'), gistOf('Odo gave Mara the compass.'), true)).toBe(
      undefined,
    );
  });
});

describe('a line that is never to be sent', () => {
  const DEATH = 'Voss drowned beneath the weir.';

  function summarised(wording) {
    const passages = chat(60);
    passages[5] = keyPassage({ ...passages[5], text: `The barge was late. ${DEATH} Nobody rang the bell.` });
    const story = new PlannedStory(passages, { window: 300 });
    story.answer = ({ task }) => {
      const passage = task.passages?.findIndex(({ text }) => text.includes(DEATH)) ?? -1;
      return passage < 0
        ? undefined
        : { lines: ['A barge came late.', wording.now, 'Voss had owned the weir.'].map((text) => ({ text, passage })) };
    };
    story.settle();
    return story;
  }

  it('leaves its summary and recall, stays out through a rebuild, and comes back on undo', () => {
    const wording = { now: 'Voss drowned at the weir in the flood.' };
    const story = summarised(wording);
    const sent = () => story.compose('Who drowned beneath the weir? Was it Voss, on the barge?').memory.text;
    const before = sent();
    expect(before).toContain(DEATH);

    block(story, /drowned/);
    expect(sent()).not.toContain('drowned');
    expect(sent()).toContain('A barge came late. Voss had owned the weir.');
    expect(sent()).toContain('Odo: The barge was late. Nobody rang the bell.');

    wording.now = 'The flood took Voss, who was drowned.';
    story.act({ type: 'rebuild', all: true }).settle();
    story.show([keyPassage({ text: 'A new first line.' }), ...story.visible]).settle();
    expect(sent()).not.toContain('drowned');
    story.act({ type: 'remove-mark', id: story.marks.blocked[0].id });
    expect(sent()).toContain(wording.now);
  });

  it('takes one phrase from the facts, and is sent again once the story makes it true', async () => {
    const passages = chat(80, 6);
    passages[4] = event(4, 'The Sextant passed to Voss');
    const story = new LedgerStory(passages, { window: 300, budget: 4000 });
    await story.work();
    const facts = () => linesOf(story).flatMap(({ name, text }) => (/facts/i.test(name) ? text : []));
    const before = facts();
    block(story, /^Sextant: is with Voss/);
    expect(facts()).toEqual(before.filter((text) => !text.startsWith('Sextant')));
    expect(story.compose('Who has the Sextant?').memory.text).not.toContain('Sextant');

    const { input, plan, settings, marks } = story;
    expect(exportOf({ input, plan, settings, state: { title: 'T', marks } }, 'markdown').text).not.toContain('Sextant');
    const shown = factsView(story, { filter: 'thing', query: '', subjects: 1, unfolded: {} });
    expect(shown.subjects[0].facts).toMatchObject([{ subject: 'Sextant', isBlocked: true }]);

    const later = chat(160, 6).slice(80);
    later[40] = event(120, 'The Sextant passed to Voss');
    await story.show([...passages, ...later]).work();
    expect(story.compose('Who has the Sextant?').memory.text).toContain('Sextant: is with Voss at p120x');
  });

  it('takes the writer’s own words only when those very words are marked', () => {
    const story = summarised({ now: DEATH });
    story.act({ type: 'set-note', text: 'Voss nearly drowned beneath the weir. It is spring.' });
    block(story, /^Voss drowned/);
    block(story, /spring/);
    expect(story.memory).toMatch(/\[Notes\]\nVoss nearly drowned beneath the weir\.(\n|$)/);
    expect(countUnsent(story.input, story.plan, compose(story.input, story.plan))).toBe(0);
  });

  it('stays out when the newest passage is replaced and a long past is put before the story', () => {
    const story = block(summarised({ now: DEATH }), /drowned/);
    const passages = [...chat(300).slice(100), ...story.visible.slice(0, -1)];
    Object.assign(story, { followed: { passages, trimmed: 0 } }).settle();
    const sent = () => story.compose('Who drowned beneath the weir?').memory.text;
    expect(sent()).not.toContain(DEATH);
    story.act({ type: 'remove-mark', id: story.marks.blocked[0].id });
    expect(sent()).toContain(DEATH);
  });

  it('can be any line at all', () => {
    const lines = linesOf(summarised({ now: DEATH }));
    const story = summarised({ now: DEATH });
    const { marks } = story;
    expect(lines.length).toBeGreaterThan(5);
    for (const line of lines) {
      Object.assign(story, { marks }).act({ type: 'block', lines: [line] });
      expect(linesOf(story).map(({ text }) => text)).not.toContain(line.text);
    }
  });
});
