import { splitSentences } from '../../story/sentences';
import { countTokens } from '../../story/tokens';
import { pickAgain } from '../../summarize/draft';
import { joinLines } from '../../summarize/task';
import type { Item } from '../memory';
import { noteTexts } from '../notes';
import { sourcesOf } from '../sources';
import { lineTokens } from '../wording';
import type { SectionRule } from './rule';

/** The writer's notes, then the edits that the method has no place for in the timeline. */
export const notesSection: SectionRule<'note'> = {
  name: 'note',
  heading: '[Notes]',
  isStable: true,
  fill({ input, plan, room }) {
    const notes = [
      ...noteTexts(input.marks).map((text) => ({ text, sources: sourcesOf([]) })),
      ...plan.corrections.map((entry) => ({ text: entry.text, sources: sourcesOf([entry]) })),
    ];
    const items: Item[] = [];
    let left = room;
    for (const note of notes) {
      const text = within(note.text, left - 1);
      if (!text) continue;
      items.push({ claims: [{ text, kind: 'edited', sources: note.sources }] });
      left -= lineTokens(text);
    }
    return items;
  },
};

/** A note is refused if it is too long, but the site's prompt can shrink afterwards. */
function within(text: string, tokens: number): string {
  if (countTokens(text) <= tokens) return text;
  const lines = splitSentences(text).map((sentence) => ({ text: sentence, passage: 0 }));
  return tokens > 0 ? joinLines(pickAgain(lines, tokens)) : '';
}
