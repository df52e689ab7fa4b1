import { EngineError, type EngineFault } from '../engines/engine';
import type { FaultRecord } from '../store/records';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;
/** About two minutes of trying. */
const PAID_TRIES = 8;
/** These pass by themselves, and trying costs nothing. */
const HARMLESS: readonly EngineFault[] = ['unreachable', 'rate-limited'];

export function asEngineError(error: unknown): EngineError {
  if (error instanceof EngineError) return error;
  return new EngineError('server-error', 'server.unexpected', {
    cause: error instanceof Error ? error.message : String(error),
  });
}

/** Each fault in a row doubles the wait. A paid model is given up on, since a failed call may still be charged for. */
export function nextFault(error: EngineError, last: FaultRecord | undefined, metered: boolean): FaultRecord {
  const { fault, code, params, retryAfterMs = 0 } = error;
  const tries = (last?.tries ?? 0) + 1;
  const wait = Math.max(retryAfterMs, Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (tries - 1)));
  const gaveUp = fault === 'unmarked' || (metered && tries >= PAID_TRIES && !HARMLESS.includes(fault));
  return { fault, code, params, tries, retryAt: Date.now() + wait, gaveUp };
}

export const detailOf = ({ fault, code, params }: FaultRecord): string => new EngineError(fault, code, params).message;
