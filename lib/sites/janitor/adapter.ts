import { countTokens } from '../../story/tokens';
import type { Adapter, Reading } from '../adapter';
import { renderInert } from '../inert';
import { type Interest, type Outgoing, watchFetch } from '../watch-fetch';
import { Patience, watchPage } from '../watch-page';
import { Chat, messagesIn } from './chat';
import { watchModelSocket } from './socket';

const CHAT_CALL = /^\/hampter\/chats\/(\d+)(\/messages)?(?:\/(\d+))?\/?$/;
const LOADING_MS = 5000;

/** What the site's own model is taken to hold, and the share of it that the character's definition may take. */
const CONTEXT_TOKENS = 4096;
const DEFINITION_TOKENS = 1500;

interface Loaded {
  character?: { chat_name?: string; name?: string };
  chatMessages?: unknown;
}

interface Generation {
  generateMode?: string;
  chat?: { id?: unknown; summary?: string | null };
  chatMessages?: unknown;
  userConfig?: { generation_settings?: { context_length?: number } };
}

const openChat = () => /^\/chats\/(\d+)/.exec(location.pathname)?.[1];
const isTheSite = ({ protocol, hostname }: URL) =>
  /^(https|wss):$/.test(protocol) && `.${hostname}`.endsWith(`.${location.hostname}`);
const isModel = (url: URL) => isTheSite(url) && url.pathname.endsWith('/generateAlpha');

function holds(json: string, memory: string): boolean {
  const prompt = JSON.stringify(JSON.parse(json));
  return memory.split('\n').every((line) => prompt.includes(JSON.stringify(line.trim()).slice(1, -1)));
}

