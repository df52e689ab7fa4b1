import type { Completion, CompletionRequest } from '../../engines/engine';
import type { CallFault, SiteInfo } from '../../protocol/page';
import { CallError } from '../adapter';
import { localServer } from '../local-server';
import { type ConnectionProfile, type Context, context } from './context';

/** A profile does not say how much its model reads. */
const MODEST_CONTEXT = 4096;

const FAULTS: [RegExp, CallFault][] = [
  [/too many requests|rate.?limit|quota|\b429\b/i, 'rate-limited'],
  [/unauthori[sz]ed|forbidden|api key|\b40[13]\b/i, 'unauthorised'],
  [/context (length|size|window)|too (long|large)/i, 'too-long'],
  [/ECONN|ENOTFOUND|refused|fetch|not found|not available/i, 'unreachable'],
];

function connectionProfiles(site: Context): ConnectionProfile[] {
  const off = site.extensionSettings.disabledExtensions.includes('connection-manager');
  return off || !site.extensionSettings.connectionManager
    ? []
    : site.ConnectionManagerRequestService.getSupportedProfiles();
}

/** Who gets the text, as the writer is told before agreeing. */
function providerOf({ api, proxy, 'api-url': address }: ConnectionProfile): string {
  const host = address && URL.canParse(address) ? ` at ${new URL(address).host}` : '';
  return api + host + (proxy && proxy !== 'None' ? ` through the proxy ${proxy}` : '');
}

export function modelInfo(site: Context): SiteInfo {
  const { chatCompletionSettings: chat, textCompletionSettings: text, mainApi } = site;
  const present = mainApi === 'openai' ? chat.openai_max_context : site.maxContext;
  const selected = site.extensionSettings.connectionManager?.selectedProfile;
  const custom = chat.chat_completion_source === 'custom' ? chat.custom_url : undefined;
  return {
    server: localServer(mainApi === 'openai' ? custom : text.server_urls?.[text.type]),
    profiles: connectionProfiles(site).map((profile) => ({
      id: profile.id,
      name: profile.name,
      provider: providerOf(profile),
      model: profile.model || profile.name,
      contextTokens: profile.id === selected ? Math.floor(present) : MODEST_CONTEXT,
    })),
  };
}

/** Through a connection profile, which can be aborted and, unlike `generateRaw`, changes none of the settings. */
export async function complete(id: string, request: CompletionRequest, signal: AbortSignal): Promise<Completion> {
  const site = context();
  const profile = connectionProfiles(site).find((candidate) => candidate.id === id);
  if (!profile) throw new CallError('unreachable');
  const { messages, maxTokens, temperature, repetitionPenalty, stop } = request;
  const overrides = { temperature, repetition_penalty: repetitionPenalty, ...(stop && { stop }) };
  const options = { signal, includePreset: false, extractData: false };
  try {
    const reply = await site.ConnectionManagerRequestService.sendRequest(id, messages, maxTokens, options, overrides);
    return {
      text: String(site.extractMessageFromData(reply, site.CONNECT_API_MAP[profile.api]?.selected) ?? ''),
      cutOff: reply.choices?.[0]?.finish_reason === 'length',
    };
  } catch (error) {
    const reason = String((error instanceof Error && error.cause) || error);
    throw new CallError(FAULTS.find(([sign]) => sign.test(reason))?.[1] ?? 'server-error');
  }
}
