import { expect, it } from 'vitest';
import { MissedTurns } from '../../../lib/sites/page/missed-turns';
import { asksForText } from '../../../lib/sites/request/other-routes';

/** Each step is a reading, with the writer's passages in lower case, or `!` for a delivery. */
function missedIn(steps: string, heading = {}) {
  let missed = 0;
  const turns = new MissedTurns(() => missed++);
  for (const step of steps.split(' ')) {
    const passages = [...step].map((text) => ({ text, by: text < 'a' ? 'model' : 'writer' }));
    if (step === '!') turns.accountFor();
    else turns.follow({ id: 'a', delivery: 'ask', passages, ...heading });
  }
  return missed;
}

it.each([
  ['a turn with memory', 'A Ab ! AbB', 0],
  ['a turn without', 'A Ab AbB', 1],
  ['a turn and its reply seen at once', 'A AbB', 1],
  ['a turn without, after one with', 'A Ab ! AbB AbBc AbBcC', 1],
  ['a turn without, after a swipe with', 'AbB Ab ! Ab AbC ! AbD AbDe AbDeE', 1],
  ['a retry without', 'A Ab ! AbB Ab AbC', 1],
  ['a group’s replies', 'A Ab ! AbB ! AbBC', 0],
  ['an undo and a redo', 'AbB Ab AbB', 0],
  ['a look through old swipes, or an edit', 'AbB AbC AbD', 0],
  ['turns taken on another device', 'A AbBcC', 0],
  ['another story', 'A CdD', 0],
])('counts the missed turns in %s', (_, steps, missed) => expect(missedIn(steps)).toBe(missed));

it('expects no delivery for each turn where the site holds the memory', () => {
  expect(missedIn('A Ab AbB', { delivery: 'field' })).toBe(0);
});

it('tells a call for text from one that saves the story or counts its tokens', () => {
  expect(asksForText({ contents: [], generationConfig: {} })).toBe(true);
  expect(asksForText({ model: 'a', input: 'Once', stream: true })).toBe(true);
  expect(asksForText({ model: 'a', prompt: 'Once' })).toBe(false);
  expect(asksForText({ key: 1, data: { prompt: 'Once', temperature: 1 } })).toBe(false);
});
