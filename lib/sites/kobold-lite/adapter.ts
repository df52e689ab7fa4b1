import type { Capacity } from '../../memory/capacity';
import type { PreparedMemory } from '../../protocol/page';
import { koboldPassages } from '../../story/files/kobold-text';
import { withoutThinking } from '../../story/thinking';
import type { Adapter, Reading } from '../adapter';
import { renderInert } from '../inert';
import { localServer } from '../local-server';
import { openingWords, watchEditor } from '../request/editor';
import { type Generation, promptTokensOf } from '../request/generation';
import { capacityFor, rewriteProse } from '../request/prose-request';
import { Rereader } from '../request/rereader';
import { SeenModel } from '../request/seen-model';
import { servedContext } from '../request/served-context';
import { watchFetch } from '../watch-fetch';

interface Payload {
  prompt: string;
  params: Generation;
}

/** Lite's globals, as of version 339. It replaces the arrays, so they are looked up each time. */
const lite = window as unknown as {
  gametext_arr: string[];
  localsettings: {
    max_context_length: number;
    max_length: number;
    last_known_filename?: string;
    start_thinking_tag?: string;
    stop_thinking_tag?: string;
  };
  pending_response_id?: string;
  custom_kobold_endpoint?: string;
  custom_oai_endpoint?: string;
  waiting_for_summarycall?: number;
  on_searchsummary_done?: unknown;
  dispatch_submit_generation?: (payload: Payload, ...rest: unknown[]) => unknown;
};

/** Pictures and sounds are kept in the text. */
const MEDIA = /\[<\|(\w)\|.*?\|\1\|>\]/g;

/** What Lite posts around a turn, besides the call for its text. */
const ERRANDS = /token|check|abort|sdapi|tts|embed|search/i;

function thinkingTags() {
  const { start_thinking_tag: open = '', stop_thinking_tag: close = '' } = lite.localsettings;
  return { open, close };
}

/** Lite leaves old thinking out of its prompts, so it takes no room in the window. */
const storyText = () =>
  withoutThinking(lite.gametext_arr.join('').replace(MEDIA, ''), { tags: thinkingTags(), pairedOnly: true });

const koboldLite: Adapter = async (host) => {
  if (document.readyState === 'loading') await new Promise((resume) => addEventListener('DOMContentLoaded', resume));
  const reader = new Rereader(koboldPassages, '{{[INPUT]}}');
  let capacity: Capacity | undefined;
  let onItsWay: PreparedMemory | undefined;
  /** A turn that Lite has yet to post to its back end. */
  let turn: Generation | undefined;

  function read(): Omit<Reading, 'capacity'> | undefined {
    const passages = reader.read(storyText());
    const file = lite.localsettings.last_known_filename?.replace(/^saved_story\.json$|\.\w+$/, '');
    return passages.length > 0 ? { title: file || openingWords(passages), passages, delivery: 'ask' } : undefined;
  }

  /** Lite's setting can be more than the server holds, which then cuts the prompt without a word. */
  function context({ max_context_length }: Generation): number {
    const held = lite.custom_kobold_endpoint ? served(lite.custom_kobold_endpoint) : undefined;
    return Math.min(Number(max_context_length), held ?? Infinity);
  }

  const promptTokens = (params: Generation) => promptTokensOf(context(params), Number(params.max_length));

  async function withMemory(payload: Payload): Promise<Payload> {
    const story = read();
    if (!story) return payload;
    const { prompt, params } = payload;
    const done = await rewriteProse(host, { prompt, memory: params.memory }, story, promptTokens(params));
    capacity = done?.capacity;
    if (!done?.rewritten) return payload;
    const { body, prepared } = done.rewritten;
    onItsWay = prepared;
    return { ...payload, prompt: body.prompt ?? prompt, params: { ...params, memory: body.memory } };
  }

  // Every back end's request is made from this one payload, after Lite has cut the story to size.
  const dispatch = lite.dispatch_submit_generation;
  if (dispatch) {
    lite.dispatch_submit_generation = async (payload, ...rest) => {
      // Lite's own summaries are saved with the story, so they are made without our memory.
      if (host.signal.aborted || lite.waiting_for_summarycall || lite.on_searchsummary_done) {
        return dispatch(payload, ...rest);
      }
      host.generating(true);
      const filled = await withMemory(payload).catch(() => host.trouble('cannot-read', 'no-story-text'));
      turn = payload.params;
      return dispatch(filled ?? payload, ...rest);
    };
  }

  const direct = watchFetch(host.signal, (request) => {
    if (request.method !== 'POST') return undefined;
    if (turn && !ERRANDS.test(request.url.pathname)) {
      const tokens = context(turn);
      turn = undefined;
      void request.json().then((body) => model.saw(request, body ?? {}, tokens));
    }
    const prepared = onItsWay;
    if (!prepared) return undefined;
    return request.json().then((body) => {
      const ending = JSON.stringify(renderInert(prepared.memory).stable.slice(-40).trim()).slice(1, -1);
      if (!JSON.stringify(body)?.includes(ending)) return undefined;
      onItsWay = undefined;
      return { answered: (response) => (response?.ok ? host.delivered(prepared) : undefined) };
    });
  });
  const served = servedContext(direct, host.signal);
  const model = new SeenModel(host, direct, thinkingTags);

  watchEditor(host, async () => {
    host.generating(Boolean(lite.pending_response_id));
    if (!lite.pending_response_id) await reader.readAhead(storyText);
    if (lite.pending_response_id) return;
    const story = read();
    host.show(story && { ...story, capacity: capacityFor(promptTokens(lite.localsettings), capacity) });
    model.tell(localServer(lite.custom_kobold_endpoint || lite.custom_oai_endpoint));
    if (!dispatch) host.trouble('cannot-deliver', 'no-dispatch');
  });
  return { complete: model.complete };
};

export default koboldLite;
