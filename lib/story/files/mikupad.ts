import * as v from 'valibot';
import { textToPassages } from './prose';
import { expectShape, parseJson, type Saved } from './saved';

const exportSchema = v.object({ name: v.nullish(v.string()), prompt: v.string() });
const promptSchema = v.array(v.object({ content: v.string() }));

/** A mikupad export, in which each value is itself JSON. */
export function readMikupad(session: unknown): Saved {
  const { name, prompt } = expectShape(exportSchema, session);
  const chunks = expectShape(promptSchema, parseJson(prompt, { part: 'prompt' }), { part: 'prompt' });
  const title = name?.startsWith('"') ? String(parseJson(name, { part: 'name' })) : name;
  return { title, passages: textToPassages(chunks.map(({ content }) => content).join('')) };
}
