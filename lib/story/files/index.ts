import { InputError } from '../../errors';
import { checkCount, checkStorySize } from '../limits';
import type { Story } from '../passage';
import { tavernMessages, toSaved } from './chats/tavern';
import { decodeText } from './decode';
import { STORY_EXTENSIONS } from './extensions';
import { readJsonSave } from './json-save';
import { readNovelAiDocument } from './novelai';
import { readPlainText } from './plain-text';
import { excerpt, parseJson, type Saved } from './saved';
import { tidyParagraph } from './tidy';
import { isZip } from './zip';
import { readZipSave } from './zip-save';

const JSON_NAME = /\.(?:jsonl?|story|scenario|lorebook)$/i;
const ZIP_NAME = /\.(?:zip|docx|epub|kaistory)$/i;
const JSON_START = /^\s*(?:\[\s*)?\{\s*"[^"\n]{1,100}"\s*:/;
/** A whole object on the first line, with more to come. */
const JSON_LINES = /^\s*\{[^\n\r]*\}[ \t]*[\n\r]\s*\S/;
const FORMATTED = /^\s*(?:%PDF-|\{\\rtf|<!doctype html|<html|<\?xml)/i;
/** Base64 for the MessagePack tag that every NovelAI document opens with. */
const NOVELAI_DOCUMENT = /^\s*1BQA[\w+/]{12}/;
const MOST_LISTED = 20;

export interface FileStory extends Story {
  /** What the library knows it by: the file's name, and which of the file's stories it is. */
  readonly source: string;
  /** Why it cannot be chosen. */
  readonly fault?: InputError;
}

/** The stories in any file that we import, one at least. Throws an InputError that names the cause. */
export function readStories(name: string, bytes: Uint8Array): FileStory[] {
  checkStorySize(bytes.length);
  const saves = isZip(bytes) ? readZipSave(bytes) : readText(name, decodeText(bytes));
  const stem = name.replace(/^.*[\\/]/s, '').replace(/\.\w+$/, '');
  const stories = saves.flatMap(({ title, id, passages, fault }, index) => {
    checkCount(passages.length, 'passages');
    if (passages.length === 0 && !fault) return [];
    const source = id || saves.length > 1 ? `${name}#${id || index}` : name;
    return { title: (tidyParagraph(title ?? '') || stem || 'Untitled').slice(0, 200), passages, source, fault };
  });
  if (stories.every(({ fault }) => fault)) throw stories[0]?.fault ?? new InputError('file.noStory');
  return stories;
}

/** A file's only story, or the one that `pick` names by its number or title. */
export function readStory(name: string, bytes: Uint8Array, pick?: string): FileStory {
  const stories = readStories(name, bytes);
  const wanted = pick?.trim().toLowerCase() ?? '';
  const numbered = /^\d+$/.test(wanted) ? stories[Number(wanted) - 1] : undefined;
  const titled = (fits: (title: string) => boolean) => {
    const found = stories.filter(({ title }) => fits(title.toLowerCase()));
    return found.length === 1 ? found[0] : undefined;
  };
  const story = numbered ?? titled((title) => title === wanted) ?? titled((title) => title.includes(wanted));
  if (story?.fault) throw story.fault;
  if (story) return story;
  const listed = stories.slice(0, MOST_LISTED).map(({ title }, index) => `${index + 1}. ${excerpt(title)}`);
  const list = [...listed, ...(stories.length > MOST_LISTED ? ['…'] : [])].join('; ');
  throw wanted
    ? new InputError('file.noSuchStory', { pick: excerpt(pick ?? ''), list })
    : new InputError('file.several', { count: stories.length, list });
}

/** Content outranks the name, which a download or an editor may have changed. */
function readText(name: string, text: string): Saved[] {
  if (text.trim() === '') throw new InputError('file.empty');
  if (FORMATTED.test(text) || (/\.doc$/i.test(name) && text.includes('\0'))) throw new InputError('file.formatted');
  const isJson = JSON_START.test(text);
  const [extension] = ZIP_NAME.exec(name) ?? [];
  if (extension && !isJson) throw new InputError('file.notZip', { extension });
  if (text.includes('\0')) throw new InputError('file.binary', { extensions: STORY_EXTENSIONS.join(', ') });
  if (NOVELAI_DOCUMENT.test(text)) return [readNovelAiDocument(text)];
  if (!isJson && !JSON_NAME.test(name)) return [readPlainText(text)];
  const oneValue = /^\s*(?:\[|\{\s*[\n\r])/.test(text) || !/[\n\r]/.test(text.trim());
  const byLine = JSON_LINES.test(text) || (/\.jsonl$/i.test(name) && !oneValue);
  return byLine ? [toSaved(tavernMessages(text))] : readJsonSave(parseJson(text));
}
