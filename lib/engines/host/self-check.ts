import { EngineError } from '../engine';
import type { Speed } from '../view';
import type { Session } from './session';

/** Any working model, however small, goes on with a pattern. A faulty driver or a damaged file writes noise. */
export async function selfCheck(session: Session): Promise<void> {
  const { text } = await session.carryOn(`${'Key: brass lantern\n'.repeat(7)}Key:`, 3);
  if (!/^\s*brass/.test(text)) throw new EngineError('self-check', 'engine.cause.nonsense');
}

const SPAN = { read: 1500, wrote: 100 };
/** Ten tokens in most vocabularies. */
const FILLER = ' The keeper lit the lamp and waited for morning.';

/** Times `share` of a span in each of `slots` calls at once: first reading, then writing. */
export async function measure(session: Session, slots: number, share: number): Promise<Speed> {
  async function rate(text: string, tokens: number, counted: 'read' | 'wrote') {
    const start = performance.now();
    const done = await Promise.all(
      Array.from({ length: slots }, (_, slot) => session.carryOn(`${slot}.${text}`, tokens)),
    );
    return (done.reduce((sum, call) => sum + call[counted], 0) * 1000) / (performance.now() - start);
  }
  const reads = await rate(FILLER.repeat(Math.ceil((SPAN.read * share) / 10)), 1, 'read');
  const writes = await rate('', Math.ceil(SPAN.wrote * share) + 2, 'wrote');
  return { reads, writes, secondsPerSpan: SPAN.read / reads + SPAN.wrote / writes };
}
