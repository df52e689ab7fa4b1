import * as v from 'valibot';
import { expectShape, maybeText, type Saved } from '../saved';
import { branchTo } from './branch';
import { toSaved } from './tavern';

const messageSchema = v.object({
  msg: v.string(),
  _id: maybeText,
  parent: maybeText,
  userId: maybeText,
  handle: maybeText,
  name: maybeText,
  adapter: maybeText,
  ooc: v.optional(v.unknown()),
});
const chatSchema = v.object({ name: maybeText, treeLeafId: maybeText, messages: v.array(messageSchema) });

/** An Agnai chat. Its greeting is also its first message, and `msg` is the retry that was kept. */
export function readAgnai(save: unknown): Saved {
  const { name, treeLeafId, messages } = expectShape(chatSchema, save);
  // Agnai takes a message with no parent to follow the one before it.
  const tree = new Map(
    messages.map((message, index) => [message._id, { ...message, parent: message.parent || messages[index - 1]?._id }]),
  );
  const isTree = messages.every(({ _id }) => _id);
  // An export holds only what had been loaded, so its first message may follow one that is not there.
  const shown = isTree
    ? branchTo(treeLeafId, tree, ({ _id, parent }) => (_id === messages[0]?._id ? null : parent))
    : messages;
  const told = shown.filter(({ adapter, ooc }) => adapter !== 'image' && !ooc);
  return {
    // Every export is given this name.
    title: name === 'Exported' ? undefined : name,
    ...toSaved(told.map(({ msg, userId, handle, name }) => ({ mes: msg, name: handle ?? name, is_user: userId }))),
  };
}
