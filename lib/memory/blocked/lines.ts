import { sentenceRanges } from '../../story/sentences';
import type { Claim, Item } from '../memory';
import type { SectionName } from '../sections';

/** The least that the writer can call untrue: one fact, or one sentence. */
export interface ClaimLine {
  text: string;
  /** Its place in the claim's text. */
  start: number;
  end: number;
}

export function linesOfClaim(section: SectionName, { label = '', kind }: Item, { text }: Claim): ClaimLine[] {
  const whole = { start: 0, end: text.length };
  // A subject's facts share its name as their label.
  if (section === 'facts') return [{ text: label + text, ...whole }];
  if (section === 'laterFacts' || (section === 'recall' && kind === 'model')) return [{ text, ...whole }];
  return sentenceRanges(text).map(([start, end]) => ({ text: text.slice(start, end), start, end }));
}
