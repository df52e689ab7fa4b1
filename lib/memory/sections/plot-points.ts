import type { Item } from '../memory';
import { isWorthSending, slotDepths } from '../plot-points';
import { sourcesOf } from '../sources';
import { fitting } from '../wording';
import type { SectionRule } from './rule';

/** The newest take the room first, and they are told oldest first. */
export const plotPointsSection: SectionRule<'plotPoint'> = {
  name: 'plotPoint',
  heading: '[Turning points]',
  isStable: true,
  fill({ input, plan, room }) {
    const depths = input.capacity?.placesAtDepth && plan.plotPoints.length > 0 ? slotDepths(input) : [];
    const sent = input.passages.length - plan.windowStart;
    const items = plan.plotPoints.flatMap((point, slot) => {
      if (!isWorthSending(point, input, plan)) return [];
      const item: Item = { claims: [{ text: point.text, kind: 'summary', sources: sourcesOf([point.passage]) }] };
      const depth = depths[slot];
      // A point that would stand before the window's start would be cut off, so it follows the timeline.
      return depth !== undefined && depth <= sent ? { ...item, depth } : item;
    });
    return fitting(items, room).reverse();
  },
};
