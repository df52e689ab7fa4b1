import type { Passage } from '../passage';
import { tidyMessage } from './tidy';

/** The fields of a SillyTavern or TavernAI message that we read. `mes` is the selected swipe. */
export interface TavernMessage {
  readonly mes?: unknown;
  readonly name?: unknown;
  readonly is_user?: unknown;
  readonly is_system?: unknown;
}

/** Undefined for a message that the model never sees: hidden, a comment, or empty. */
export function messageToPassage({ mes, name, is_user, is_system }: TavernMessage): Passage | undefined {
  if (is_system || typeof mes !== 'string') return undefined;
  const text = tidyMessage(mes);
  if (!text) return undefined;
  const speaker = typeof name === 'string' ? tidyMessage(name) : '';
  return { text, ...(speaker && { speaker }), by: is_user ? 'writer' : 'model' };
}
