import { fitting } from '../wording';
import type { SectionRule } from './rule';

/** The digest, or the ledger's own lines. It follows the timeline, so that the present has the last word. */
export const factsSection: SectionRule<'facts'> = {
  name: 'facts',
  heading: '[How things stand now]',
  isStable: true,
  fill: ({ plan, room }) => fitting(plan.facts().standing, room),
};

/** Facts that are newer than the digest or the last fold. */
export const laterFactsSection: SectionRule<'laterFacts'> = {
  name: 'laterFacts',
  heading: '[Later facts, in order; the latest holds]',
  isStable: true,
  fill: ({ plan, room }) => fitting(plan.facts().later, room),
};
