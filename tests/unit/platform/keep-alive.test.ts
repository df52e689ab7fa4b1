import { expect, it, onTestFinished, vi } from 'vitest';
import { lingering } from '../../../lib/platform/keep-alive';

const pulse = vi.hoisted(() => vi.fn());
vi.mock('wxt/browser', () => ({ browser: { runtime: { getPlatformInfo: pulse } } }));

it('lingers from the latest call, and then lets the background sleep', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const linger = lingering(50_000);
  linger();
  vi.advanceTimersByTime(40_000);
  linger();
  vi.advanceTimersByTime(3_600_000);
  expect(pulse).toHaveBeenCalledTimes(4);
  expect(vi.getTimerCount()).toBe(0);
});
