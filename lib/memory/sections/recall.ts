import type { Line } from '../../summarize/task';
import { sourcesOf } from '../sources';
import { descendants } from '../tree';
import type { SectionRule } from './rule';

/** Old passages that bear on this turn, in whatever room is left. */
export const recallSection: SectionRule<'recall'> = {
  name: 'recall',
  heading: '[Recalled from earlier in the story]',
  isStable: false,
  fill({ input, plan, recall, room, said }) {
    if (!recall || !input.settings.recall || plan.windowStart === 0 || room <= 0) return [];
    const { index, query, aliases } = recall;
    const summaries = descendants(plan.timeline).flatMap(({ version, from, children }): Line[] =>
      version && children.length === 0
        ? version.lines.map(({ text, passage }) => ({ text, passage: from + passage }))
        : [],
    );
    return index
      .search({ query, before: plan.recallEnd, tokens: room, known: said, summaries, aliases })
      .map(({ text, passage }) => ({ claims: [{ text, kind: 'quote', sources: sourcesOf([passage]) }] }));
  },
};
