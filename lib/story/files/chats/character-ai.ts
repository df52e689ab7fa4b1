import * as v from 'valibot';
import { expectShape, maybeText, type Saved } from '../saved';
import { toSaved } from './tavern';

const messageSchema = v.object({
  text: maybeText,
  src: v.object({ is_human: v.nullish(v.boolean()), name: maybeText }),
  is_alternative: v.optional(v.unknown()),
  deleted: v.optional(v.unknown()),
});
const dumpSchema = v.object({
  info: v.nullish(v.object({ character: v.nullish(v.object({ name: maybeText })) })),
  histories: v.object({ histories: v.array(v.object({ external_id: maybeText, msgs: v.array(messageSchema) })) }),
});

/** Every chat with one Character.AI character, as CAI Tools and the CharacterAI Dumper save them. */
export function readCharacterAi(save: unknown): Saved[] {
  const { info, histories } = expectShape(dumpSchema, save);
  return histories.histories.map(({ external_id, msgs }) => {
    // An alternative is a swipe that was not kept.
    const kept = msgs.filter(({ is_alternative, deleted }) => !is_alternative && !deleted);
    const messages = kept.map(({ text, src }) => ({ mes: text, name: src.name, is_user: src.is_human }));
    return { id: external_id, title: info?.character?.name, ...toSaved(messages) };
  });
}
