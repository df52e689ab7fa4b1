import type { PreparedMemory } from '../../protocol/page';
import { messageToPassage } from '../../story/files/tavern-message';
import type { Host, Reading } from '../adapter';
import { withoutAlreadySent } from '../already-sent';
import { renderInert } from '../inert';
import { tokensOf } from '../request/blocks';
import { messagesIn } from './chat';
import { type ChatMessage, context, on } from './context';
import type { Gauge } from './gauge';
import { clearMemory, othersPrompts, placeMemory, promptText, squeeze } from './prompt';

type Interceptor = (messages: ChatMessage[], size: number, abort: unknown, type?: string) => unknown;

/** Reads the open chat as a send will see it. */
export type Reader = (send?: { swiping: boolean; size?: number; added?: string[] }) => Reading | undefined;

interface Send {
  messages: ChatMessage[];
  swiping: boolean;
  size: number;
  added: string[];
  reading?: Reading;
  prepared?: PreparedMemory;
}

/** Only installed extensions may declare an interceptor, but Vector Storage's is looked up by name on each send. */
const hooks = window as unknown as { vectors_rearrangeChat?: Interceptor };

/** Hands SillyTavern the memory for each send, and looks at the finished prompt to see that it is there. */
export function serveSends(host: Host, read: Reader, gauge: Gauge, onGuess: () => void): void {
  const { signal } = host;
  let send: Send | undefined;
  let expected = false;
  let ours: Interceptor | undefined;

  async function supply(current: Send): Promise<void> {
    try {
      const reading = read(current);
      if (!reading) return;
      if (reading.capacity.storyTokens !== current.reading?.capacity.storyTokens) {
        current.reading = reading;
        current.prepared = (await host.ask(reading)) ?? current.prepared;
      }
      if (!current.prepared) return;
      current.prepared = withoutAlreadySent(current.prepared, () => [...current.added, ...othersPrompts(context())]);
      placeMemory(context(), renderInert(current.prepared.memory), current.messages);
    } catch {
      clearMemory(context());
      host.trouble('cannot-deliver', 'send-changed');
    }
  }

  /** SillyTavern calls its server once or twice before it builds the prompt, and we use that time. */
  function foresee(type: string): void {
    const site = context();
    if (site.characterId === undefined || site.onlineStatus === 'no_connection') return;
    const reading = read({ swiping: type === 'swipe' || (type === 'regenerate' && !site.chat.at(-1)?.is_user) });
    if (!reading) return;
    const isTyped = !['swipe', 'regenerate', 'impersonate'].includes(type);
    const mes = isTyped && document.querySelector<HTMLTextAreaElement>('#send_textarea')?.value;
    host.foresee({
      ...reading,
      passages: reading.passages.concat(messageToPassage({ mes, name: site.name1, is_user: true }) ?? []),
    });
    onGuess();
  }

  function intercept(): void {
    const theirs = hooks.vectors_rearrangeChat;
    if (ours && theirs === ours) return;
    const mine: Interceptor = async (messages, size, abort, type) => {
      // A quiet send is another feature's, and might save our memory in the chat, as Summarize would.
      if (!signal.aborted && ours === mine && type !== 'quiet') {
        clearMemory(context());
        expected = false;
        send = { messages, size, swiping: type === 'swipe', added: attachments(messages) };
        await supply(send);
      }
      return theirs?.(messages, size, abort, type);
    };
    ours = mine;
    hooks.vectors_rearrangeChat = mine;
  }

  function check({ prepared, reading, messages }: Send, text: string): void {
    if (!prepared || !reading) return;
    const memory = renderInert(prepared.memory);
    const { stable, recalled, omit } = memory;
    const prompt = squeeze(text);
    if (!prompt.includes(squeeze(stable || recalled))) {
      host.trouble('cannot-deliver', 'not-in-prompt');
      return;
    }
    host.delivered(prepared);
    const from = Math.max(prepared.reach, omit);
    const unsent = unsentFrom(messagesIn(context(), from), messages, prompt);
    const uncovered = reading.passages.slice(from).filter(({ hidden }) => !hidden);
    if (unsent > 0) gauge.fellShort(reading.capacity, uncovered.slice(unsent - 1), tokensOf(memory));
  }

  on('GENERATION_AFTER_COMMANDS', signal, (type: string, _options: unknown, dryRun: boolean) => {
    if (dryRun) return;
    clearMemory(context());
    intercept();
    expected = type !== 'quiet';
    try {
      if (expected) foresee(type);
    } catch {
      // The interceptor reads the chat again, and reports if it cannot.
    }
  });
  // Lore is chosen after the interceptors and before the prompt is built, and takes room from the chat.
  on('world_info_activated', signal, async (entries: { content?: string }[]) => {
    if (!send) return;
    send.added.push(entries.map(({ content }) => content).join('\n'));
    await supply(send);
  });
  on('generate_after_data', signal, (data: object, dryRun: boolean) => {
    if (dryRun) return;
    const done = send;
    send = undefined;
    clearMemory(context());
    if (done) setTimeout(() => check(done, promptText(data)));
    else if (expected) host.trouble('cannot-deliver', 'no-interceptor');
  });
  signal.addEventListener('abort', () => clearMemory(context()));
}

/** What the send adds to recent messages: attached files, captions and reasoning. */
function attachments(messages: ChatMessage[]): string[] {
  const saved = new Map(
    context()
      .chat.slice(-50)
      .map(({ extra, mes }) => [extra, mes?.length ?? 0]),
  );
  const added = messages.slice(-20).map(({ extra, mes = '' }) => mes.slice((extra && saved.get(extra)) ?? mes.length));
  return [added.join('')].filter(Boolean);
}

/** How many passages, from the first that the memory does not cover, the prompt lacks before it takes up the chat. */
function unsentFrom(from: number, messages: ChatMessage[], prompt: string): number {
  // By now the site has put its own insertions among the messages, and they have no `index`.
  const uncovered = messages.filter((message) => 'index' in message && !message.is_system).slice(from, from + 200);
  return uncovered.findIndex(({ mes = '' }) => prompt.includes(squeeze(mes.split(/{{|</)[0] ?? '').slice(0, 200)));
}
