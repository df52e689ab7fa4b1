import { FACTS_RULE } from './ledger/read-spans';
import type { MethodRule } from './planner';
import type { PlanInput } from './tree';

/**
 * How the budget is split. Facts take what the timeline and recall leave, and recall whatever the others do not use.
 * A change to `timeline` can change which merges are written. No other prompt depends on these.
 */
const SHARES = {
  /** Auto, once facts say how things stand. */
  facts: { timeline: 0.2, recall: 0.25 },
  /** The other methods with facts on, whose timeline the writer chose them for. */
  factsBeside: { timeline: 0.45, recall: 0.15 },
  /** Auto with no model. Drafts seldom hold what a turn needs, so recall has the rest. */
  drafts: { timeline: 0.2, recall: 0.8 },
};

/** The size that a digest is asked for. It is trimmed to whatever room it then has. */
export const DIGEST_SHARE = 0.62;

/** A smaller timeline would have no room for a sentence on each part of the story. */
const LEAST_TIMELINE_TOKENS = 150;

export interface Shares {
  timeline: number;
  recall: number;
  /** Facts carry the memory, and the timeline only sketches the order of events. */
  leansOnFacts: boolean;
}

export function sharesOf({ settings, summaries, style }: PlanInput, method: MethodRule, budget: number): Shares {
  let [spans, withFacts] = [0, 0];
  for (const { layer, rule, versions } of summaries.values()) {
    // What another method wrote is not in this timeline.
    const isOwn = layer === 1 && (rule === FACTS_RULE || rule.startsWith(settings.method));
    const version = isOwn ? versions.at(-1) : undefined;
    if (version?.lines.length) spans++;
    if (version?.facts?.length) withFacts++;
  }
  const isDraft = !style && spans === 0;
  // A story that was summarised without facts keeps its whole timeline until it has gained them.
  const leansOnFacts = settings.facts && !isDraft && withFacts >= spans / 2;

  const usual = { timeline: settings.recall ? method.share(settings) : 1, recall: SHARES.facts.recall };
  const forFacts = method.yieldsRoom ? SHARES.facts : SHARES.factsBeside;
  const forDrafts = isDraft && method.yieldsRoom && settings.recall ? SHARES.drafts : usual;
  const { timeline, recall } = leansOnFacts ? forFacts : forDrafts;
  const least = Math.min(0.5, LEAST_TIMELINE_TOKENS / budget);
  return { timeline: Math.max(timeline, least), recall: settings.recall ? recall : 0, leansOnFacts };
}
