import type { Capacity } from '../../memory/capacity';
import type { PreparedMemory } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import { withoutThinking } from '../../story/thinking';
import { countTokens } from '../../story/tokens';
import { renderInert } from '../inert';
import { lateBlocks, tokensOf } from './blocks';

export interface ChatMessage {
  role: string;
  content?: string | { type: string; text?: string }[] | null;
}

const WRAPPING = 5;

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.flatMap((part) => part.text ?? []).join('\n') : (content ?? '');
}

const isInstruction = ({ role }: ChatMessage) => role === 'system' || role === 'developer';

/** A page may send a whole novel, which is worth counting only once. */
const costs = new WeakMap<ChatMessage, number>();

function cost(messages: ChatMessage[]): number {
  return messages.reduce((sum, message) => {
    const tokens = costs.get(message) ?? countTokens(textOf(message)) + WRAPPING;
    costs.set(message, tokens);
    return sum + tokens;
  }, 0);
}

export function passageOf(message: ChatMessage): Passage | undefined {
  if (message.role !== 'user' && message.role !== 'assistant') return undefined;
  const text = withoutThinking(textOf(message), { pairedOnly: message.role === 'user' }).trim();
  return text ? { text, by: message.role === 'user' ? 'writer' : 'model' } : undefined;
}

function adding(message: ChatMessage, before: string, after: string): ChatMessage {
  if (!Array.isArray(message.content)) {
    return { ...message, content: [before, message.content, after].filter(Boolean).join('\n\n') };
  }
  const part = (text: string) => (text ? [{ type: 'text', text }] : []);
  return { ...message, content: [...part(before), ...message.content, ...part(after)] };
}

export interface Limits {
  promptTokens: number;
  /** The server has said so, and would refuse more. Otherwise it is a modest guess. */
  known: boolean;
  /** How many passages the page has itself left out. */
  unsent: number;
}

/**
 * A prompt that is a list of messages. Many chat templates refuse a second system message or two turns in one role,
 * so memory goes inside the messages that are there, and the story is cut only before a turn of the writer's.
 */
export class ChatMessages {
  private readonly story: ChatMessage[];
  private readonly storyTokens: number;

  constructor(
    private readonly messages: ChatMessage[],
    private readonly limits: Limits,
  ) {
    this.story = messages.filter(passageOf);
    const free = limits.promptTokens - cost(messages) + cost(this.story) - WRAPPING;
    this.storyTokens = limits.unsent > 0 ? Math.min(free, cost(this.story)) : free;
  }

  capacity(): Capacity {
    const { promptTokens, unsent } = this.limits;
    return {
      promptTokens: unsent > 0 ? Math.min(promptTokens, Math.ceil(cost(this.messages) / 512) * 512) : promptTokens,
      storyTokens: Math.floor((this.storyTokens - 16) / 64) * 64,
      passageOverhead: WRAPPING,
      placesAtDepth: true,
      omits: true,
    };
  }

  withMemory(prepared: PreparedMemory): ChatMessage[] {
    const { reach } = prepared;
    const memory = renderInert(prepared.memory);
    const from = this.firstKept(tokensOf(memory), memory.omit - this.limits.unsent, reach - this.limits.unsent);
    const start = from > 0 ? this.messages.indexOf(this.story[from] as ChatMessage) : 0;
    const before = new Map<ChatMessage | undefined, string[]>();
    const kept = this.story.slice(from);
    for (const { text, depth } of lateBlocks(memory, 1)) {
      const turn = kept.findLast(({ role }, i) => role === 'user' && i <= kept.length - depth) ?? kept[0];
      before.set(turn, [...(before.get(turn) ?? []), text]);
    }
    const messages = this.messages
      .filter((message, i) => i >= start || isInstruction(message))
      .map((message) => (before.has(message) ? adding(message, before.get(message)?.join('\n') ?? '', '') : message));
    if (!memory.stable) return messages;
    const [opening, ...rest] = messages;
    return opening && isInstruction(opening)
      ? [adding(opening, '', memory.stable), ...rest]
      : [{ role: 'system', content: memory.stable }, ...messages];
  }

  /** Never past `reach`, where the memory ends. */
  private firstKept(added: number, omit: number, reach: number): number {
    const over = cost(this.story) + added - this.storyTokens;
    const excess = this.limits.known ? over : Math.min(added, over);
    let [from, freed] = [0, 0];
    for (const [i, message] of this.story.entries()) {
      if (i > Math.max(reach, omit)) break;
      if (message.role === 'user' || i === 0) {
        from = i;
        if (freed >= excess && i >= omit) break;
      }
      freed += cost([message]);
    }
    return from;
  }
}
