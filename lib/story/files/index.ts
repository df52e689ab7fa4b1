import { InputError } from '../../errors';
import { checkCount, checkStorySize, LIMITS } from '../limits';
import type { Story } from '../passage';
import { readAiDungeonBackup } from './ai-dungeon';
import { STORY_EXTENSIONS } from './extensions';
import { readJsonSave } from './json-save';
import { readNovelAiDocument } from './novelai';
import { readPlainText } from './plain-text';
import { decodeText, parseJson, type Saved } from './saved';
import { readTavernLines } from './tavern';
import { tidyParagraph } from './tidy';

const JSON_NAME = /\.(?:jsonl?|story|scenario|lorebook)$/i;
const JSON_START = /^\s*(?:\[\s*)?\{\s*"[^"\n]{1,100}"\s*:/;
/** A whole object on the first line, with more to come. */
const JSON_LINES = /^\s*\{[^\n\r]*\}[ \t]*[\n\r]\s*\S/;
const FORMATTED = /^\s*(?:%PDF-|\{\\rtf|<!doctype html|<html|<\?xml)/i;
/** Base64 for the MessagePack tag that every NovelAI document opens with. */
const NOVELAI_DOCUMENT = /^\s*1BQA[\w+/]{12}/;
const READABLE = `Erstwhile reads ${STORY_EXTENSIONS.join(', ')}.`;

/** Reads any story file that we import. Throws an InputError that names the cause. */
export function readStory(name: string, bytes: Uint8Array): Story {
  checkStorySize(bytes.length);
  const { title, passages } = isZip(bytes) ? readAiDungeonBackup(bytes) : readText(name, decodeText(bytes, 'The file'));
  if (passages.length === 0) throw new InputError('The file has no story in it.');
  checkCount(passages.length, LIMITS.passages, 'passages');
  const stem = name
    .split(/[\\/]/)
    .at(-1)
    ?.replace(/\.\w+$/, '');
  return { title: (tidyParagraph(title ?? '') || stem || 'Untitled').slice(0, 200), passages };
}

function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

/** Content outranks the name, which a download or an editor may have changed. */
function readText(name: string, text: string): Saved {
  if (text.trim() === '') throw new InputError('The file is empty.');
  if (text.includes('\0')) throw new InputError(`The file is binary, or is not UTF-8 text. ${READABLE}`);
  if (FORMATTED.test(text)) throw new InputError('This is a formatted document. Save it as plain text (.txt) first.');
  if (/\.zip$/i.test(name)) throw new InputError('The file is named .zip but is not a zip.');
  if (NOVELAI_DOCUMENT.test(text)) return readNovelAiDocument(text);
  if (!JSON_NAME.test(name) && !JSON_START.test(text)) return readPlainText(text);
  const oneValue = /^\s*(?:\[|\{\s*[\n\r])/.test(text) || !/[\n\r]/.test(text.trim());
  const byLine = JSON_LINES.test(text) || (/\.jsonl$/i.test(name) && !oneValue);
  return byLine ? readTavernLines(text) : readJsonSave(parseJson(text, 'The file'));
}
