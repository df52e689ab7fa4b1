import type { RecallIndex, Turn } from '../../recall';
import type { Item } from '../memory';
import type { Plan, PlanInput } from '../tree';

export interface Recall extends Turn {
  index: RecallIndex;
}

export interface FillContext {
  input: PlanInput;
  plan: Plan;
  recall?: Recall;
  /** The tokens left for its items, as `itemTokens` counts them. It may be negative. */
  room: number;
  /** The text of the sections before it. */
  said: string;
}

/** A section of the memory. */
export interface SectionRule<Name extends string = string> {
  name: Name;
  /** Square brackets are how story models are used to seeing notes that are not part of the prose. */
  heading: string;
  isStable: boolean;
  fill(context: FillContext): Item[];
}
