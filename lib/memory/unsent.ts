import { itemsOf, type Memory } from './memory';
import { noteTexts } from './notes';
import type { Plan, PlanInput } from './tree';

const squashed = (text: string) => text.replace(/\s+/g, '');

/** How many of the writer's notes, edits and plot points are due in this memory, and shortened or left out for room. */
export function countUnsent({ marks }: PlanInput, plan: Plan, memory: Memory): number {
  const due = [
    ...noteTexts(marks),
    ...plan.timeline.flatMap(({ mark }) => marks.edits.find(({ id }) => id === mark)?.text ?? []),
    ...plan.corrections.map(({ text }) => text),
    ...plan.plotPoints.flatMap(({ id, text }) => (id ? text : [])),
  ].filter((text) => !marks.blocked.some((untrue) => text.includes(untrue.text)));
  if (due.length === 0) return 0;
  const sent = squashed(
    itemsOf(memory)
      .flatMap(({ claims }) => claims.map(({ text }) => text))
      .join(''),
  );
  return due.filter((text) => !sent.includes(squashed(text))).length;
}
