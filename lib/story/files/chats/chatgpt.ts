import * as v from 'valibot';
import { expectShape, maybeText, type Saved } from '../saved';
import { branchTo } from './branch';
import { toSaved } from './tavern';

const messageSchema = v.object({
  author: v.object({ role: v.string() }),
  content: v.nullish(v.object({ content_type: maybeText, parts: v.nullish(v.array(v.unknown())) })),
  recipient: maybeText,
  channel: maybeText,
  metadata: v.nullish(v.looseObject({})),
});
const chatSchema = v.object({
  title: maybeText,
  id: maybeText,
  conversation_id: maybeText,
  current_node: maybeText,
  mapping: v.record(v.string(), v.object({ parent: maybeText, message: v.nullish(messageSchema) })),
});
const transcriptSchema = v.object({ content_type: v.literal('audio_transcription'), text: v.string() });

/** ChatGPT brackets a citation with two characters for private use. */
const CITATION = /\ue200[^\ue200\ue201]*\ue201/g;

/** One conversation of ChatGPT's data export. */
export function readChatGpt(save: unknown): Saved {
  const { title, id, conversation_id, current_node, mapping } = expectShape(chatSchema, save);
  const messages = branchTo(current_node, new Map(Object.entries(mapping)), ({ parent }) => parent)
    .flatMap(({ message }) => message ?? [])
    .filter(isShown)
    .map(({ author, content }) => ({ is_user: author.role === 'user', mes: textOf(content?.parts ?? []) }));
  return { title, id: conversation_id ?? id, ...toSaved(messages) };
}

/** The rest are instructions, thoughts, and calls to tools with their answers. */
function isShown({ author, content, recipient, channel, metadata }: v.InferOutput<typeof messageSchema>): boolean {
  return (
    ['user', 'assistant'].includes(author.role) &&
    ['text', 'multimodal_text'].includes(content?.content_type ?? 'text') &&
    (recipient ?? 'all') === 'all' &&
    (channel ?? 'final') === 'final' &&
    !metadata?.is_visually_hidden_from_conversation
  );
}

function textOf(parts: readonly unknown[]): string {
  const texts = parts.flatMap((part) =>
    typeof part === 'string' ? part : v.is(transcriptSchema, part) ? part.text : [],
  );
  return texts.join('\n\n').replace(CITATION, '');
}
