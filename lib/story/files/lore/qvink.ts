import * as v from 'valibot';
import type { Passage } from '../../passage';
import { messageToPassage, type TavernMessage } from '../tavern-message';
import { tidyMessage } from '../tidy';

/** What qvink's Message Summarize extension for SillyTavern has kept about one message. */
export interface MessageSummary {
  /** The message as it now reads. Its hash is the one that the story has for it. */
  passage: Passage;
  /** The message's place in the list that was given, from 0, which tells it from others of the same text. */
  message: number;
  text: string;
  /** The writer wrote or corrected it. Otherwise a model did, with no check. */
  edited: boolean;
  /** The writer marked it for long-term memory. */
  remembered: boolean;
  /** The writer kept it out of memory. */
  excluded: boolean;
}

const flag = v.optional(v.unknown());
const summarisedSchema = v.object({
  extra: v.object({ qvink_memory: v.object({ memory: v.string(), edited: flag, remember: flag, exclude: flag }) }),
});

/** From the messages of a live chat or a file. A message's `extra` is that of its selected swipe. */
export function qvinkSummaries(messages: readonly TavernMessage[]): MessageSummary[] {
  return messages.flatMap((row, message) => {
    if (!v.is(summarisedSchema, row)) return [];
    const { memory, edited, remember, exclude } = row.extra.qvink_memory;
    // Summarised messages are often hidden to save room.
    const passage = messageToPassage({ ...(row as TavernMessage), is_system: false });
    const text = tidyMessage(memory);
    return passage && text
      ? { passage, message, text, edited: !!edited, remembered: !!remember, excluded: !!exclude }
      : [];
  });
}
