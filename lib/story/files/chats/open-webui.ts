import * as v from 'valibot';
import { expectShape, hasField, maybeText, type Saved } from '../saved';
import { branchTo } from './branch';
import { toSaved } from './tavern';

const partsSchema = v.array(v.object({ text: maybeText }));
const messageSchema = v.object({
  parentId: maybeText,
  role: v.nullish(v.picklist(['user', 'assistant', 'system', 'tool'])),
  content: v.nullish(v.union([v.string(), partsSchema])),
  output: v.fallback(v.array(v.object({ type: maybeText, content: v.fallback(partsSchema, []) })), []),
});
const chatSchema = v.object({
  title: maybeText,
  history: v.nullish(v.object({ currentId: maybeText, messages: v.record(v.string(), messageSchema) })),
  messages: v.nullish(v.array(messageSchema)),
});
const exportSchema = v.object({ id: maybeText, title: maybeText, chat: chatSchema });

/** Open WebUI writes a model's thinking and its calls to tools into the reply, each in a fold of its own. */
const FOLD = /<details type="(?:reasoning|tool_calls|code_interpreter)"[\s\S]*?(?:<\/details>|$)/g;

/** One chat of Open WebUI's export. Its oldest exports are the `chat` field alone. */
export function readOpenWebUi(save: unknown): Saved {
  const { id, title, chat } = expectShape(exportSchema, hasField(save, 'chat') ? save : { chat: save });
  const { history } = chat;
  const shown = history
    ? branchTo(history.currentId, new Map(Object.entries(history.messages)), ({ parentId }) => parentId)
    : (chat.messages ?? []);
  const messages = shown
    .filter(({ role }) => role === 'user' || role === 'assistant')
    .map((message) => ({ is_user: message.role === 'user', mes: textOf(message).replace(FOLD, '') }));
  return { id, title: title ?? chat.title, ...toSaved(messages) };
}

function textOf({ content, output }: v.InferOutput<typeof messageSchema>): string {
  const parts = content || output.flatMap((item) => (item.type === 'message' ? item.content : []));
  return typeof parts === 'string' ? parts : parts.flatMap(({ text }) => text ?? []).join('\n\n');
}
