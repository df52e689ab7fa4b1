import type { Capacity } from '../../memory/capacity';
import { countTokens } from '../../story/tokens';
import type { Host, Reading } from '../adapter';
import { withoutAlreadySent } from '../already-sent';
import { renderInert } from '../inert';
import { type ChatMessage, textOf } from './chat-messages';
import type { Generation, Rewritten } from './generation';
import { TextPrompt } from './text-prompt';

/** Messages made from one text are put back into one, with this character around each role. */
const SEAM = '\ue000';

const joined = (messages: ChatMessage[]) => messages.map((one) => SEAM + one.role + SEAM + textOf(one)).join('');

function parted(text: string): ChatMessage[] {
  const messages: { role: string; content: string }[] = [];
  for (const [, role = '', content = ''] of text.matchAll(/\ue000(\w+)\ue000([^\ue000]*)/g)) {
    const last = messages.at(-1);
    if (last?.role === role) last.content += content;
    else messages.push({ role, content });
  }
  return messages;
}

/** Puts memory into a request that the page has built from a story that we can read whole. */
export async function rewriteProse(
  host: Host,
  body: Generation,
  story: Omit<Reading, 'capacity'>,
  promptTokens: number,
): Promise<{ capacity: Capacity; rewritten?: Rewritten } | undefined> {
  const { memory: own, messages } = body;
  const text = messages ? joined(messages) : (body.prompt ?? '');
  const prompt = TextPrompt.of(text, story.passages, promptTokens - countTokens(own ?? ''));
  if (!prompt) {
    host.trouble('cannot-deliver', 'story-not-in-request');
    return undefined;
  }
  const capacity = { ...prompt.capacity(), promptTokens };
  const asked = await host.ask({ ...story, capacity });
  if (!asked) return { capacity };
  const prepared = withoutAlreadySent(asked, () => [own, text]);
  const memory = renderInert(prepared.memory);
  const { stable } = memory;
  const apart = typeof own === 'string' && !messages;
  const filled = prompt.withMemory(memory, apart);
  const changes = messages
    ? { messages: parted(filled) }
    : { prompt: filled, ...(apart && stable && { memory: `${own}${/[^\n]$/.test(own) ? '\n' : ''}${stable}\n\n` }) };
  return { capacity, rewritten: { body: { ...body, ...changes }, prepared } };
}

/** The room as a request last showed it, or before the first, as the page's settings suggest. */
export function capacityFor(promptTokens: number, seen: Capacity | undefined): Capacity {
  if (seen?.promptTokens === promptTokens) return seen;
  return { promptTokens, storyTokens: promptTokens * 0.9, passageOverhead: 1, placesAtDepth: true, omits: true };
}
