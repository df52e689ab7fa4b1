import * as v from 'valibot';
import type { Connection } from './connection';
import type { Completion, CompletionRequest } from './engine';
import { type Fields, WITH_USAGE } from './providers';
import { completionOf, replySchema, writtenIn } from './reply';
import { errorIn } from './server-errors';

/** By field, how many of its values a model has refused. */
export type Refusals = Map<string, number>;

const NO_SUCH_FIELD = /unknown|unrecogni[sz]ed|unsupported (parameter|field)|extra|not permitted/i;
const OF_THINKING = /think|reasoning|kwargs/i;
/** OpenAI answers so when thinking has used all the room. */
const NO_ROOM = /could not finish the message/i;

/** What the OpenAI API lacks, in the spellings of llama.cpp, KoboldCpp, LM Studio and vLLM. */
const usualFields = ({ repetitionPenalty }: CompletionRequest): Fields => ({
  ...WITH_USAGE,
  chat_template_kwargs: [{ enable_thinking: false }],
  reasoning_effort: ['none', 'low'],
  repeat_penalty: [repetitionPenalty],
  repetition_penalty: [repetitionPenalty],
});

/** The fields that a refusal is about: those that it names, or else those that it hints at. */
function blamed(refusal: string, sent: readonly string[], extras: readonly string[]): string[] {
  const named = sent.filter((name) => new RegExp(`\\b${name}\\b`, 'i').test(refusal));
  if (named.length > 0) return named;
  const sentExtras = sent.filter((name) => extras.includes(name));
  if (OF_THINKING.test(refusal)) return sentExtras.filter((name) => OF_THINKING.test(name));
  return NO_SUCH_FIELD.test(refusal) ? sentExtras : [];
}

function isWriting(value: unknown): boolean {
  const piece = v.safeParse(replySchema, value);
  return piece.success && Object.values(writtenIn(piece.output)).some(Boolean);
}

interface Call {
  /** The model, and whatever else this server needs. */
  fixed: object;
  refusals: Refusals;
  signal?: AbortSignal;
}

/** One call to the OpenAI chat API. A field that the model refuses is tried otherwise or left out, and the others stay. */
export async function chat(connection: Connection, request: CompletionRequest, call: Call): Promise<Completion> {
  const { messages, maxTokens, temperature, stop } = request;
  const { provider } = connection;
  const { fixed, refusals, signal } = call;
  const extras = provider?.fields ?? usualFields(request);
  // Streaming tells a slow server from a hung one.
  const fields: Fields = { stream: [true], temperature: [temperature], stop: [stop], ...extras };
  const sent = Object.entries(fields)
    .map(([name, values]) => ({ name, refused: refusals.get(name) ?? 0, values }))
    .filter(({ refused, values }) => values[refused] !== undefined);
  const length = provider?.lengthField ?? (refusals.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens');
  const chosen = Object.fromEntries(sent.map(({ name, refused, values }) => [name, values[refused]]));
  const body = { ...fixed, messages, [length]: maxTokens, ...chosen };

  const answer = await connection.ask(`${connection.url}/chat/completions`, { body, signal, isWriting });
  const error = errorIn(answer, connection);
  if (error?.fault === 'server-error' && [400, 422].includes(answer.response.status)) {
    const refusal = JSON.stringify(answer.values);
    if (NO_ROOM.test(refusal)) return { text: '', cutOff: true };
    const wantsOtherLength = length === 'max_tokens' && refusal.includes('max_completion_tokens');
    if (wantsOtherLength) refusals.set('max_tokens', 1);
    const names = wantsOtherLength ? [] : blamed(refusal, Object.keys(chosen), Object.keys(extras));
    for (const { name, refused, values } of sent.filter((field) => names.includes(field.name))) {
      refusals.set(name, Math.max(refusals.get(name) ?? 0, NO_SUCH_FIELD.test(refusal) ? values.length : refused + 1));
    }
    if (wantsOtherLength || names.length > 0) return chat(connection, request, call);
  }
  if (error) throw error;

  const pieces = answer.values
    .map((value) => v.safeParse(replySchema, value))
    .flatMap((piece) => (piece.success ? piece.output : []));
  const choices = pieces.flatMap((piece) => piece.choices);
  if (choices.length === 0) throw connection.unintelligible();
  const isWhole = answer.values.includes('[DONE]') || choices.some((choice) => choice.message || choice.finish_reason);
  if (!isWhole || choices.some((choice) => choice.finish_reason === 'error')) throw connection.brokeOff();
  return completionOf(pieces);
}
