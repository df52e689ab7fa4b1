import { InputError } from '../errors';

const MEGABYTE = 1024 * 1024;

/** Well above real use: War and Peace is 3 MB and 12,000 passages. */
export const LIMITS = {
  storyBytes: 50 * MEGABYTE,
  passages: 500_000,
  lines: 2_000_000,
  nesting: 64,
  markupNesting: 256,
  zipEntries: 10_000,
} as const;

/** Call it with a file's size before reading the file. */
export function checkStorySize(bytes: number, of: 'size' | 'unpacked' = 'size'): void {
  if (bytes > LIMITS.storyBytes) throw new InputError(`limit.${of}`, { limit: LIMITS.storyBytes / MEGABYTE });
}

export function checkCount(count: number, of: Exclude<keyof typeof LIMITS, 'storyBytes'>): void {
  if (count > LIMITS[of]) throw new InputError(`limit.${of}`, { limit: LIMITS[of].toLocaleString('en') });
}
