import * as v from 'valibot';
import { checkCount, LIMITS } from '../../limits';
import { expectShape, hasField, type Place, parseJson, type Saved } from '../saved';
import { messageToPassage, type TavernMessage } from '../tavern-message';

const HEADER_FIELDS = ['chat_metadata', 'user_name', 'character_name', 'character_names'];

/** Chub wraps the text of a reply. */
const wrapped = v.pipe(
  v.object({ message: v.string() }),
  v.transform(({ message }) => message),
);
const messageSchema = v.looseObject({ mes: v.union([v.string(), wrapped]) });

export function isTavernRow(row: unknown): boolean {
  return hasField(row, 'mes') || isHeader(row);
}

function isHeader(row: unknown): boolean {
  return !hasField(row, 'mes') && HEADER_FIELDS.some((field) => hasField(row, field));
}

/** A SillyTavern, TavernAI or Chub chat: a header, then one message to a line. */
export function tavernMessages(text: string): TavernMessage[] {
  // Not splitLines: JSON may hold other line separators inside a string.
  const lines = text.split(/\r\n?|\n/, LIMITS.lines + 1);
  checkCount(lines.length, 'lines');
  return lines.flatMap((line, index) => {
    const place = { line: index + 1 };
    return line.trim() ? readRow(parseJson(line.trim(), place), place) : [];
  });
}

/** The same rows as one JSON list. */
export function readTavernList(rows: readonly unknown[]): Saved {
  return toSaved(rows.flatMap((row) => readRow(row)));
}

function readRow(row: unknown, place?: Place): TavernMessage[] {
  return isHeader(row) ? [] : [expectShape(messageSchema, hasField(row, 'mes') ? row : {}, place)];
}

/** Every app's messages are read as SillyTavern's are, so a chat that moves there keeps its summaries. */
export function toSaved(messages: readonly TavernMessage[]): Saved {
  return { passages: messages.flatMap((message) => messageToPassage(message) ?? []) };
}
