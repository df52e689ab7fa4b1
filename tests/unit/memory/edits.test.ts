import { describe, expect, it } from 'vitest';
import { METHODS } from '../../../lib/memory/settings';
import { descendants } from '../../../lib/memory/tree';
import { book, chat, PlannedStory, tagged } from '../../support/planned-story';

const TRUTH = 'Odo never sold the lantern.';

function editedStory(method) {
  const story = new PlannedStory(book(12), { method, chapterBuffer: 0, window: 400 });
  story.settle();
  const [node] = story.plan.timeline;
  return { story: story.act({ type: 'edit', node, text: TRUTH }), node };
}

describe.each(METHODS)("the writer's edit, under %s", (method) => {
  it('survives a rebuild and a fork', () => {
    const { story } = editedStory(method);
    story.act({ type: 'rebuild', all: true }).settle();
    expect(story.memory).toContain(TRUTH);
    expect(story.fork(47).memory).toContain(TRUTH);
  });

  it('is flagged and still sent when its source changes, and waits unsent while its source is gone', () => {
    const { story, node } = editedStory(method);
    story.show(book(12).with(1, tagged(900))).settle();
    expect(story.plan.timeline[0]).toMatchObject({ kind: 'edited', changed: true, text: TRUTH });
    expect(story.act({ type: 'keep', node: story.plan.timeline[0] }).plan.timeline[0].changed).toBe(false);

    expect(story.show([...book(12, 100).slice(0, node.to), ...book(12).slice(node.to)]).memory).not.toContain(TRUTH);
    expect(story.show(book(12)).memory).toContain(TRUTH);
  });

  it('can be reverted to what the model wrote, at no cost', () => {
    const { story, node } = editedStory(method);
    expect(story.act({ type: 'revert-edit', node: story.plan.timeline[0] }).settle()).toBe(0);
    expect(story.plan.timeline[0].text).toBe(node.text);
  });

  it.each(METHODS)('is still sent after a switch to %s', (other) => {
    expect(editedStory(method).story.set({ method: other }).memory).toContain(TRUTH);
  });
});

describe('edits', () => {
  it.each(['auto', 'chapters', 'layers'])('survive the merges of %s word for word', (method) => {
    const { story } = editedStory(method);
    story.show(book(200)).settle();
    expect(story.plan.timeline[0]).toMatchObject({ kind: 'edited', text: TRUTH });
  });

  it('are sent when made below a summary that was edited before', () => {
    const story = new PlannedStory(chat(900));
    story.act({ type: 'edit', node: story.plan.timeline[0], text: 'The outer edit.' });
    story.act({ type: 'edit', node: story.plan.timeline[0].children[1], text: 'The inner edit.' });
    expect(story.memory).toMatch(/The outer edit\..*The inner edit\./s);
  });

  it('are sent word for word from inside a range condensed by hand', () => {
    const { story } = editedStory('chapters');
    story.answer = () => ({ lines: [{ text: 'Little happened.', passage: 0 }] });
    story.act({ type: 'condense', from: 0, to: 28, tokens: 60, prompt: '' }).settle();
    expect(story.memory).toMatch(/Little happened\..*\[Notes\]\nOdo never sold the lantern\./s);
  });

  it('refuses empty text, and a summary that is gone', () => {
    const story = new PlannedStory(chat(100));
    expect(() => story.act({ type: 'edit', node: story.plan.timeline[0], text: ' ' })).toThrow('empty');
    expect(() => story.act({ type: 'edit', node: { key: 'x', from: 1, to: 2 }, text: 'Hm.' })).toThrow('no longer');
  });
});

describe('pinned notes', () => {
  it('are sent even when nothing has left the window, and refused past half the budget', () => {
    const story = new PlannedStory(chat(4), { window: 9000 }).act({ type: 'set-note', text: 'Mara is left-handed.' });
    expect(story.memory).toBe('[Notes]\nMara is left-handed.');
    expect(() => story.act({ type: 'set-note', text: 'word '.repeat(900) })).toThrow('half the budget');
  });

  it('can be shortened a little at a time after the budget has shrunk', () => {
    const story = new PlannedStory(chat(4)).act({ type: 'set-note', text: 'word '.repeat(400) }).set({ budget: 200 });
    const [{ id }] = story.marks.notes;
    expect(story.act({ type: 'set-note', id, text: 'word '.repeat(300) }).marks.notes[0].text).toHaveLength(1499);
    expect(() => story.act({ type: 'set-note', id, text: 'word '.repeat(350) })).toThrow('half the budget');
  });
});

describe('the cast', () => {
  it('keeps a note when its character is added a second time', () => {
    const odo = { found: 'Odo', name: 'Odo', aliases: ['the ferryman'], note: 'He is left-handed.' };
    const story = new PlannedStory(chat(4)).act({ type: 'edit-cast', edit: odo });
    expect(story.act({ type: 'add-to-cast', edit: { ...odo, aliases: [], note: '' } }).marks.cast).toMatchObject([odo]);
  });
});

describe('rebuilding', () => {
  it('regenerates one summary and what rests on it, and can go back to the older version', () => {
    const story = new PlannedStory(chat(900));
    story.settle();
    const before = story.memory;
    const leaf = descendants(story.plan.timeline).find(({ layer }) => layer === 1);
    story.answer = ({ key }) => (key === leaf.key ? { lines: [{ text: 'Another try.', passage: 0 }] } : undefined);
    expect(story.act({ type: 'regenerate', node: leaf }).settle()).toBe(story.plan.timeline[0].layer);
    expect(story.act({ type: 'choose-version', node: leaf, at: leaf.version.at }).memory).toBe(before);
  });

  it('keeps outdated summaries working until asked, then goes on where it was interrupted', () => {
    const story = new PlannedStory(book(6), { method: 'chapters', chapterBuffer: 0 });
    story.settle();
    story.style = 'first person';
    expect(story.settle()).toBe(0);
    expect(story.plan.timeline.every(({ outdated }) => outdated)).toBe(true);

    story.act({ type: 'rebuild', all: false }).settle(2);
    expect(new Set(story.kinds)).toEqual(new Set(['model']));
    expect(story.plan.progress).toEqual({ done: 2, total: 6 });
    expect(story.settle()).toBe(4);
  });
});
