import { expect, it } from 'vitest';
import { cleanedReplies } from '../../../support/cleaned';

const timesIn = (times: string[]) =>
  cleanedReplies(times.map((time) => `Ilse rows on.\n\n**Time:** ${time} | **Location:** The weir\n**Health:** 70/100`))
    .flatMap(({ asides = [] }) => asides)
    .map(({ text }) => text);

it('tells the summariser of a new day, and not of the hours within one', () => {
  const hours = ['small hours', 'just before dawn', 'noon', 'late afternoon', 'sunset', 'night', 'after midnight'];
  expect(timesIn([...hours.map((hour) => `Day 3, ${hour}`), 'Day 4, afternoon'])).toEqual([
    'Day 3',
    'Day 4 (before: Day 3)',
  ]);
});

it.each(['Next morning', 'The following evening', 'The night after the fire', 'One night later'])(
  'keeps a part of the day that is the date: %s',
  (time) => expect(timesIn([time])).toEqual([time]),
);

it('keeps a turn that goes on after a skip', () => {
  const [{ text, asides = [] }] = cleanedReplies(['[timeskip: six weeks later] whats new']);
  expect([text, ...asides.map((aside) => aside.text)].join(' ')).toMatch(/six weeks later/);
  expect(text).toContain('whats new');
});

it('tells of a skip once', () =>
  expect(timesIn(['Day 5', 'Three weeks later, Day 26', 'Day 26', 'Day 27'])).toEqual([
    'Day 5',
    'Three weeks later, Day 26 (before: Day 5)',
    'Day 27 (before: Day 26)',
  ]));
