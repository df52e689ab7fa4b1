import { describe, expect, it } from 'vitest';
import { reverseCut } from '../../../lib/memory/followed';
import { keyPassage } from '../../../lib/story/passage';
import { chat, message, PlannedStory, tagsIn } from '../../support/planned-story';

const messages = chat(200);
const shown = (seen, options) => new PlannedStory(messages).show(seen, options);

describe('text missing from a story', () => {
  it('was trimmed if a whole span or more is gone from the start', () => {
    const story = shown(messages.slice(80));
    expect(story.followed).toEqual({ passages: messages, trimmed: 80, cut: { assumed: 'trimmed', count: 80 } });
    expect(tagsIn(story.compose('What happened at dock p7x?').memory.text)).toContain('p7x');
  });

  it('was deleted if it is less, or anywhere else', () => {
    expect(shown(messages.slice(2)).followed).toMatchObject({
      passages: messages.slice(2),
      cut: { assumed: 'deleted' },
    });
    expect(shown(messages.toSpliced(1, 80)).followed).toEqual({ passages: messages.toSpliced(1, 80), trimmed: 0 });
  });

  it('was deleted if little of the rest remains', () => {
    expect(shown(messages.slice(80, 90)).followed.trimmed).toBe(0);
  });

  it('is not missing if it was moved further on', () => {
    const moved = [...messages.slice(60, 120), ...messages.slice(0, 60), ...messages.slice(120)];
    expect(shown(moved).followed).toEqual({ passages: moved, trimmed: 0 });
  });

  it('was trimmed even if half of its messages say the same as later ones', () => {
    const urged = messages.map((each, index) => (index % 2 ? each : keyPassage({ text: 'Go on.', by: 'writer' })));
    expect(new PlannedStory(urged).show(urged.slice(120)).followed.trimmed).toBe(120);
  });

  it('can be taken the other way, and back', () => {
    for (const missing of [2, 80]) {
      const { followed } = shown(messages.slice(missing));
      expect(reverseCut(followed).trimmed).toBe(missing - followed.trimmed);
      expect(reverseCut(followed).passages.slice(reverseCut(followed).trimmed)).toEqual(messages.slice(missing));
      expect(reverseCut(reverseCut(followed))).toEqual(followed);
    }
  });

  it('is not counted twice when it comes back', () => {
    expect(shown(messages.slice(80)).show(messages).followed).toEqual({ passages: messages, trimmed: 0 });
  });

  it('stays trimmed when the first visible passage is edited or deleted', () => {
    const story = shown(messages.slice(80));
    expect(story.show(messages.slice(80).with(0, message(900))).followed.trimmed).toBe(80);
    expect(story.show(messages.slice(81)).followed.passages).toEqual(messages.toSpliced(80, 1));
  });

  it('is only unloaded when the site shows part of its story', () => {
    const story = shown([...messages.slice(197), message(900)], { partial: true });
    expect(story.followed).toEqual({ passages: [...messages, message(900)], trimmed: 0 });
  });

  it('is filled in, and not repeated, as the site loads older text', () => {
    const tail = new PlannedStory(messages.slice(180));
    expect(tail.show(messages.slice(20), { partial: true }).followed.passages).toEqual(messages.slice(20));

    const withHole = new PlannedStory(messages.toSpliced(60, 120));
    expect(withHole.show(messages.slice(100), { partial: true }).followed.passages).toEqual(messages.toSpliced(60, 40));
  });

  it('keeps the story that a new chat continues from, though both open with the same greeting', () => {
    const story = new PlannedStory(messages);
    story.followed = { passages: [...messages, message(900)], trimmed: 200 };
    expect(story.show([messages[0], message(901)]).followed.passages).toEqual([...messages, messages[0], message(901)]);
  });
});
