import * as v from 'valibot';
import type { Completion } from './engine';

const content = v.nullish(v.object({ content: v.nullish(v.string()) }));

/** A chat completion, or one streamed piece of it, as servers, wllama and WebLLM all shape it. */
export const replySchema = v.object({
  choices: v.array(v.object({ message: content, delta: content, finish_reason: v.nullish(v.string()) })),
});
export type Reply = v.InferOutput<typeof replySchema>;

/** Joins the pieces of a reply, without the reasoning that a thinking model puts first. */
export function completionOf(pieces: readonly Reply[]): Completion {
  const choices = pieces.flatMap((piece) => piece.choices.slice(0, 1));
  const text = choices.map((choice) => (choice.message ?? choice.delta)?.content ?? '').join('');
  return {
    text: text.replace(/^[\s\S]*?<\/think>|^\s*<think>[\s\S]*/, '').trim(),
    cutOff: choices.some((choice) => choice.finish_reason === 'length'),
  };
}
