import * as v from 'valibot';
import { InputError } from '../../../errors';
import { checkCount, checkStorySize } from '../../limits';
import { decodeText } from '../decode';
import { expectShape, hasField, maybeText, parseJson } from '../saved';
import { tidyMessage, tidyParagraph } from '../tidy';

/** One entry of another app's lore, as its writer left it: macros are not filled in. */
export interface LoreEntry {
  /** The writer's label for it, which no app sends to the model. It may be empty. */
  title: string;
  text: string;
  /** Words that bring it up. One written as /pattern/flags is a regular expression to its app. */
  keys: string[];
  alwaysOn: boolean;
  enabled: boolean;
}

export interface Lore {
  format: 'worldInfo' | 'lorebook' | 'storyCards';
  entries: LoreEntry[];
}

const flag = v.nullish(v.boolean());
const keys = v.nullish(
  v.union([
    v.array(v.string()),
    v.pipe(
      v.string(),
      v.transform((list) => list.split(',')),
    ),
  ]),
);

const worldEntry = v.object({
  content: maybeText,
  comment: maybeText,
  constant: flag,
  key: keys,
  disable: flag,
  // A book from a character card has other names for these two.
  keys,
  enabled: flag,
});
const worldInfoSchema = v.object({ entries: v.record(v.string(), worldEntry) });
const lorebookSchema = v.object({
  entries: v.array(
    v.object({
      text: maybeText,
      displayName: maybeText,
      keys,
      enabled: flag,
      forceActivation: flag,
      category: maybeText,
    }),
  ),
  categories: v.nullish(v.array(v.object({ id: maybeText, enabled: flag })), []),
});
const cardsSchema = v.array(v.object({ title: maybeText, keys, value: maybeText, entry: maybeText }));

/** A SillyTavern World Info book, a NovelAI lorebook or AI Dungeon story cards. Entries with no text are left out. */
export function readLore(bytes: Uint8Array): Lore {
  checkStorySize(bytes.length);
  const { format, entries } = loreOf(parseJson(decodeText(bytes)));
  checkCount(entries.length, 'passages');
  return { format, entries: entries.filter(({ text }) => text !== '') };
}

function loreOf(file: unknown): Lore {
  if (hasField(file, 'lorebookVersion')) return { format: 'lorebook', entries: readLorebook(file) };
  if (Array.isArray(file) && hasField(file[0], 'keys')) return { format: 'storyCards', entries: readCards(file) };
  if (!Array.isArray(file) && hasField(file, 'entries')) return { format: 'worldInfo', entries: readWorldInfo(file) };
  throw new InputError('file.notLore');
}

function readWorldInfo(file: unknown): LoreEntry[] {
  return Object.values(expectShape(worldInfoSchema, file).entries).map((entry) => ({
    ...worded(entry.comment, entry.content, entry.key ?? entry.keys),
    alwaysOn: entry.constant === true,
    enabled: !entry.disable && entry.enabled !== false,
  }));
}

function readLorebook(file: unknown): LoreEntry[] {
  const { entries, categories } = expectShape(lorebookSchema, file);
  const switchedOff = new Set(categories.filter(({ enabled }) => enabled === false).map(({ id }) => id));
  return entries.map((entry) => ({
    ...worded(entry.displayName, entry.text, entry.keys),
    alwaysOn: entry.forceActivation === true,
    enabled: entry.enabled !== false && !switchedOff.has(entry.category),
  }));
}

function readCards(file: unknown): LoreEntry[] {
  return expectShape(cardsSchema, file).map((card) => ({
    ...worded(card.title, card.value ?? card.entry, card.keys),
    alwaysOn: false,
    enabled: true,
  }));
}

function worded(title?: string | null, text?: string | null, keys?: string[] | null) {
  return {
    title: tidyParagraph(title ?? ''),
    text: tidyMessage(text ?? ''),
    keys: [...new Set(keys?.map(tidyParagraph).filter(Boolean))],
  };
}
