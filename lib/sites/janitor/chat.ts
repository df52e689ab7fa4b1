import type { Passage } from '../../story/passage';

interface Message {
  id: number;
  message: string;
  is_bot?: boolean;
  /** False on a swipe that was never chosen. The site does not unset it when another is. */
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
  /** The ids of the replies that the writer was seen to choose, each with how lately. */
  private readonly choices: Map<number, number>;
  private clock: number;

  constructor(
    readonly character: string,
    messages: Message[],
    earlier?: Chat,
  ) {
    for (const message of messages) this.messages.set(Number(message.id), message);
    this.choices = earlier?.choices ?? new Map();
    this.clock = earlier?.clock ?? 0;
  }

  put(messages: Message[]): void {
    for (const message of messages) {
      this.messages.set(Number(message.id), message);
      if (message.is_main) this.choose(message);
    }
  }

  /** A send that carries just one of a turn's replies shows which is chosen. */
  noteSent(sent: Message[]): void {
    for (const [only, ...others] of turnsOf(sent)) if (only && others.length === 0) this.choose(only);
  }

  /** False if there is no such message. */
  change(id: number, changes: unknown): boolean {
    const known = this.messages.get(id);
    const changed = known && messagesIn([Object.assign({}, known, changes)]);
    const [message] = changed ?? [];
    if (!message) return false;
    this.messages.set(id, message);
    if (Object(changes).is_main) this.choose(message);
    return true;
  }

  remove(ids: unknown[]): void {
    for (const id of ids) this.messages.delete(Number(id));
  }

  /** `sent` is the chat as a send carries it, which is the last word from its first message on. */
  passages(sent: Message[] = []): Passage[] {
    const from = sent.reduce((least, { id }) => Math.min(least, Number(id)), Number.POSITIVE_INFINITY);
    const earlier = [...this.messages.values()].filter(({ id }) => Number(id) < from);
    const chosenAt = ({ id }: Message) => this.choices.get(Number(id)) ?? 0;
    return turnsOf([...earlier, ...sent])
      .map((variants) => variants.reduce((best, next) => (chosenAt(next) >= chosenAt(best) ? next : best)))
      .filter(({ message }) => message.trim())
      .map(({ is_bot, message: text }) =>
        is_bot ? { text, speaker: this.character || undefined, by: 'model' } : { text, by: 'writer' },
      );
  }

  private choose({ id }: Message): void {
    this.choices.set(Number(id), ++this.clock);
  }
}

/** In order. Replies with no message of the writer's between them are variants of one turn, oldest first. */
function turnsOf(messages: readonly Message[]): Message[][] {
  const turns: Message[][] = [];
  const main = messages.filter(({ is_main }) => is_main !== false).sort((a, b) => Number(a.id) - Number(b.id));
  for (const message of main) {
    const turn = turns.at(-1);
    if (message.is_bot && turn?.[0]?.is_bot) turn.push(message);
    else turns.push([message]);
  }
  return turns;
}
