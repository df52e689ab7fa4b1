import { describe, expect, it } from 'vitest';
import { findCast } from '../../../lib/cast';
import { bringMarks, marksForFork, takeBackMarks } from '../../../lib/memory/inherited-marks';
import { passageFinder } from '../../../lib/memory/locate';
import { formerId } from '../../../lib/memory/mark-changes';
import { listMarks } from '../../../lib/memory/marks';
import { mergeMarks } from '../../../lib/memory/merge-marks';
import { keyPassage } from '../../../lib/story/passage';
import { book, chat, message, PlannedStory } from '../../support/planned-story';

const texts = (marks) => listMarks(marks).map(({ mark }) => mark.text ?? mark.note);
const former = ({ history }) => history.map(({ mark }) => mark.text);
const note = (text, id?) => ({ type: 'set-note', text, id });

describe('merging marks', () => {
  it('lets the later word win from either side, and keeps the other to recover', () => {
    const story = new PlannedStory(chat(4)).act(note('Odo is alive.', 'odo'));
    const old = story.marks;
    story.act(note('Odo is dead.', 'odo'));
    for (const merged of [mergeMarks(story.marks, old), mergeMarks(old, story.marks)]) {
      expect([texts(merged), former(merged)]).toEqual([['Odo is dead.'], ['Odo is alive.']]);
    }
    story.act({ type: 'recover-mark', former: formerId(story.marks.history[0]) });
    expect([texts(story.marks), former(story.marks)]).toEqual([['Odo is alive.'], ['Odo is dead.']]);
  });

  it('keeps the one that is here when neither has a date', () => {
    const undated = (text) => ({ ...new PlannedStory([]).marks, notes: [{ id: 'odo', text, changedAt: 0 }] });
    const merged = mergeMarks(undated('Here.'), undated('From the file.'));
    expect([texts(merged), former(merged)]).toEqual([['Here.'], ['From the file.']]);
  });

  it('dates a change after a mark from a clock that is ahead', () => {
    const story = new PlannedStory(chat(4));
    story.clock.now = 9000;
    const ahead = story.act(note('Odo is alive.', 'odo')).marks;
    story.clock.now = 5;
    expect(texts(mergeMarks(ahead, story.act({ type: 'remove-mark', id: 'odo' }).marks))).toEqual([]);
  });

  it('follows the later choice of a version, and the later return to the newest', () => {
    const story = new PlannedStory(chat(100));
    story.settle();
    const [node] = story.plan.timeline;
    const chosen = story.act({ type: 'choose-version', node, at: node.version.at }).marks;
    expect(mergeMarks(new PlannedStory([]).marks, chosen).chosen).toEqual({ [node.key]: node.version.at });
    expect(mergeMarks(chosen, story.act({ type: 'regenerate', node }).marks).chosen).toEqual({});
  });
});

describe('a fork', () => {
  it('takes what lies before its branch point, as it read then', () => {
    const story = new PlannedStory(chat(20)).act(note('Odo is alive.', 'odo')).act(note('Gone.', 'gone'));
    // The passage that was newest is swiped away, and its place still dates the notes.
    story.show(chat(120).with(19, message(900, 4, 19)));
    story.act(note('Odo is dead.', 'odo')).act(note('Later.')).act({ type: 'remove-mark', id: 'gone' });
    story
      .act({ type: 'import-summary', to: 60, text: 'Up to it.' })
      .act({ type: 'import-summary', to: 61, text: 'Over.' });
    for (const passage of [59, 60]) {
      story.act({ type: 'add-plot-point', passage, text: `Point ${passage}.` });
      story.act({ type: 'add-fact', passages: [3, passage], text: `Fact ${passage}.` });
    }
    const marks = { ...story.marks, notes: [...story.marks.notes, { id: 'old', text: 'Undated.', changedAt: 0 }] };
    const fork = marksForFork(marks, story.followed.passages, 60, 99);
    expect(texts(fork.marks)).toEqual(['Up to it.', 'Odo is alive.', 'Undated.', 'Point 59.', 'Fact 59.']);
    expect(fork.taken).toBe(5);
    expect(fork.marks.history.map(({ mark }) => mark.text)).toEqual(
      expect.arrayContaining(['Over.', 'Point 60.', 'Fact 60.']),
    );
  });
});

describe('Continue From', () => {
  it('takes back exactly what it brought, and can bring it again', () => {
    const odo = (note) => ({ type: 'edit-cast', edit: { found: 'Odo', note } });
    const theirs = new PlannedStory(chat(4))
      .act(note('Theirs.'))
      .act(note('Adopted.', 'a'))
      .act(odo('Their Odo.')).marks;
    const story = new PlannedStory(chat(4)).act(note('Mine.')).act(odo('My Odo.'));
    const { marks: brought, taken } = bringMarks(story.marks, theirs, 'old', 10);
    expect([texts(brought), taken]).toEqual([['Mine.', 'Theirs.', 'Adopted.', 'Their Odo. My Odo.'], 3]);
    story.marks = brought;
    const back = takeBackMarks(story.act(note('Now mine.', 'a')).marks, 'old', 20);
    expect([texts(mergeMarks(back, brought)), back.history]).toEqual([['Mine.', 'Now mine.', 'My Odo.'], []]);
    expect(texts(bringMarks(back, theirs, 'old', 30).marks)).toContain('Theirs.');
  });
});

