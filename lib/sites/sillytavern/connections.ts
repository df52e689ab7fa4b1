import type { Profile } from '../../protocol/page';
import { post } from '../own-model/post';
import { CURRENT } from '../own-model/profile';
import type { ConnectionProfile, Context } from './context';

/** A way to a model: the connection that the chat is using, or a saved connection profile. */
export interface Connection {
  profile: Profile;
  kind: 'chat' | 'text';
  /** The chat completion source, or the type of text completion API. */
  api: string;
  /** The model to ask for, where the API takes one. */
  model?: string;
  saved?: ConnectionProfile;
}

/** A profile does not say how much its model reads. */
const MODEST_CONTEXT = 4096;
/** Any hosted chat model reads this much, however little the writer has the chat send. */
const HOSTED_CONTEXT = 8192;

const PROVIDERS: Record<string, string> = {
  openai: 'OpenAI',
  claude: 'Anthropic',
  openrouter: 'OpenRouter',
  makersuite: 'Google AI Studio',
  vertexai: 'Google Vertex AI',
  mistralai: 'Mistral',
  deepseek: 'DeepSeek',
  cohere: 'Cohere',
  groq: 'Groq',
  xai: 'xAI',
  zai: 'Z.AI',
  moonshot: 'Moonshot',
  nanogpt: 'NanoGPT',
  chutes: 'Chutes',
};
/** The sources whose calls SillyTavern sends to the writer's reverse proxy, if they have one. */
const PROXIED = ['claude', 'openai', 'mistralai', 'makersuite', 'vertexai', 'deepseek', 'xai', 'zai', 'moonshot'];

const hostOf = (address = '') => (URL.canParse(address) ? new URL(address).host : '');

const named = (provider: string, model: string, context: number): Profile => ({
  id: CURRENT,
  name: model,
  provider,
  model,
  contextTokens: Math.floor(context),
  current: true,
});

function chatConnection(site: Context): Connection | undefined {
  const settings = site.chatCompletionSettings;
  const api = settings.chat_completion_source;
  const model = site.getChatCompletionModel() || undefined;
  const address = { custom: settings.custom_url, azure_openai: settings.azure_base_url }[api];
  const proxy = PROXIED.includes(api) ? hostOf(settings.reverse_proxy) : '';
  const provider = address === undefined ? proxy || (PROVIDERS[api] ?? api) : hostOf(address);
  if (!provider) return undefined;
  const context = Math.max(settings.openai_max_context, api === 'custom' ? 0 : HOSTED_CONTEXT);
  return { profile: named(provider, model ?? provider, context), kind: 'chat', api, model };
}

/** What the server last said that it runs, and how the connection stood then. */
let heard: { when: string; model: string } | undefined;
const standing = (site: Context) => `${site.getTextGenServer()} ${site.onlineStatus}`;

/** A server that holds one model is not told which. The status line has its name as of the last Connect. */
const loadedModel = (site: Context) => (heard?.when === standing(site) ? heard.model : site.onlineStatus);

/** Asks such a server for its model, as Connect does, and says whether that has changed. */
export async function noticeSwap(site: Context, signal: AbortSignal): Promise<boolean> {
  const way = currentConnection(site);
  if (way?.kind !== 'text' || way.model) return false;
  const server = { api_server: site.getTextGenServer(), api_type: way.api };
  const init = { headers: site.getRequestHeaders(), signal };
  const status = await post<{ result?: string }>(fetch, '/api/backends/text-completions/status', server, init).catch(
    () => undefined,
  );
  if (!status?.result || status.result === way.profile.model) return false;
  heard = { when: standing(site), model: status.result };
  return true;
}

function textConnection(site: Context): Connection | undefined {
  const settings = site.textCompletionSettings;
  const api = settings.type;
  const model = api === 'huggingface' ? 'tgi' : settings[`${api === 'ooba' ? 'custom' : api}_model`] || undefined;
  const provider = hostOf(site.getTextGenServer());
  if (!provider) return undefined;
  const name = api === 'huggingface' || !model ? loadedModel(site) : model;
  return { profile: named(provider, name, site.maxContext), kind: 'text', api, model };
}

function currentConnection(site: Context): Connection | undefined {
  if (site.onlineStatus === 'no_connection') return undefined;
  if (site.mainApi === 'openai') return chatConnection(site);
  return site.mainApi === 'textgenerationwebui' ? textConnection(site) : undefined;
}

/** Consents are stored under these words, so they must not change. */
function providerOf({ api, proxy, 'api-url': address }: ConnectionProfile): string {
  const host = hostOf(address);
  return api + (host && ` at ${host}`) + (proxy && proxy !== 'None' ? ` through the proxy ${proxy}` : '');
}

function savedConnections(site: Context): Connection[] {
  const { disabledExtensions, connectionManager } = site.extensionSettings;
  if (!connectionManager || disabledExtensions.includes('connection-manager')) return [];
  const present = site.mainApi === 'openai' ? site.chatCompletionSettings.openai_max_context : site.maxContext;
  return site.ConnectionManagerRequestService.getSupportedProfiles().map((saved) => {
    const { id, name, model } = saved;
    const { selected, source, type } = site.CONNECT_API_MAP[saved.api] ?? {};
    const contextTokens = id === connectionManager.selectedProfile ? Math.floor(present) : MODEST_CONTEXT;
    return {
      profile: { id, name, provider: providerOf(saved), model: model || name, contextTokens },
      kind: selected === 'openai' ? 'chat' : 'text',
      api: source ?? type ?? saved.api,
      model,
      saved,
    };
  });
}

export function connections(site: Context): Connection[] {
  const current = currentConnection(site);
  return [...(current ? [current] : []), ...savedConnections(site)];
}
