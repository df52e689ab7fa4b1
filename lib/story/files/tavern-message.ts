import type { Passage } from '../passage';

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
  const text = mes.replace(/\r\n?/g, '\n').trim().normalize();
  if (!text) return undefined;
  const speaker = typeof name === 'string' ? name.trim().normalize() : '';
  return { text, ...(speaker && { speaker }), by: is_user ? 'writer' : 'model' };
}
