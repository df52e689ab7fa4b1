import { type Completion, type CompletionRequest, type Engine, holdsThinking } from '../engines/engine';
import { withoutThinking } from '../story/thinking';
import { countTokens } from '../story/tokens';

/** The room for thinking: an eighth of the context, within these bounds. */
const THINKING_TOKENS = { least: 2000, most: 8000 };
const ENDS_TURN = /<\|(?:im_end|im_start|eot_id|end|endoftext|return|user)\|>|<end_of_turn>|<turn\|>|<\/s>|\[INST\]/;

export const tokensAsked = ({ messages }: CompletionRequest): number =>
  messages.reduce((sum, { content }) => sum + countTokens(content), 0);

/** The model's answer without its thinking. One that runs out of room before it begins to answer is given more. */
export async function ask(engine: Engine, request: CompletionRequest, signal?: AbortSignal): Promise<Completion> {
  if (engine.thinks) return askWithRoom(engine, request, signal);
  const answer = await answerTo(engine, request, signal);
  if (answer.text || !(answer.cutOff || answer.thought) || spareRoom(engine, request) === 0) return answer;
  engine.thinks = true;
  return askWithRoom(engine, request, signal);
}

/** As `ask`, with room to think from the start. */
export async function askWithRoom(
  engine: Engine,
  request: CompletionRequest,
  signal?: AbortSignal,
): Promise<Completion> {
  const maxTokens = request.maxTokens + spareRoom(engine, request);
  const answer = await answerTo(engine, { ...request, maxTokens }, signal);
  // Where the template opens the thinking, a reply that is cut off before the closing mark shows no sign of it.
  return engine.thinks && answer.cutOff && !answer.thought ? { ...answer, text: '' } : answer;
}

function spareRoom({ contextTokens }: Engine, request: CompletionRequest): number {
  const wanted = Math.min(THINKING_TOKENS.most, Math.max(THINKING_TOKENS.least, contextTokens / 8));
  return Math.max(0, Math.floor(Math.min(wanted, contextTokens - 1.25 * tokensAsked(request) - request.maxTokens)));
}

async function answerTo(engine: Engine, request: CompletionRequest, signal?: AbortSignal): Promise<Completion> {
  signal?.throwIfAborted();
  const reply = await engine.complete(request, signal);
  const answer = withoutThinking(reply.text);
  const thought = reply.thought || holdsThinking(reply.text, answer);
  const [text = '', ...beyond] = answer.split(ENDS_TURN);
  // Remembering this saves a wasted call each time.
  if (thought) engine.thinks = true;
  return { text: text.trim(), cutOff: reply.cutOff && beyond.length === 0, thought };
}
