import * as v from 'valibot';
import { koboldPassages } from './kobold-text';
import { expectShape, type Saved } from './saved';

const saveSchema = v.object({ prompt: v.string(), actions: v.array(v.string()) });

/** A KoboldAI or KoboldAI Lite save. Its pieces are joined as they are, since one may end in mid-sentence. */
export function readKobold(save: unknown): Saved {
  const { prompt, actions } = expectShape(saveSchema, save, 'The Kobold save');
  return { passages: koboldPassages(prompt + actions.join('')) };
}
