import * as v from 'valibot';
import { InputError } from '../../errors';
import { LIMITS } from '../limits';
import type { Passage } from '../passage';

/** What a reader finds in a file. The file's name stands in for a missing title. */
export interface Saved {
  title?: string | null;
  passages: Passage[];
}

const decoder = new TextDecoder('utf-8', { fatal: true });
const notText = (what: string) =>
  new InputError(`${what} is not UTF-8 text. If it is a story, save it again as UTF-8.`);

export function decodeText(bytes: Uint8Array, what: string): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw notText(what);
  }
}

/** A piece at a time, since decoding a large backup at once holds the thread for a second. */
export async function decodeBlob(blob: Blob, what: string): Promise<string> {
  let text = '';
  try {
    for await (const piece of blob.stream().pipeThrough(new TextDecoderStream('utf-8', { fatal: true }))) text += piece;
  } catch (error) {
    throw error instanceof TypeError ? notText(what) : error;
  }
  return text;
}

export function parseJson(text: string, what: string): unknown {
  checkNesting(text, what);
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${what} is not valid JSON. It may be cut short or damaged.`);
  }
}

/** Counted on the text, since parsing millions of open brackets is itself slow. */
function checkNesting(text: string, what: string): void {
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '\\') i++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > LIMITS.nesting) {
      throw new InputError(`${what} is nested more than ${LIMITS.nesting} levels deep.`);
    }
  }
}

/** Checks outside data, naming the first field that is wrong. */
export function expectShape<T>(schema: v.GenericSchema<unknown, T>, value: unknown, what: string): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const field = v.getDotPath(result.issues[0]);
  throw new InputError(`${what} is damaged: ${field ? `"${field}" is missing or` : 'it is'} of the wrong kind.`);
}
