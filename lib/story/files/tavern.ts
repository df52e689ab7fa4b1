import * as v from 'valibot';
import { InputError } from '../input-error';
import type { Passage } from '../passage';
import { expectShape, parseJson, type Saved } from './saved';
import { messageToPassage } from './tavern-message';

const headerSchema = v.union([v.object({ chat_metadata: v.unknown() }), v.object({ user_name: v.string() })]);
const messageSchema = v.looseObject({ mes: v.string() });

export function isTavernRow(row: unknown): boolean {
  return v.is(messageSchema, row) || v.is(headerSchema, row);
}

/** A SillyTavern or TavernAI chat: a header, then one message to a line. */
export function readTavernLines(text: string): Saved {
  const passages = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      line.trim() ? readRow(parseJson(line.trim(), `Line ${index + 1}`), `Line ${index + 1}`) : [],
    );
  return { passages };
}

/** The same rows as one JSON list. */
export function readTavernList(rows: readonly unknown[]): Saved {
  return { passages: rows.flatMap((row, index) => readRow(row, `Item ${index + 1}`)) };
}

function readRow(row: unknown, where: string): Passage | [] {
  if (typeof row !== 'object' || row === null || Array.isArray(row)) {
    throw new InputError(`${where} is not a chat message.`);
  }
  if (!('mes' in row) && v.is(headerSchema, row)) return [];
  return messageToPassage(expectShape(messageSchema, row, where)) ?? [];
}
