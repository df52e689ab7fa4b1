import { splitSentences } from '../../story/sentences';
import { lengthWithin } from '../../story/tokens';
import { passageFinder } from '../locate';
import type { Marks } from '../marks';
import type { Item } from '../memory';
import { sourcesOf } from '../sources';
import { armed, dueNotes } from '../waiting/due';
import { headingTokens, itemTokens, lineTokens } from '../wording';
import type { SectionRule } from './rule';

/** Of the budget, what the stable sections leave free for these notes. */
const KEPT_SHARE = 0.25;
/** Of the room that is left, what they may take from recall. */
const MOST_OF_ROOM = 2 / 3;
/** After this many have not fitted, the room is as good as full. */
const MOST_MISSES = 20;
/** A summary of a message tells what was so then. */
const EARLIER = '[Earlier in the story] ';

/** Notes whose subject has come up. Those on a message come first, in story order, so that standing notes have the last word. */
export const waitingNotesSection: SectionRule<'waitingNote'> = {
  name: 'waitingNote',
  heading: '[Notes that bear on this scene]',
  isStable: false,
  fill({ input, plan, recall, room, said }) {
    if (armed(input.marks).length === 0) return [];
    const kept = roomForWaitingNotes(input.marks, plan.budget);
    const recalls = input.settings.recall && plan.windowStart > 0;
    const find = passageFinder(input.passages);
    const sent = new Map<string, { item: Item; place: number }>();
    let left = recalls ? Math.min(room, Math.max(kept, room * MOST_OF_ROOM)) : room;
    let misses = 0;
    for (const { text, sources: [anchor] = [] } of dueNotes(input, recall)) {
      const place = anchor && find(anchor);
      // Its message is gone, or the site still sends that word for word.
      if (anchor && (place === undefined || place >= plan.recallEnd)) continue;
      if (sent.has(text) || `\n${said}\n`.includes(`\n${text}\n`)) continue;
      const itemOf = (words: string): Item =>
        place === undefined
          ? { claims: [{ text: words, kind: 'edited', sources: [] }] }
          : { label: EARLIER, claims: [{ text: words, kind: 'summary', sources: sourcesOf([place]) }] };
      const words = sent.size === 0 && !anchor ? startOf(text, left) : text;
      const tokens = itemTokens(itemOf(words));
      if (words && tokens <= left) {
        sent.set(text, { item: itemOf(words), place: place ?? input.passages.length });
        left -= tokens;
      } else if (++misses > MOST_MISSES) break;
    }
    return [...sent.values()].sort((a, b) => a.place - b.place).map(({ item }) => item);
  },
};

/** The same on every turn, whether or not a note is due, so that the stable sections stay in the site's cache. */
export function roomForWaitingNotes(marks: Marks, budget: number): number {
  const most = Math.floor(budget * KEPT_SHARE);
  let tokens = 0;
  for (const note of armed(marks)) {
    tokens += lineTokens(note.sources ? EARLIER + note.text : note.text);
    if (tokens >= most) break;
  }
  return tokens && Math.min(most, tokens + headingTokens(waitingNotesSection));
}

/** As many of a text's first sentences as fit. */
function startOf(text: string, tokens: number): string {
  if (lineTokens(text) <= tokens) return text;
  const most = tokens > 1 ? lengthWithin(text, tokens - 1) : 0;
  let end = 0;
  for (const sentence of splitSentences(text)) {
    const from = text.indexOf(sentence, end);
    if (from < 0 || from + sentence.length > most) break;
    end = from + sentence.length;
  }
  // Lore is often one long list, which can stop after any item.
  return text.slice(0, end || Math.max(0, ...[...text.slice(0, most).matchAll(/[,;\n]/g)].map(({ index }) => index)));
}
