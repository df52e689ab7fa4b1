import * as v from 'valibot';
import { InputError } from '../../../errors';
import { expectShape, maybeText, type Saved } from '../saved';
import { toSaved } from './tavern';

const messageSchema = v.object({
  role: maybeText,
  data: v.string(),
  name: maybeText,
  disabled: v.optional(v.unknown()),
  isComment: v.optional(v.unknown()),
});
const chatSchema = v.object({ id: maybeText, name: maybeText, message: v.array(messageSchema) });

/** RisuAI's export of one chat, or of all of a character's. Neither holds the greeting. */
export function readRisu(save: unknown): Saved[] {
  const { type } = expectShape(v.object({ type: v.unknown() }), save);
  if (type === 'risuChat') return [readChat(expectShape(v.object({ data: chatSchema }), save).data)];
  if (type === 'risuAllChats') return expectShape(v.object({ data: v.array(chatSchema) }), save).data.map(readChat);
  throw new InputError('file.unknownJson');
}

function readChat({ id, name, message }: v.InferOutput<typeof chatSchema>): Saved {
  const told = message.filter(({ isComment }) => !isComment);
  const hiddenThrough = told.findLastIndex(({ disabled }) => disabled === 'allBefore');
  const messages = told.map(({ role, data, name, disabled }, index) => ({
    mes: data,
    name,
    is_user: role === 'user',
    is_system: disabled === true || index <= hiddenThrough,
  }));
  return { id, title: name, ...toSaved(messages) };
}
