import type { Completion, CompletionRequest } from '../../engines/engine';
import type { Profile, SiteInfo } from '../../protocol/page';
import type { Hooks } from '../adapter';
import { localServer } from '../local-server';
import { post, Refusal } from '../own-model/post';
import { stillOffered } from '../own-model/profile';
import { completionFrom, type SiteReply } from '../own-model/reply';
import { type Connection, connections, noticeSwap } from './connections';
import { type Context, context } from './context';

/**
 * SillyTavern's server does not pass on why these stopped, and they think out of sight, so a short reply could be a
 * cut one. They get room that no sound reply needs, which costs nothing unless it is used.
 */
const SILENT_ENDINGS = ['claude', 'makersuite', 'vertexai'];
const SPARE_TOKENS = 2000;

/** The least thinking that each source takes for every model. For Claude, any level at all switches it on. */
const EFFORT: Record<string, string> = { openai: 'low', azure_openai: 'low', makersuite: 'min', vertexai: 'min' };

/** What the writer set for the story's sake is no use in a summary, and some of it costs money. */
const PLAIN_CHAT = {
  top_p: 1,
  top_k: 0,
  top_a: 0,
  min_p: 0,
  frequency_penalty: 0,
  presence_penalty: 0,
  verbosity: 'auto',
  show_thoughts: false,
  function_calling: false,
  enable_web_search: false,
  request_images: false,
};
const PLAIN_INSTRUCT = {
  names_behavior: 'none',
  first_input_sequence: '',
  last_input_sequence: '',
  first_output_sequence: '',
  last_output_sequence: '',
};

export function modelInfo(site: Context): SiteInfo {
  const { chatCompletionSettings: chat, textCompletionSettings: text, mainApi } = site;
  const custom = chat.chat_completion_source === 'custom' ? chat.custom_url : undefined;
  return {
    server: localServer(mainApi === 'openai' ? custom : text.server_urls?.[text.type]),
    profiles: connections(site).map(({ profile }) => profile),
  };
}

/** SillyTavern knows what each model refuses, such as GPT-5 a temperature. It works on a copy of the settings. */
async function chatPayload(site: Context, { api, model, saved }: Connection, request: CompletionRequest) {
  const preset = {
    ...PLAIN_CHAT,
    ...(saved && { reverse_proxy: '' }),
    chat_completion_source: api,
    temperature: request.temperature,
    repetition_penalty: request.repetitionPenalty ?? 1,
    openai_max_tokens: request.maxTokens,
    reasoning_effort: EFFORT[api] ?? 'auto',
  };
  const given = { model: model ?? '', messages: structuredClone(request.messages) };
  const payload = await site.ChatCompletionService.presetToGeneratePayload(preset, {}, given);
  if (!saved) return { ...payload, model, stop: request.stop, logprobs: undefined };
  // The address and the headers here are the chat's, and a profile has its own.
  const { max_tokens, max_completion_tokens, temperature, repetition_penalty, reasoning_effort } = payload;
  return { max_tokens, max_completion_tokens, temperature, repetition_penalty, reasoning_effort, stop: request.stop };
}

/** Each server reads its own name for a setting, and SillyTavern's drops the names that Ollama does not. */
function textPayload(site: Context, { api, model, saved }: Connection, request: CompletionRequest) {
  const { maxTokens, temperature, repetitionPenalty: penalty } = request;
  const sampling = {
    temperature,
    n_predict: maxTokens,
    num_predict: maxTokens,
    repetition_penalty: penalty,
    repeat_penalty: penalty,
    // Ollama loads the model again for any other size.
    num_ctx: site.maxContext,
  };
  if (saved) return sampling;

  const { instruct } = site.powerUserSettings;
  const { openrouter_providers, openrouter_quantizations, openrouter_allow_fallbacks } = site.textCompletionSettings;
  const ends = instruct?.enabled ? [instruct.stop_sequence, instruct.input_sequence] : [];
  return site.TextCompletionService.createRequestData({
    ...sampling,
    ...(api === 'openrouter' && {
      provider: openrouter_providers,
      quantizations: openrouter_quantizations,
      allow_fallbacks: openrouter_allow_fallbacks,
    }),
    api_type: api,
    model,
    max_tokens: maxTokens,
    truncation_length: site.maxContext,
    stop: [...(request.stop ?? []), ...ends.flatMap((end) => end?.trim() || [])],
    prompt: instruct?.enabled
      ? site.TextCompletionService.constructPrompt(request.messages, instruct, PLAIN_INSTRUCT)
      : request.messages.map(({ content }) => `${content}\n\n`).join(''),
  });
}

async function call(site: Context, way: Connection, request: CompletionRequest, signal: AbortSignal) {
  const payload = way.kind === 'chat' ? await chatPayload(site, way, request) : textPayload(site, way, request);
  if (!way.saved) {
    // Its request services would do the same, but lose the status of a refusal.
    const init = { headers: site.getRequestHeaders(), signal };
    return post(fetch, `/api/backends/${way.kind}-completions/generate`, payload, init);
  }
  const options = { signal, includePreset: false, extractData: false, instructSettings: PLAIN_INSTRUCT };
  const service = site.ConnectionManagerRequestService;
  return service.sendRequest(way.saved.id, request.messages, request.maxTokens, options, payload).catch((error) => {
    throw new Refusal(String(error.cause ?? error));
  });
}

/** SillyTavern reports it as an error when Gemini has spent all its room on thinking. */
function emptyIfSilent(error: unknown): SiteReply {
  if (error instanceof Refusal && error.complaint.includes('Candidate text empty')) return {};
  throw error;
}

/** Unlike `generateRaw`, this can be aborted, runs no macro and changes none of the settings. */
async function complete(asked: Profile, request: CompletionRequest, signal: AbortSignal): Promise<Completion> {
  const site = context();
  const way = stillOffered(
    asked,
    connections(site).find(({ profile }) => profile.id === asked.id),
  );
  const maxTokens = request.maxTokens + (SILENT_ENDINGS.includes(way.api) ? SPARE_TOKENS : 0);
  const reply = await call(site, way, { ...request, maxTokens }, signal).catch(emptyIfSilent);
  const template = way.saved?.['reasoning-template'];
  const tags = (template && site.getPresetManager('reasoning')?.getCompletionPresetByName(template)) || undefined;
  const { prefix: open, suffix: close } = tags ?? site.powerUserSettings.reasoning ?? {};
  return completionFrom(reply, maxTokens, { open, close });
}

/** `onSwap` is called when the server turns out to run another model than `modelInfo` last said. */
export function lendModel(onSwap: () => void): Hooks {
  return {
    async complete(asked, request, signal) {
      if (asked.current && (await noticeSwap(context(), signal))) onSwap();
      return complete(asked, request, signal);
    },
  };
}
