import { hash } from '../story/hash';
import type { Exportable } from './exportable';
import { siteEntries } from './site-entries';

/** NovelAI's own priority for lore. Higher goes earlier in the prompt. */
const LORE_PRIORITY = 400;

/** A NovelAI lorebook with all of its entries in one category. */
export function toLorebook(memory: Exportable): object {
  const category = uuid(memory.title, memory.category);
  const entries = siteEntries(memory);
  return {
    lorebookVersion: 4,
    entries: entries.map(({ label, text, key }, index) => ({
      id: uuid(category, String(index), label),
      displayName: label,
      text,
      category,
      keys: key ? [key] : [],
      enabled: true,
      forceActivation: !key,
      keyRelative: false,
      nonStoryActivatable: false,
      searchRange: 1000,
      lastUpdatedAt: 0,
      loreBiasGroups: [],
      contextConfig: {
        prefix: '',
        suffix: '\n',
        tokenBudget: 2048,
        reservedTokens: 0,
        budgetPriority: LORE_PRIORITY + entries.length - 1 - index,
        trimDirection: 'trimBottom',
        insertionType: 'newline',
        maximumTrimType: 'sentence',
        insertionPosition: -1,
      },
    })),
    categories: [{ id: category, name: memory.category, enabled: true, createSubcontext: false }],
    settings: { orderByKeyLocations: false },
  };
}

/** Made from content, so that exporting twice gives the same ids. */
function uuid(...parts: string[]): string {
  const hex = hash('a', ...parts) + hash('b', ...parts);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}
