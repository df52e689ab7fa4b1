import { InputError } from '../../../errors';
import { checkStorySize } from '../../limits';
import { keyPassage } from '../../passage';
import { tavernMessages } from '../chats/tavern';
import { decodeText } from '../decode';
import type { TavernMessage } from '../tavern-message';
import { readLore } from './entries';
import { qvinkSummaries } from './qvink';

/** A chat's file and the open chat give one import, so either undoes the other. */
const SUMMARIES_NAME = 'qvink';

export function summariesIn(messages: readonly TavernMessage[]) {
  const summaries = qvinkSummaries(messages).map((each) => ({ ...each, passage: keyPassage(each.passage).hash }));
  if (summaries.length === 0) throw new InputError('notes.noSummaries');
  return { name: SUMMARIES_NAME, summaries };
}

/** What a file has for a story's notes: a book's entries, or the summaries in a chat. */
export function readNotesFile(name: string, bytes: Uint8Array) {
  checkStorySize(bytes.length);
  if (/\.jsonl$/i.test(name)) return summariesIn(tavernMessages(decodeText(bytes)));
  const { entries } = readLore(bytes);
  if (entries.length === 0) throw new InputError('notes.noEntries');
  return { name, entries };
}
