import * as v from 'valibot';
import { InputError } from '../../errors';
import { checkCount, LIMITS } from '../limits';
import type { Passage } from '../passage';
import { expectShape, parseJson, type Saved } from './saved';
import { messageToPassage } from './tavern-message';

const headerSchema = v.union(
  ['chat_metadata', 'user_name', 'character_name', 'character_names'].map((field) =>
    v.object({ [field]: v.unknown() }),
  ),
);
const messageSchema = v.looseObject({ mes: v.string() });

export function isTavernRow(row: unknown): boolean {
  return v.is(messageSchema, row) || v.is(headerSchema, row);
}

/** A SillyTavern or TavernAI chat: a header, then one message to a line. */
export function readTavernLines(text: string): Saved {
  // Not splitLines: JSON may hold other line separators inside a string.
  const lines = text.split(/\r\n?|\n/, LIMITS.lines + 1);
  checkCount(lines.length, LIMITS.lines, 'lines');
  const passages = lines.flatMap((line, index) => {
    const where = `Line ${index + 1}`;
    return line.trim() ? readRow(parseJson(line.trim(), where), where) : [];
  });
  return { passages };
}

/** The same rows as one JSON list. */
export function readTavernList(rows: readonly unknown[]): Saved {
  return { passages: rows.flatMap((row, index) => readRow(row, `Item ${index + 1}`)) };
}

function readRow(row: unknown, where: string): Passage | [] {
  const hasText = typeof row === 'object' && row !== null && 'mes' in row;
  if (hasText) return messageToPassage(expectShape(messageSchema, row, where)) ?? [];
  if (v.is(headerSchema, row)) return [];
  throw new InputError(`${where} is not a SillyTavern message: it has no "mes" field.`);
}
