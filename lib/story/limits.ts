import { InputError } from '../errors';

const MEGABYTE = 1024 * 1024;

/** Well above real use: War and Peace is 3 MB and 12,000 passages. */
export const LIMITS = {
  storyBytes: 50 * MEGABYTE,
  passages: 500_000,
  lines: 2_000_000,
  nesting: 64,
  zipEntries: 10_000,
} as const;

/** Call it with a file's size before reading the file. */
export function checkStorySize(bytes: number, what = 'The file'): void {
  if (bytes <= LIMITS.storyBytes) return;
  throw new InputError(`${what} is larger than the limit of ${LIMITS.storyBytes / MEGABYTE} MB for a story.`);
}

export function checkCount(count: number, limit: number, things: string): void {
  if (count > limit)
    throw new InputError(`The story has more than the limit of ${limit.toLocaleString('en')} ${things}.`);
}
