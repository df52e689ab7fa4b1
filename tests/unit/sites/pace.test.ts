import { afterEach, expect, it, vi } from 'vitest';
import { Pace } from '../../../lib/sites/field/pace';

afterEach(() => vi.useRealTimers());

it('passes typing at the end on now and then, and any other change at once', () => {
  vi.useFakeTimers();
  const pace = new Pace();
  expect(pace.lets(['Odo rowed.', 'It'])).toBe(true);
  expect(pace.lets(['Odo rowed.', 'It rained.', 'Then'])).toBe(false);
  expect(pace.lets(['Odo rowed.', 'I'])).toBe(false);
  vi.advanceTimersByTime(1500);
  expect(pace.lets(['Odo rowed.', 'It rained.', 'Then'])).toBe(true);
  expect(pace.lets(['Odo swam.', 'It rained.', 'Then'])).toBe(true);
  expect(pace.lets(['Odo swam.', 'It rained.'])).toBe(true);
});
