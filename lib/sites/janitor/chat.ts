import type { Passage } from '../../story/passage';

interface Message {
  id: number;
  message: string;
  is_bot?: boolean;
  /** False on a swipe that is not the chosen one. */
  is_main?: boolean;
}

const isMessage = (row: Partial<Message> | null): row is Message =>
  Number.isFinite(Number(row?.id ?? Number.NaN)) && typeof row?.message === 'string';

/** Nothing, unless every row is a message: half a chat would be taken for a shorter one. */
export function messagesIn(rows: unknown): Message[] | undefined {
  return Array.isArray(rows) && rows.every(isMessage) ? rows : undefined;
}

/** One chat's messages, as the page's own calls leave them. */
export class Chat {
  private readonly messages = new Map<number, Message>();

  constructor(
    readonly character: string,
    messages: Message[],
  ) {
    this.put(messages);
  }

  put(messages: Message[]): void {
    for (const message of messages) this.messages.set(Number(message.id), message);
  }

  /** False if there is no such message. */
  change(id: number, changes: unknown): boolean {
    const known = this.messages.get(id);
    const changed = known && messagesIn([Object.assign({}, known, changes)]);
    if (changed) this.put(changed);
    return Boolean(changed);
  }

  remove(ids: unknown[]): void {
    for (const id of ids) this.messages.delete(Number(id));
  }

  /** `sent` is the chat as a send carries it, which is the last word from its first message on. */
  passages(sent: Message[] = []): Passage[] {
    const from = sent.reduce((least, { id }) => Math.min(least, Number(id)), Number.POSITIVE_INFINITY);
    const earlier = [...this.messages.values()].filter(({ id }) => Number(id) < from);
    return [...earlier, ...sent]
      .filter(({ is_main, message }) => is_main !== false && message.trim())
      .sort((a, b) => Number(a.id) - Number(b.id))
      .map(({ is_bot, message: text }) =>
        is_bot ? { text, speaker: this.character || undefined, by: 'model' } : { text, by: 'writer' },
      );
  }
}
