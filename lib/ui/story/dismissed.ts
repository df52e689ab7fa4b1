import { signal } from '@preact/signals';
import type { Notice } from '../../protocol/status';
import { hash } from '../../story/hash';

const KEY = 'dismissedNotices';
const MOST_KEPT = 500;
/** Their counts drift as the story goes on, which is no news. */
const DRIFTING: Notice['code'][] = ['dropped', 'outdated'];

const read = (): string[] => JSON.parse(localStorage.getItem(KEY) ?? '[]');
const dismissed = signal(read());
addEventListener('storage', () => {
  dismissed.value = read();
});

/** A hash, so that nothing of a story is kept here. A notice that comes to say something else is shown again. */
const nameOf = (story: string, notice: Notice) =>
  hash(story, DRIFTING.includes(notice.code) ? notice.code : JSON.stringify(notice));

export const isDismissed = (story: string, notice: Notice) => dismissed.value.includes(nameOf(story, notice));

export function dismiss(story: string, notice: Notice): void {
  dismissed.value = [...read(), nameOf(story, notice)].slice(-MOST_KEPT);
  localStorage.setItem(KEY, JSON.stringify(dismissed.value));
}
