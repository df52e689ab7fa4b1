import type { PlanInput } from './tree';

/** What holds a memory below the budget that the writer set: its share of the prompt, the site's field, or the story's room. */
export type BudgetLimit = 'share' | 'field' | 'story';

/** The tokens that the whole memory may take. */
export function budgetOf({ settings, capacity }: PlanInput): { budget: number; limitedBy?: BudgetLimit } {
  if (!capacity) return { budget: settings.budget };
  const limits: [BudgetLimit | undefined, number][] = [
    [undefined, settings.budget],
    ['field', capacity.fieldTokens ?? Number.POSITIVE_INFINITY],
    ['story', capacity.storyTokens / 2],
    ['share', (capacity.promptTokens * settings.promptShare) / 100],
  ];
  const [limitedBy, tokens] = limits.reduce((least, limit) => (limit[1] < least[1] ? limit : least));
  return { budget: Math.max(0, Math.floor(tokens)), limitedBy };
}
