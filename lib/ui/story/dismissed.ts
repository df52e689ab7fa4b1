import { signal } from '@preact/signals';
import type { Notice } from '../../protocol/status';
import { hash } from '../../story/hash';

const KEY = 'dismissedNotices';
const MOST_KEPT = 500;
/** Their counts drift as the story goes on, which is no news. */
const DRIFTING: Notice['code'][] = ['dropped', 'outdated', 'message-summaries'];
const TROUBLES: Notice['code'][] = [...DRIFTING, 'over-budget', 'changed', 'rejected'];

const read = (): string[] => JSON.parse(localStorage.getItem(KEY) ?? '[]');
const dismissed = signal(read());
addEventListener('storage', () => {
  dismissed.value = read();
});

/** Hashes, so that nothing of a story is kept here. A notice that comes to say something else is shown again. */
const nameOf = (story: string, notice: Notice) =>
  hash(story, notice.code) + (DRIFTING.includes(notice.code) ? '' : hash(story, JSON.stringify(notice)));

export const isDismissed = (story: string, notice: Notice) => dismissed.value.includes(nameOf(story, notice));

export function dismiss(story: string, notice: Notice): void {
  keep([...read(), nameOf(story, notice)].slice(-MOST_KEPT));
}

/** A trouble that was mended is news when it comes again. */
export function forgetMended(story: string, notices: readonly Notice[]): void {
  const mended = TROUBLES.filter((code) => !notices.some((notice) => notice.code === code));
  const starts = mended.map((code) => hash(story, code));
  const left = dismissed.peek().filter((name) => !starts.some((start) => name.startsWith(start)));
  if (left.length < dismissed.peek().length) keep(left);
}

function keep(names: string[]): void {
  dismissed.value = names;
  localStorage.setItem(KEY, JSON.stringify(names));
}
