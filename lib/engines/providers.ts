/** A request's field that a model may refuse, with the values to try in turn before it is left out. */
export type Fields = Readonly<Record<string, readonly unknown[]>>;

/** A hosted service, and where it departs from the OpenAI API as most servers speak it. */
export interface Provider {
  name: string;
  url: string;
  /** Where the writer gets a key. */
  keys: string;
  headers?(key: string): Record<string, string>;
  listPath?: string;
  /** What to ask for to prove a key, where the list of models is public. */
  keyPath?: string;
  lengthField?: 'max_completion_tokens';
  /** How it is told not to think, and to count tokens. */
  fields: Fields;
}

export const WITH_USAGE: Fields = { stream_options: [{ include_usage: true }] };
const LEAST_EFFORT: Fields = { reasoning_effort: ['none', 'minimal', 'low'] };

export const PROVIDERS = {
  openrouter: {
    name: 'OpenRouter',
    url: 'https://openrouter.ai/api/v1',
    keys: 'https://openrouter.ai/settings/keys',
    keyPath: '/key',
    fields: { ...WITH_USAGE, reasoning: [{ effort: 'none' }, { effort: 'low' }] },
  },
  openai: {
    name: 'OpenAI',
    url: 'https://api.openai.com/v1',
    keys: 'https://platform.openai.com/api-keys',
    lengthField: 'max_completion_tokens',
    fields: { ...WITH_USAGE, ...LEAST_EFFORT },
  },
  anthropic: {
    name: 'Anthropic',
    url: 'https://api.anthropic.com/v1',
    keys: 'https://console.anthropic.com/settings/keys',
    headers: (key) => ({
      'x-api-key': key,
      'anthropic-version': '2023-06-01',
      'anthropic-dangerous-direct-browser-access': 'true',
    }),
    listPath: '/models?limit=1000',
    fields: WITH_USAGE,
  },
  gemini: {
    name: 'Gemini',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keys: 'https://aistudio.google.com/apikey',
    fields: { ...WITH_USAGE, ...LEAST_EFFORT },
  },
  deepseek: {
    name: 'DeepSeek',
    url: 'https://api.deepseek.com/v1',
    keys: 'https://platform.deepseek.com/api_keys',
    fields: { ...WITH_USAGE, thinking: [{ type: 'disabled' }] },
  },
  mistral: {
    name: 'Mistral',
    url: 'https://api.mistral.ai/v1',
    keys: 'https://console.mistral.ai/api-keys',
    fields: {},
  },
} as const satisfies Record<string, Provider>;

export type ProviderId = keyof typeof PROVIDERS;

/** The preset that was chosen for a server, or else the one at its address. */
export function providerOf({ url, provider }: { url: string; provider?: ProviderId }): Provider | undefined {
  if (provider) return PROVIDERS[provider];
  return Object.values<Provider>(PROVIDERS).find((preset) => new URL(preset.url).host === new URL(url).host);
}
