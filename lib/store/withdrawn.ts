import type { Version } from '../memory/summary';
import type { ReadingRecord } from './records';

/**
 * A version from format 1, or one written with no test, has only its model's name. This finds the test that speaks
 * against it: one that a model of that name has failed, with no Use It Anyway in force.
 */
export function testAgainst({ model, passed }: Version, readings: readonly ReadingRecord[]): ReadingRecord | undefined {
  if (passed !== undefined) return undefined;
  return readings.find(
    ({ result, usedAnyway, failedBefore }) => result.model === model && !usedAnyway && (!result.passed || failedBefore),
  );
}

/** The version with that verdict on it, for where the reading tests do not go. */
export function withVerdict(version: Version, readings: readonly ReadingRecord[]): Version {
  const failed = testAgainst(version, readings);
  return failed ? { ...version, passed: false, address: failed.result.address } : version;
}
