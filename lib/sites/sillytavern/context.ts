/** The part of `SillyTavern.getContext()` that we use, as of 1.19. It is a snapshot: get a fresh one each time. */
export interface Context {
  chat: ChatMessage[];
  chatId?: string;
  /** The writer's persona. */
  name1: string;
  chatMetadata: {
    integrity?: string;
    main_chat?: string;
    scenario?: string;
    note_prompt?: string;
    variables?: Variables;
  };
  characters: Character[];
  characterId?: string | number;
  groups: { id: string; name: string; members: string[]; generation_mode?: number }[];
  groupId?: string | null;
  mainApi: string;
  maxContext: number;
  /** The model's name, in text completion. */
  onlineStatus: string;
  chatCompletionSettings: {
    chat_completion_source: string;
    custom_url?: string;
    azure_base_url?: string;
    reverse_proxy?: string;
    openai_max_context: number;
    openai_max_tokens: number;
    inline_image_quality?: string;
    new_chat_prompt?: string;
    group_nudge_prompt?: string;
    continue_nudge_prompt?: string;
    prompts: { identifier: string; content?: string }[];
    prompt_order: { character_id: number | string; order: { identifier: string; enabled: boolean }[] }[];
  };
  textCompletionSettings: {
    type: string;
    server_urls?: Record<string, string>;
    [model: `${string}_model`]: string | undefined;
    openrouter_providers?: string[];
    openrouter_quantizations?: string[];
    openrouter_allow_fallbacks?: boolean;
  };
  powerUserSettings: {
    persona_description?: string;
    media_display?: string;
    pin_examples?: boolean;
    token_padding?: number;
    reasoning?: Reasoning;
    sysprompt?: { enabled: boolean; content?: string; post_history?: string };
    context?: { story_string?: string; chat_start?: string };
    instruct?: { enabled: boolean; stop_sequence?: string } & Partial<
      Record<`${'input' | 'output'}_${'sequence' | 'suffix'}`, string>
    >;
  };
  extensionSettings: {
    disabledExtensions: string[];
    regex?: RegexScript[];
    /** The avatars of the cards, and by API the names of the presets, whose own scripts the writer has allowed. */
    character_allowed_regex?: string[];
    preset_allowed_regex?: Record<string, string[]>;
    memory?: { source?: string; memoryFrozen?: boolean; promptInterval?: number };
    variables?: { global?: Variables };
    connectionManager?: { selectedProfile?: string | null };
  };
  extensionPrompts: Record<string, { value: string; position: number }>;
  symbols: { ignore: symbol };
  eventSource: {
    on<Args extends unknown[]>(event: string, listener: (...args: Args) => unknown): void;
    removeListener<Args extends unknown[]>(event: string, listener: (...args: Args) => unknown): void;
  };
  CONNECT_API_MAP: Record<string, { selected: string; source?: string; type?: string } | undefined>;
  ChatCompletionService: {
    presetToGeneratePayload(preset: object, changes: object, payload: object): Promise<Record<string, unknown>>;
  };
  TextCompletionService: {
    createRequestData(payload: object): object;
    constructPrompt(messages: object[], instruct: object, changes: object): string;
  };
  ConnectionManagerRequestService: {
    getSupportedProfiles(): ConnectionProfile[];
    sendRequest(
      profile: string,
      messages: object[],
      maxTokens: number,
      options: object,
      overrides: object,
    ): Promise<object>;
  };
  setExtensionPrompt(key: string, text: string, position: number, depth: number): void;
  getTokenizerModel(): string;
  getTokenCountAsync(text: string): Promise<number>;
  getRequestHeaders(): Record<string, string>;
  getChatCompletionModel(): string | null | undefined;
  getTextGenServer(): string;
  /** That of the API in use. */
  getPresetManager(): {
    apiId: string;
    getSelectedPresetName(): string;
    readPresetExtensionField(at: { path: string }): unknown;
  } | null;
  getPresetManager(kind: 'reasoning'): { getCompletionPresetByName(name: string): Reasoning | undefined } | null;
}

export interface ChatMessage {
  name?: string;
  mes?: string;
  is_user?: boolean;
  /** Hidden, or a comment: the model never sees it. */
  is_system?: boolean | string;
  swipe_id?: number;
  swipes?: string[];
  extra?: {
    memory?: string;
    qvink_memory?: { memory?: unknown; remember?: unknown; exclude?: unknown };
    media?: Medium[];
    media_display?: string;
    media_index?: number;
  };
}

/** What a model's thinking stands between. */
type Reasoning = { prefix?: string; suffix?: string };

type Variables = Record<string, unknown>;

export interface RegexScript {
  findRegex?: string;
  replaceString?: string;
  trimStrings?: string[];
  placement?: number[];
  disabled?: boolean;
  promptOnly?: boolean;
  /** Whether macros in the pattern are expanded: no, as they are, or escaped. */
  substituteRegex?: number | string;
  minDepth?: number | null;
  maxDepth?: number | null;
}

export interface Medium {
  url?: string;
  type?: 'image' | 'video' | 'audio';
}

export interface Character {
  name: string;
  avatar: string;
  description?: string;
  personality?: string;
  scenario?: string;
  first_mes?: string;
  mes_example?: string;
  data?: { system_prompt?: string; post_history_instructions?: string; extensions?: { regex_scripts?: RegexScript[] } };
}

export interface ConnectionProfile {
  id: string;
  name: string;
  api: string;
  model?: string;
  proxy?: string;
  'api-url'?: string;
  'reasoning-template'?: string;
}

export const context = (): Context =>
  (window as unknown as { SillyTavern: { getContext(): Context } }).SillyTavern.getContext();

/** Listens until `signal` aborts. SillyTavern waits for each listener, so a slow one delays the writer. */
export function on<Args extends unknown[]>(event: string, signal: AbortSignal, listener: (...args: Args) => unknown) {
  const { eventSource } = context();
  eventSource.on(event, listener);
  signal.addEventListener('abort', () => eventSource.removeListener(event, listener));
}

/** `getContext` throws while the app is still loading. Gives up once the page has had ample time. */
export async function appReady(signal: AbortSignal): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      context();
      break;
    } catch (error) {
      if (signal.aborted || tries > 600) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
  await new Promise((resolve) => on('app_ready', signal, resolve));
}
