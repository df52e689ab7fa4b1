import { hash } from '../../story/hash';
import type { Summary } from '../summary';
import { isDigest } from './digests';
import { isFold } from './folds';

/** Its parts are fact ids, so it cannot be found from a story's passages, as summaries are. */
export const isOfLedger = (summary: Summary): boolean => isFold(summary) || isDigest(summary);

/**
 * A joined line may tell of text that only another story has, and must go when that one is forgotten. So a story takes
 * a copy of such a fold with those lines blank. A blank join always falls.
 */
export function ownPartOf(summary: Summary, facts: ReadonlySet<string>): Summary {
  const version = summary.versions.at(-1);
  const changes = version?.changes?.map((change) =>
    !change.line?.statement || [...change.facts, ...change.by].every((id) => facts.has(id))
      ? change
      : { ...change, line: { subject: '', statement: '' } },
  );
  if (!version || !changes || changes.every((change, at) => change === version.changes?.[at])) return summary;
  const { layer, rule, parts } = summary;
  return { key: hash(summary.key, JSON.stringify(changes)), layer, rule, parts, versions: [{ ...version, changes }] };
}
