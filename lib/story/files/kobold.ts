import * as v from 'valibot';
import { koboldPassages } from './kobold-text';
import { expectShape, hasField, maybeText, type Saved } from './saved';

const saveSchema = v.object({ prompt: v.string(), actions: v.array(v.string()) });
const unitedSchema = v.object({
  story_name: maybeText,
  prompt: v.string(),
  actions: v.object({ actions: v.record(v.string(), v.object({ 'Selected Text': maybeText })) }),
});

/** A KoboldAI, Lite or United save. Its pieces are joined as they are, since one may end in mid-sentence. */
export function readKobold(save: unknown): Saved {
  if (hasField(save, 'file_version')) return readUnited(save);
  const { prompt, actions } = expectShape(saveSchema, save);
  return { passages: koboldPassages(prompt + actions.join('')) };
}

/** Actions are keyed by number. One that was undone has no selected text, and keeps its words among its options. */
function readUnited(save: unknown): Saved {
  const { story_name, prompt, actions } = expectShape(unitedSchema, save);
  const pieces = Object.values(actions.actions).map((action) => action['Selected Text'] ?? '');
  return { title: story_name, passages: koboldPassages(prompt + pieces.join('')) };
}
