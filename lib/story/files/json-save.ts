import * as v from 'valibot';
import { type ErrorCode, InputError } from '../../errors';
import { readAgnai } from './chats/agnai';
import { readCharacterAi } from './chats/character-ai';
import { readChatGpt } from './chats/chatgpt';
import { readOpenWebUi } from './chats/open-webui';
import { readRisu } from './chats/risu';
import { isTavernRow, readTavernList } from './chats/tavern';
import { readTextGen } from './chats/textgen';
import { readKobold } from './kobold';
import { readMikupad } from './mikupad';
import { readNovelAiScenario, readNovelAiStory } from './novelai';
import { hasField, type Saved } from './saved';

const titledSchema = v.object({ title: v.nullable(v.string()) });

const refuse = (code: ErrorCode) => (): never => {
  throw new InputError(code);
};

/** Each kind of file, by fields that give it away. The first that fits is taken. */
const KINDS: [fields: string[], read: (save: unknown) => Saved | Saved[]][] = [
  [['storyContainerVersion'], readNovelAiStory],
  [['scenarioVersion'], readNovelAiScenario],
  [['prompt', 'actions'], readKobold],
  [['gamestarted'], readKobold],
  [['prompt'], readMikupad],
  [['mapping'], readChatGpt],
  [['chat'], readOpenWebUi],
  [['history'], readOpenWebUi],
  [['histories'], readCharacterAi],
  [['internal'], readTextGen],
  [['data_visible'], readTextGen],
  [['type', 'data'], readRisu],
  [['messages'], readAgnai],
  // These are easily picked by mistake.
  [['lorebookVersion'], refuse('file.isLorebook')],
  [['entries'], refuse('file.isWorldInfo')],
  [['first_mes'], refuse('file.isCard')],
  [['spec'], refuse('file.isCard')],
  [['keys'], refuse('file.isStoryCards')],
  [['partNumber'], refuse('file.isBackupPart')],
  [['adventure'], refuse('file.isBackupPart')],
];

/** Tells the apps' JSON files apart by their fields, since most of them end in .json. */
export function readJsonSave(save: unknown): Saved[] {
  const items: unknown[] = Array.isArray(save) ? save : [save];
  if (isTavernRow(items[0])) return [readTavernList(items)];
  return items.flatMap((item) => {
    try {
      return readItem(item);
    } catch (fault) {
      if (!(fault instanceof InputError) || !v.is(titledSchema, item)) throw fault;
      return { title: item.title, passages: [], fault };
    }
  });
}

function readItem(item: unknown): Saved | Saved[] {
  const [, read] = KINDS.find(([fields]) => fields.every((field) => hasField(item, field))) ?? [];
  if (!read) throw new InputError('file.unknownJson');
  return read(item);
}
