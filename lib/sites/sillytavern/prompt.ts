import type { RenderedMemory } from '../../memory/render';
import { messagesIn } from './chat';
import type { ChatMessage, Context } from './context';

const KEY = 'erstwhile';
/** After the main prompt. In the chat at a great depth would look the same, but vanishes when the chat overflows. */
const IN_PROMPT = 0;
const IN_CHAT = 1;
/** Just before the writer's turn, so that all above it can stay in the model's cache. */
const RECALL_DEPTH = 1;

export const isOurs = (key: string) => key.startsWith(KEY);

/** Deleted, not emptied: SillyTavern goes through its keys 30,000 times for each send. */
export function clearMemory({ extensionPrompts }: Context): void {
  for (const key of Object.keys(extensionPrompts).filter(isOurs)) delete extensionPrompts[key];
}

/** What other extensions put in the prompt. SillyTavern's own entries for lore still hold the last turn's. */
export function othersPrompts({ extensionPrompts }: Context): string[] {
  return Object.entries(extensionPrompts).flatMap(([key, { value }]) =>
    isOurs(key) || key.startsWith('customDepthWI') || key.startsWith('customWIOutlet') ? [] : value,
  );
}

/** `messages` is the send's own copy of the chat, so nothing done to it is saved. */
export function placeMemory(
  site: Context,
  { stable, recalled, placed, omit }: RenderedMemory,
  messages: ChatMessage[],
): void {
  clearMemory(site);
  if (stable) site.setExtensionPrompt(KEY, stable, IN_PROMPT, 0);
  const omitted = messagesIn(site, omit);
  const byDepth = new Map<number, string[]>();
  for (const { text, depth } of [...placed, { text: recalled, depth: RECALL_DEPTH }]) {
    // Any deeper would be among the messages that are left out.
    const shallow = Math.min(depth, Math.max(0, messages.length - omitted));
    if (text) byDepth.set(shallow, [...(byDepth.get(shallow) ?? []), text]);
  }
  for (const [depth, texts] of byDepth) site.setExtensionPrompt(`${KEY}-${depth}`, texts.join('\n'), IN_CHAT, depth);

  // Marked, not removed, since lorebook timers count the messages.
  const ignored = { [site.symbols.ignore]: true };
  for (let i = 0, left = omitted; left > 0 && i < messages.length - 1; i++) {
    const message = messages[i];
    if (!message?.is_system) left--;
    messages[i] = { ...message, extra: ignored };
  }
}

/** The text of a finished prompt, in either mode, and for NovelAI, which calls it `input`. */
export function promptText({ prompt, input }: { prompt?: unknown; input?: unknown }): string {
  const textOf = (value: unknown): string => {
    if (Array.isArray(value)) return value.map((part) => textOf(part?.content ?? part?.text)).join('\n');
    return typeof value === 'string' ? value : '';
  };
  return textOf(prompt ?? input);
}

/** SillyTavern trims and joins lines as the writer's settings say, so texts are compared without their spaces. */
export const squeeze = (text: string) => text.replace(/\s+/g, '');
