import type { Marks } from '../memory/marks';
import { type Author, lastTry, type Summary } from '../memory/summary';
import type { Job } from '../memory/tree';
import type { Outcome } from '../summarize/task';

/** A job's summary once a model has written it, or failed to. `old` is what was stored before. */
export function withOutcome(
  { key, layer, rule, parts }: Job,
  outcome: Outcome,
  by: Author,
  { old, marks }: { old?: Summary; marks: Marks },
): Summary {
  // Were the clock behind the request for this job, the plan would ask for it for ever.
  const at = Math.max(Date.now(), lastTry(old) + 1, marks.redo[key] ?? 0, marks.rebuild?.since ?? 0);
  const summary = { key, layer, rule, parts, versions: old?.versions ?? [] };
  return 'rejected' in outcome
    ? { ...summary, failure: { at, reason: outcome.rejected, style: by.style } }
    : { ...summary, versions: [...summary.versions, { at, ...outcome, ...by }] };
}
