import type { SiteInfo } from '../../protocol/page';
import { messageToPassage } from '../../story/files/tavern-message';
import type { Passage } from '../../story/passage';
import { nextTask } from '../page/next-task';
import type { ChatMessage, Context } from './context';
import { type Cutter, cutterFor } from './regex';

const AT_A_TIME = 200;

const known = new WeakMap<
  ChatMessage,
  Pick<ChatMessage, 'mes' | 'name' | 'is_user' | 'is_system'> & { cutter: Cutter; passage?: Passage }
>();

/** Remembered, since a send reads every message again and few have changed. */
function passageOf(message: ChatMessage, cutter: Cutter): Passage | undefined {
  const { mes, name, is_user, is_system } = message;
  let seen = known.get(message);
  if (
    seen?.cutter !== cutter ||
    seen.mes !== mes ||
    seen.name !== name ||
    seen.is_user !== is_user ||
    seen.is_system !== is_system
  ) {
    const passage = messageToPassage(message);
    seen = { mes, name, is_user, is_system, cutter, passage: passage && cutter(passage) };
    known.set(message, seen);
  }
  return seen.passage;
}

/** Reads a long chat for the first time in short tasks. */
export async function readAhead(site: Context): Promise<void> {
  const [{ chat }, cutter] = [site, cutterFor(site)];
  for (let at = 0; at < chat.length; at += AT_A_TIME) {
    const unread = chat.slice(at, at + AT_A_TIME).filter((message) => known.get(message)?.cutter !== cutter);
    if (unread.map((message) => passageOf(message, cutter)).length > AT_A_TIME / 2) await nextTask();
  }
}

/** One passage for each message, hidden or not. A reply that is being swiped away is gone already. */
export function passagesOf(site: Context, swiping = false): Passage[] {
  const [{ chat }, cutter] = [site, cutterFor(site)];
  const last = chat.at(-1);
  const leaving = swiping || (last?.swipes?.length && (last.swipe_id ?? 0) >= last.swipes.length);
  const passages: Passage[] = [];
  for (const message of chat) {
    const passage = leaving && message === last ? undefined : passageOf(message, cutter);
    if (passage) passages.push(passage);
  }
  return passages;
}

/** How many messages that are not hidden make up the first passages: an empty message is no passage. */
export function messagesIn(site: Context, passages: number): number {
  const [{ chat }, cutter] = [site, cutterFor(site)];
  let messages = 0;
  for (let i = 0, left = passages; left > 0 && i < chat.length; i++) {
    const message = chat[i];
    if (message && !message.is_system) messages++;
    if (message && passageOf(message, cutter)) left--;
  }
  return messages;
}

/** A chat's file name is unique only among those of its character or group. */
export const storyId = (owner: string, file: string) => `${owner}/${file.replace(/\.jsonl$/, '')}`;

/** Nothing on the welcome screen, which has messages but is no chat. */
export function identify({ chatId, chatMetadata, characters, characterId, groups, groupId }: Context) {
  const group = groups.find(({ id }) => id === groupId);
  const character = characters[Number(characterId)];
  const owner = group?.id ?? character?.avatar;
  if (!chatId || !owner) return undefined;
  const name = group?.name ?? character?.name ?? '';
  return {
    id: storyId(owner, chatId),
    title: chatId.includes(name) ? chatId : `${name}: ${chatId}`,
    instance: chatMetadata.integrity,
    forkOf: chatMetadata.main_chat ? storyId(owner, chatMetadata.main_chat) : undefined,
  };
}

/** What the built-in Summarize has left in this chat, and whether it is at work on it too. */
export function summarizeInfo(site: Context): SiteInfo {
  const { chat, extensionSettings, extensionPrompts } = site;
  const cutter = cutterFor(site);
  const at = chat.findLastIndex((message) => message.extra?.memory);
  const text = chat[at]?.extra?.memory?.slice(0, 100_000);
  const { memory, disabledExtensions } = extensionSettings;
  // Its default source is a server that no longer exists, so out of the box it does nothing.
  const writes = memory?.source !== 'extras' && !memory?.memoryFrozen && Number(memory?.promptInterval) > 0;
  const own = extensionPrompts['1_memory'];
  const sends = own?.value && own.position >= 0;
  return {
    ownSummary: text
      ? { text, upTo: chat.slice(0, at + 1).filter((message) => passageOf(message, cutter)).length }
      : undefined,
    rival: !disabledExtensions.includes('memory') && (writes || sends) ? 'Summarize' : undefined,
  };
}
