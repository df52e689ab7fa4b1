import type { SummarisedMessage } from '../../protocol/page';
import type { ChatMessage, Context } from './context';

/** Where qvink's Message Summarize extension keeps its work. */
const isSummarised = ({ extra }: ChatMessage) => Boolean(extra?.qvink_memory?.memory);

export const countSummarised = ({ chat }: Context): number | undefined => chat.filter(isSummarised).length || undefined;

/** A row for each message, so that places hold. Those with no summary are empty. */
export function summarisedMessages({ chat }: Context): SummarisedMessage[] {
  return chat.map((message) => {
    if (!isSummarised(message)) return {};
    const { memory, remember, exclude } = message.extra?.qvink_memory ?? {};
    const qvink_memory = { memory: String(memory), remember: Boolean(remember), exclude: Boolean(exclude) };
    return { mes: message.mes, name: message.name, extra: { qvink_memory } };
  });
}
