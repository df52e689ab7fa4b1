import * as v from 'valibot';
import { withoutThinking } from '../story/thinking';
import { type Completion, holdsThinking } from './engine';

const text = v.nullish(v.string());
/** Mistral may send parts, of which some are thinking. */
const parts = v.array(v.object({ type: v.string(), text }));
const message = v.nullish(
  v.object({
    content: v.nullish(v.union([v.string(), parts])),
    reasoning_content: v.optional(v.unknown()),
    reasoning: v.optional(v.unknown()),
  }),
);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const usage = v.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: v.optional(count),
  completion_tokens_details: v.nullish(v.object({ reasoning_tokens: v.nullish(count) })),
});

/** A chat completion, or one streamed piece of it, as servers, wllama and WebLLM all shape it. */
export const replySchema = v.object({
  choices: v.array(v.object({ message, delta: message, finish_reason: text })),
  usage: v.fallback(v.nullish(usage), undefined),
});
export type Reply = v.InferOutput<typeof replySchema>;

/** What one piece adds to the answer, and whether it holds thinking beside that. */
export function writtenIn({ choices: [choice] }: Reply): { text: string; thought: boolean } {
  const { content, reasoning, reasoning_content } = choice?.message ?? choice?.delta ?? {};
  const all = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  const reasoned = [reasoning, reasoning_content].some((field) => typeof field === 'string' && field.trim());
  return {
    text: all.map((part) => (part.type === 'text' && part.text) || '').join(''),
    thought: reasoned || all.some(({ type }) => type === 'thinking'),
  };
}

/** Joins the pieces of a reply, without the reasoning that a thinking model puts first. */
export function completionOf(pieces: readonly Reply[]): Completion {
  const written = pieces.map(writtenIn);
  const whole = written.map((piece) => piece.text).join('');
  const answer = withoutThinking(whole);
  const counted = pieces.findLast((piece) => piece.usage?.prompt_tokens)?.usage;
  const thoughtUnseen = Boolean(counted?.completion_tokens_details?.reasoning_tokens);
  const thought = thoughtUnseen || written.some((piece) => piece.thought) || holdsThinking(whole, answer);
  const read = counted?.prompt_tokens ?? 0;
  return {
    text: answer.trim(),
    cutOff: pieces.some(({ choices: [choice] }) => /length$/.test(choice?.finish_reason ?? '')),
    ...(thought && { thought }),
    // Gemini counts thinking in the total alone.
    ...(counted && {
      usage: { read, written: Math.max(counted.completion_tokens, (counted.total_tokens ?? 0) - read) },
    }),
  };
}
