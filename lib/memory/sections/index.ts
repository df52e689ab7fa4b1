import { factsSection, laterFactsSection } from './facts';
import { lastSceneSection } from './last-scene';
import { notesSection } from './notes';
import { plotPointsSection } from './plot-points';
import { recallSection } from './recall';
import type { SectionRule } from './rule';
import { timelineSection } from './timeline';
import { waitingNotesSection } from './waiting-notes';

const RULES = [
  timelineSection,
  factsSection,
  laterFactsSection,
  notesSection,
  lastSceneSection,
  plotPointsSection,
  waitingNotesSection,
  recallSection,
] as const;

/** Each has a `paint` and a `part` string in the locale file, for the meter and the receipt. */
export type SectionName = (typeof RULES)[number]['name'];

/** In the order in which they take their room, and stand in the text. */
export const SECTIONS: readonly SectionRule<SectionName>[] = RULES;
