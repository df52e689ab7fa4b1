const MEGABYTE = 1024 * 1024;

/** Well above real use: War and Peace is 3 MB and 12,000 passages. */
export const LIMITS = {
  storyBytes: 50 * MEGABYTE,
  passages: 500_000,
  nesting: 64,
  zipEntries: 10_000,
} as const;

export const STORY_SIZE = `${LIMITS.storyBytes / MEGABYTE} MB`;
