import type { Passage } from '../passage';
import { tidyMessage } from './tidy';

const APP_NAME = 'SillyTavern System';

/** The fields of a SillyTavern or TavernAI message that we read. `mes` is the selected swipe. */
export interface TavernMessage {
  readonly mes?: unknown;
  readonly name?: unknown;
  readonly is_user?: unknown;
  readonly is_system?: unknown;
  readonly extra?: unknown;
}

/** The app marks a message that the writer hid as it does its own, which it also gives one of these. */
function isAppsOwn({ name, extra }: TavernMessage): boolean {
  const { type, isSmallSys, tool_invocations, generationType, media } = Object(extra);
  const isPicture = generationType !== undefined || (Array.isArray(media) && media[0]?.source === 'generated');
  return Boolean((type && type !== 'narrator') || isSmallSys || tool_invocations || isPicture || name === APP_NAME);
}

/** Undefined for a comment, a notice of the app's, or an empty message. */
export function messageToPassage(message: TavernMessage): Passage | undefined {
  const { mes, name, is_user, is_system } = message;
  if (typeof mes !== 'string' || (is_system && isAppsOwn(message))) return undefined;
  const text = tidyMessage(mes);
  if (!text) return undefined;
  const speaker = typeof name === 'string' ? tidyMessage(name) : '';
  return {
    text,
    ...(speaker && { speaker }),
    by: is_user ? 'writer' : 'model',
    ...(is_system ? { hidden: true } : {}),
  };
}
