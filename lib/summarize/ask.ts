import type { Completion, CompletionRequest, Engine } from '../engines/engine';
import { countTokens } from '../story/tokens';

const THINKING_TOKENS = 2000;
const OPENS = /<(?:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis/i;
const CLOSES = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]|<\|channel\|>final<\|message\|>/i;
const ENDS_TURN = /<\|(?:im_end|im_start|eot_id|end|endoftext|return|user)\|>|<end_of_turn>|<\/s>|\[INST\]/;

/** Engines whose model thinks aloud although told not to. Remembering them saves a wasted call each time. */
const thinkers = new WeakSet<Engine>();

/** The model's answer without its thinking. One that runs out of room before it begins to answer is given more. */
export async function ask(engine: Engine, request: CompletionRequest, signal?: AbortSignal): Promise<Completion> {
  signal?.throwIfAborted();
  const read = request.messages.reduce((sum, { content }) => sum + countTokens(content), 0);
  const spare = Math.min(THINKING_TOKENS, Math.floor(engine.contextTokens - 1.25 * read - request.maxTokens));
  const roomy = thinkers.has(engine);
  const maxTokens = request.maxTokens + (roomy ? Math.max(0, spare) : 0);
  const { text, cutOff } = await engine.complete({ ...request, maxTokens }, signal);

  // Some templates open the thinking block themselves, so the reply only closes it.
  const afterThinking = text.split(CLOSES).at(-1) ?? '';
  const [answer = '', ...beyond] = (afterThinking.split(OPENS)[0] ?? '').split(ENDS_TURN);
  if (cutOff && !answer.trim() && !roomy && spare > 0) {
    thinkers.add(engine);
    return ask(engine, request, signal);
  }
  return { text: answer.trim(), cutOff: cutOff && beyond.length === 0 };
}
