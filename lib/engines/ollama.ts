// Ollama's own API. Its OpenAI one ignores the repetition penalty, and does not say which models run in its cloud.
import * as v from 'valibot';
import type { Connection } from './connection';
import type { Completion, CompletionRequest } from './engine';
import { maybe, maybeSize } from './model-list';
import { completionOf } from './reply';
import { errorIn } from './server-errors';

const tagsSchema = v.object({
  models: v.array(v.object({ name: v.string(), digest: v.string(), remote_host: maybe(v.string()) })),
});
const loadedSchema = v.object({ models: v.array(v.object({ name: v.string(), context_length: maybeSize })) });
const pieceSchema = v.object({
  message: v.optional(v.object({ content: v.string(), thinking: maybe(v.string()) })),
  done: v.boolean(),
  done_reason: maybe(v.string()),
  prompt_eval_count: maybeSize,
  eval_count: maybeSize,
});

/** Tells Ollama's cloud models from its own. Nothing if the server is not Ollama. */
export async function ollamaCloud(connection: Connection): Promise<((model: string) => boolean) | undefined> {
  const tags = v.safeParse(tagsSchema, await connection.lookUp('/api/tags'));
  if (!tags.success) return undefined;
  const remote = tags.output.models.filter(({ remote_host }) => remote_host).map(({ name }) => name);
  return (model) => /[:-]cloud$/.test(model) || remote.includes(model) || remote.includes(`${model}:latest`);
}

/** The context that a model is loaded with now. Asking for any other would have it loaded again, under the writer's chat. */
export async function loadedContext(connection: Connection, model: string): Promise<number | undefined> {
  const loaded = v.safeParse(loadedSchema, await connection.lookUp('/api/ps'));
  return loaded.success ? loaded.output.models.find(({ name }) => name === model)?.context_length : undefined;
}

export async function ollamaChat(
  connection: Connection,
  { messages, maxTokens, temperature, repetitionPenalty, stop }: CompletionRequest,
  { model, context, signal }: { model: string; context?: number; signal?: AbortSignal },
): Promise<Completion> {
  const options = { num_predict: maxTokens, temperature, repeat_penalty: repetitionPenalty, stop, num_ctx: context };
  const answer = await connection.ask(`${connection.root}/api/chat`, {
    body: { model, messages, options, think: false, truncate: false },
    signal,
    isWriting: (value) => v.is(pieceSchema, value) && Boolean(value.message?.content || value.message?.thinking),
  });
  const error = errorIn(answer, connection);
  if (error) throw error;
  const pieces = answer.values.filter((value) => v.is(pieceSchema, value));
  if (!pieces.at(-1)?.done) throw connection.brokeOff();
  return completionOf(
    pieces.map(({ message, done_reason, prompt_eval_count = 0, eval_count = 0 }) => ({
      choices: [{ delta: { content: message?.content, reasoning: message?.thinking }, finish_reason: done_reason }],
      usage: { prompt_tokens: prompt_eval_count, completion_tokens: eval_count },
    })),
  );
}
