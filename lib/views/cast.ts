import { type Character, findCast } from '../cast';
import type { OpenStory } from '../story-state/open-story';

/** The summariser's own list rests on the text alone, or a span's prompt would depend on which spans were read before it. */
export function castView({ input, plan }: OpenStory): Character[] {
  return findCast(input.passages, input.marks.cast, plan.ledger.lines);
}