describe('a mark on text that repeats', () => {
  const twin = keyPassage({ text: 'The bell rang three times over the harbour.' });
  const passages = chat(40).with(5, twin).with(30, twin);

  it('stays with its own passage as the story moves, and goes with it', () => {
    const story = new PlannedStory(passages).act({ type: 'add-plot-point', passage: 30, text: 'Odo died.' });
    const place = (all) => story.show(all).plan.plotPoints[0]?.passage;
    expect(place(passages)).toBe(30);
    expect(place(passages.toSpliced(6, 20))).toBe(10);
    expect(place(passages.toSpliced(30, 1))).toBeUndefined();
  });

  it('does so as an edit, and as the source of a fact', () => {
    const story = new PlannedStory([...book(2), ...book(2), ...book(1, 9)], { method: 'chapters', chapterBuffer: 0 });
    story.act({ type: 'edit', node: story.plan.timeline[3], text: 'The second time.' });
    expect(story.kinds.indexOf('edited')).toBe(3);
    const [fact] = story.act({ type: 'add-fact', text: 'It came again.', passages: [9] }).marks.facts;
    expect(fact.sources.map(passageFinder(story.followed.passages))).toEqual([9]);
  });
});

describe('the writer’s plot point', () => {
  it('stays when a model finds more later ones than there are slots', () => {
    const story = new PlannedStory(chat(300)).act({ type: 'add-plot-point', passage: 2, text: 'Mine.' });
    story.answer = ({ from }) => ({
      lines: [{ text: 'Hm.', passage: 0 }],
      turningPoint: { text: `At ${from}.`, passage: 0 },
    });
    story.settle();
    expect(story.plan.plotPoints.map(({ id }) => id !== undefined)).toEqual([false, false, false, true]);
    expect(story.memory).toContain('Mine.');
  });
});

describe('an edit of the rolling summary', () => {
  it('leaves another method its own shape and edits, and adds only the writer’s sentences', () => {
    const story = new PlannedStory(book(12), { chapterBuffer: 0, window: 400 });
    story.settle();
    story.act({ type: 'edit', node: story.plan.timeline[1], text: 'Made under Auto.' });
    story.set({ method: 'rolling' }).settle();
    for (const added of ['Made under Rolling.', 'And again.']) {
      const [node] = story.plan.timeline;
      story.act({ type: 'edit', node, text: `${node.text} ${added}` });
    }
    expect(story.memory).toMatch(/Made under Rolling\. And again\..*\[Notes\]\nMade under Auto\./s);
    story.set({ method: 'chapters', budget: 4000 });
    expect(story.plan.timeline.length).toBeGreaterThan(5);
    expect(story.memory).toMatch(/Made under Auto\..*\[Notes\]\nMade under Rolling\. And again\.(\n|$)/s);
  });
});

describe('the writer’s word on a fact', () => {
  const line = { text: 'Odo: is alive', passages: [1], facts: ['f1'] };

  it('is one mark however often it changes, and none once it says nothing', () => {
    const story = new PlannedStory(chat(4)).act({ type: 'pin-fact', fact: line, pinned: true });
    const fact = { ...line, mark: story.marks.facts[0].id };
    story.act({ type: 'correct-fact', fact, text: 'Odo: is dead' });
    expect(story.marks.facts).toMatchObject([
      { text: 'Odo: is dead', original: line.text, facts: ['f1'], pinned: true },
    ]);
    story.act({ type: 'correct-fact', fact, text: line.text }).act({ type: 'pin-fact', fact, pinned: false });
    expect(story.marks.facts).toEqual([]);
    expect(story.act({ type: 'strike-fact', fact: line }).marks.facts).toMatchObject([{ struck: true }]);
  });

  it('refuses a source that is not in the story', () => {
    expect(() => new PlannedStory(chat(4)).act({ type: 'add-fact', text: 'Hm.', passages: [4] })).toThrow('no longer');
  });
});

describe('the cast', () => {
  const lines = ['Then Phileas Fogg said no.', 'So Phileas Fogg went home.', 'At noon Fogg said yes.'];
  const passages = [...lines, ...lines].map((text, n) => keyPassage({ text: `${text} It was day ${n}.` }));
  const castOf = (story) => findCast(passages, story.marks.cast).map(({ name, aliases }) => [name, ...aliases]);

  it('keeps the old name as an alias, and sends the new one and the note', () => {
    const edit = { found: 'Phileas Fogg', name: 'Willy', aliases: ['Fogg'], note: 'He is a lion.' };
    const story = new PlannedStory(passages).act({ type: 'edit-cast', edit });
    expect(castOf(story)).toEqual([['Willy', 'Phileas Fogg', 'Fogg']]);
    expect(story.memory).toContain('Willy (also called Phileas Fogg): He is a lion.');
  });

  it('overwrites nobody when a name is added', () => {
    const add = (name, aliases) => ({ type: 'add-to-cast', edit: { found: name, name, aliases, note: '' } });
    const story = new PlannedStory(passages).act(add('Fogg', [])).act(add('Phileas Fogg', ['the master']));
    expect(castOf(story)).toEqual([['Phileas Fogg', 'Fogg', 'the master'], ['Fogg']]);
  });
});
