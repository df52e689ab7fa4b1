import pLimit from 'p-limit';

/** Runs `work` once all that was passed before it has ended, whether or not that failed. */
export type Lock = <T>(work: () => T | PromiseLike<T>) => Promise<T>;

export const newLock = (): Lock => pLimit(1);
