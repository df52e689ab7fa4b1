import { briefly } from '../../recall/facts';
import { countTokens } from '../../story/tokens';
import { claimFor } from '../ledger/lay-out';
import { possibleUpdates } from '../ledger/updates';
import type { Item } from '../memory';
import { sourcesOf } from '../sources';
import type { SectionRule } from './rule';

/** Facts follow the old scenes, so that they have the last word. The text that the site still sends may change them. */
const LAST_KNOWN = '[Last known]\n';
/** Facts that no fold has compared may disagree. */
const IN_ORDER = '[Last known; the latest holds]\n';

/** What bears on this turn, in whatever room is left: old scenes, each with its age, and then what is so now. */
export const recallSection: SectionRule<'recall'> = {
  name: 'recall',
  heading: '[Recalled from earlier in the story]',
  isStable: false,
  fill({ input, plan, recall, room, said }) {
    if (!recall || !input.settings.recall || plan.windowStart === 0 || room <= 0) return [];
    const { index, ...turn } = recall;
    const { lines, replaced } = plan.ledger;
    const { scenes, facts } = index.search({
      ...turn,
      before: plan.recallEnd,
      length: input.passages.length,
      tokens: room - (lines.length > 0 ? countTokens(IN_ORDER) : 0),
      known: said,
      facts: lines,
      replaced,
      updates: possibleUpdates(plan.ledger),
    });
    const items = scenes.map(
      ({ label, lines }): Item => ({
        label,
        separator: '\n',
        claims: lines.map(({ text, passage }) => ({ text, kind: 'quote', sources: sourcesOf([passage]) })),
      }),
    );
    const claims = facts.map((line) => claimFor(briefly(line), [line]));
    const label = facts.every(({ folded, mark }) => folded || mark) ? LAST_KNOWN : IN_ORDER;
    return claims.length > 0 ? [...items, { label, separator: '\n', claims, kind: 'model' }] : items;
  },
};
