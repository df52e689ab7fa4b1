import { blockFilter } from './blocked/filter';
import type { Memory, Section } from './memory';
import { itemText } from './render';
import { SECTIONS } from './sections';
import type { Recall } from './sections/rule';
import type { Plan, PlanInput } from './tree';
import { headingTokens, itemTokens } from './wording';

export type { Recall } from './sections/rule';

/** The memory for one turn, within budget. Each section in turn fills from the room that those before it left. */
export function compose(input: PlanInput, plan: Plan, recall?: Recall): Memory {
  const sections: Section[] = [];
  const withoutBlocked = blockFilter(input);
  let left = plan.budget;
  for (const { fill, ...section } of SECTIONS) {
    const room = left - headingTokens(section);
    const said = sections.flatMap(({ items }) => items.map(itemText)).join('\n');
    const items = withoutBlocked(section.name, fill({ input, plan, recall, room, said }));
    if (items.length === 0) continue;
    sections.push({ ...section, items });
    left = items.reduce((tokens, item) => tokens - itemTokens(item), room);
  }
  return { sections, omit: plan.omit };
}