/** Reads the page's own calls, and adds memory to the copy of Chat Memory that each send carries. Nothing is saved. */
const janitor: Adapter = (host) => {
  /** A chat's own call can come just before its address does. */
  const chats = new Map<string, Chat>();
  const patience = new Patience(LOADING_MS);
  let session: { origin: string; headers: Headers } | undefined;
  let id: string | undefined;
  let asked = false;
  /** Changes whose outcome is still to be read from the server. */
  let unknownChanges = 0;
  let context = CONTEXT_TOKENS;
  let ownTokens = 0;

  function reading(chat: Chat, passages = chat.passages()): Reading {
    const storyTokens = Math.max(context / 4, context * 0.9 - DEFINITION_TOKENS - ownTokens);
    const capacity = { promptTokens: context, storyTokens, passageOverhead: 4 };
    return { id, title: chat.character || 'JanitorAI', passages, capacity, delivery: 'ask' };
  }

  function show(changed: string): void {
    const chat = chats.get(changed);
    if (chat && changed === id) host.show(reading(chat));
  }

  async function load(chatId: string, response: Response): Promise<void> {
    const loaded: Loaded | undefined = response.ok ? await response.json().catch(() => undefined) : undefined;
    const messages = messagesIn(loaded?.chatMessages);
    if (messages) {
      chats.set(
        chatId,
        new Chat(loaded?.character?.chat_name || loaded?.character?.name || '', messages, chats.get(chatId)),
      );
      show(chatId);
    } else {
      chats.delete(chatId);
      if (chatId === id) host.trouble('cannot-read', 'chat-changed');
    }
  }

  /** For a chat that the page showed from its own cache, or changed in a way that we do not know. */
  async function reload(chatId: string): Promise<void> {
    if (!session) return;
    asked = true;
    await direct(`${session.origin}/hampter/chats/${chatId}`, { headers: session.headers, redirect: 'error' })
      .then((response) => load(chatId, response))
      .catch(() => host.trouble('cannot-read', 'chat-unreachable'));
  }

  async function follow(request: Outgoing, chatId: string, messageId?: string): Promise<Interest> {
    const sent = (await request.json()) as { message_ids?: unknown } | undefined;
    const chat = chats.get(chatId);
    // An edit or a deletion counts from now: a send may overtake the server's answer to it.
    const removed = Array.isArray(sent?.message_ids) ? sent.message_ids : undefined;
    if (removed) chat?.remove(removed);
    const isKnown = chat && (removed || (request.method === 'PATCH' && chat.change(Number(messageId), sent)));
    const mayAdd = request.method === 'POST' && !isKnown;
    if (!isKnown && !mayAdd) unknownChanges++;
    return {
      async answered(response) {
        const added = mayAdd && response?.ok && messagesIn([await response.json().catch(() => null)].flat());
        if (added) chats.get(chatId)?.put(added);
        if (response?.ok && (added || isKnown) && chat && chat === chats.get(chatId)) return show(chatId);
        if (isKnown || mayAdd) unknownChanges++;
        await reload(chatId);
        unknownChanges--;
      },
    };
  }

  /** The same body goes over the socket to the site's own model, or by `fetch` for the writer's proxy. */
  async function withMemory(json: unknown) {
    const body = json as Generation | undefined;
    look();
    const chat = id && chats.get(id);
    // The site's own summary would be saved with ours inside it.
    if (!chat || body?.generateMode?.startsWith('SUMMARY')) return undefined;
    const sent = messagesIn(body?.chatMessages);
    if (!body?.chat || String(body.chat.id) !== id || !sent) {
      host.trouble('cannot-deliver', 'request-changed');
      return undefined;
    }
    if (unknownChanges > 0) {
      host.trouble('cannot-deliver', 'too-late');
      return undefined;
    }
    const own = body.chat.summary ?? '';
    context = body.userConfig?.generation_settings?.context_length || CONTEXT_TOKENS;
    ownTokens = countTokens(own);
    chat.noteSent(sent);
    const prepared = await host.ask(reading(chat, chat.passages(sent)));
    const memory = prepared && renderInert(prepared.memory).text;
    host.generating(true);
    const summary = own ? `${own}\n\n${memory}` : memory;
    return { prepared, memory, body: memory ? { ...body, chat: { ...body.chat, summary } } : undefined };
  }

  async function deliver(request: Outgoing): Promise<Interest | undefined> {
    const turn = await withMemory(await request.json());
    if (!turn) return undefined;
    const { prepared, memory, body } = turn;
    return {
      body,
      async answered(response) {
        // With the writer's own proxy, the answer is the prompt itself, which shows whether the server used our copy.
        const prompt = response?.headers.get('content-type')?.includes('json');
        if (prepared && response?.ok && !prompt) host.delivered(prepared);
        const answer = await response?.text().catch(() => '');
        host.generating(false);
        if (!prepared || !response?.ok || !prompt) return;
        if (holds(answer ?? '{}', memory ?? '')) host.delivered(prepared);
        else host.trouble('cannot-deliver', 'server-ignored-it');
      },
    };
  }

  const direct = watchFetch(host.signal, (request) => {
    const { url, method, headers } = request;
    if (!isTheSite(url)) return undefined;
    if (isModel(url) && method === 'POST') return deliver(request);
    if (url.pathname.startsWith('/hampter/') && headers.has('authorization')) session = { origin: url.origin, headers };
    const [, chatId, messages, messageId] = CHAT_CALL.exec(url.pathname) ?? [];
    if (!chatId) return undefined;
    if (messages) return method === 'GET' ? undefined : follow(request, chatId, messageId);
    if (method !== 'GET') return undefined;
    asked = true;
    return { answered: (response) => response && load(chatId, response) };
  });

  watchModelSocket(host.signal, isModel, async (frame) => {
    const turn = await withMemory(frame);
    return (
      turn && {
        body: turn.body,
        began: () => turn.prepared && host.delivered(turn.prepared),
        ended: () => host.generating(false),
      }
    );
  });

  function look(): void {
    const now = openChat();
    if (now !== id) {
      if (id) chats.delete(id);
      id = now;
      asked = false;
      patience.reset();
      host.show(undefined);
      if (id) show(id);
    } else if (id && !chats.has(id)) {
      if (!asked) void reload(id);
      if (patience.runsOut()) host.trouble('cannot-read', 'no-chat');
    }
  }

  watchPage(host.signal, look);
  return {};
};

export default janitor;
