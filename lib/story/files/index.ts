import { InputError } from '../input-error';
import type { Story } from '../passage';
import { readPlainText } from './plain-text';
import { decodeText } from './saved';
import { readTavernLines } from './tavern';

/** Reads any story file that we import. Throws an InputError that names the cause. */
export function readStory(name: string, bytes: Uint8Array): Story {
  const text = decodeText(bytes, 'The file');
  const { title, passages } = /\.jsonl$/i.test(name) ? readTavernLines(text) : readPlainText(text);
  if (passages.length === 0) throw new InputError('The file has no story in it.');
  return { title: title || name.replace(/^.*[\\/]|\.\w+$/g, ''), passages };
}
