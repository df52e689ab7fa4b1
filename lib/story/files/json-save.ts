import { InputError } from '../../errors';
import { readKobold } from './kobold';
import { readMikupad } from './mikupad';
import { readNovelAiScenario, readNovelAiStory } from './novelai';
import type { Saved } from './saved';
import { isTavernRow, readTavernList } from './tavern';

/** Files that are easily picked by mistake, by a field that gives each away. */
const NOT_STORIES = {
  lorebookVersion: 'a NovelAI lorebook',
  entries: 'a SillyTavern World Info book',
  first_mes: 'a character card',
  spec: 'a character card',
  keys: 'a set of AI Dungeon story cards',
  partNumber: 'one part of an AI Dungeon backup (import the whole .zip)',
  adventure: 'one part of an AI Dungeon backup (import the whole .zip)',
};

/** Tells the sites' JSON files apart by their fields, since most of them end in .json. */
export function readJsonSave(save: unknown): Saved {
  const rows: unknown[] = Array.isArray(save) ? save : [save];
  const [first] = rows;
  const has = (field: string) => typeof first === 'object' && first !== null && field in first;
  if (isTavernRow(first)) return readTavernList(rows);
  if (rows.length === 1) {
    if (has('storyContainerVersion')) return readNovelAiStory(first);
    if (has('scenarioVersion')) return readNovelAiScenario(first);
    if (has('prompt')) return has('actions') || has('gamestarted') ? readKobold(first) : readMikupad(first);
  } else if (has('storyContainerVersion') || has('prompt')) {
    throw new InputError('This file holds several stories. Export them one at a time.');
  }
  const [, kind] = Object.entries(NOT_STORIES).find(([field]) => has(field)) ?? [];
  if (kind) throw new InputError(`This is ${kind}, not a story.`);
  throw new InputError('This JSON is not a story saved by SillyTavern, NovelAI, Kobold or mikupad.');
}
