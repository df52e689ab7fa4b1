import * as v from 'valibot';
import { InputError } from '../../errors';
import { checkCount } from '../limits';
import type { Passage } from '../passage';

/** What a reader finds in a file. The file's name stands in for a missing title. */
export interface Saved {
  title?: string | null;
  /** The app's own id for it, which tells it from the others in its file. */
  id?: string | null;
  passages: Passage[];
  /** Why it cannot be read. One chat of many may be broken, and the writer may want another. */
  fault?: InputError;
}

/** Where in a file a fault lies: a line of it, or a member of its zip. */
export type Place = { line: number } | { part: string };

export function parseJson(text: string, place?: Place): unknown {
  checkNesting(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(place ? ('line' in place ? 'file.lineNotJson' : 'file.partNotJson') : 'file.notJson', place);
  }
}

/** Counted on the text, since parsing millions of open brackets is itself slow. */
function checkNesting(text: string): void {
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '\\') i++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') checkCount(++depth, 'nesting');
  }
}

/** Checks outside data, naming the first field that is wrong. */
export function expectShape<T>(schema: v.GenericSchema<unknown, T>, value: unknown, place?: Place): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const code = place ? ('line' in place ? 'file.lineWrongField' : 'file.partWrongField') : 'file.wrongField';
  throw new InputError(code, { ...place, field: excerpt(v.getDotPath(result.issues[0]) ?? '.') });
}

/** Text from a file, made fit for a one-line message. */
export const excerpt = (text: string) => text.slice(0, 80).replace(/\s+/g, ' ');

export const hasField = (value: unknown, field: string): boolean =>
  typeof value === 'object' && value !== null && field in value;

export const maybeText = v.nullish(v.string());
