import { methodRule } from './methods';
import type { PlanInput } from './tree';

/** What holds a memory below the budget that the writer set: its share of the prompt, the site's field, or the story's room. */
export type BudgetLimit = 'share' | 'field' | 'story';

/** A budget that the writer has not set follows the site's prompt. */
const GROWN = { share: 0.2, most: 8000 };

/** The tokens that the whole memory may take. */
export function budgetOf({ settings, capacity }: PlanInput): { budget: number; limitedBy?: BudgetLimit } {
  if (!capacity) return { budget: settings.budget };
  const grows = settings.budgetGrows && methodRule(settings).yieldsRoom;
  const grown = grows ? Math.min(capacity.promptTokens * GROWN.share, GROWN.most) : 0;
  const limits: [BudgetLimit | undefined, number][] = [
    [undefined, Math.max(settings.budget, grown)],
    ['field', capacity.fieldTokens ?? Number.POSITIVE_INFINITY],
    ['story', capacity.storyTokens / 2],
    ['share', (capacity.promptTokens * settings.promptShare) / 100],
  ];
  const [limitedBy, tokens] = limits.reduce((least, limit) => (limit[1] < least[1] ? limit : least));
  return { budget: Math.max(0, Math.floor(tokens)), limitedBy };
}
