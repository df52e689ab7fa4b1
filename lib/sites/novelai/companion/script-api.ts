import type { Message } from '../../../engines/engine';

interface Part {
  active: boolean;
  content: string;
}

export interface ContextParts {
  dryRun: boolean;
  inlineGeneration?: boolean;
  /** Where the new text will go. */
  generationPosition?: { sectionId: number; offset: number };
  memory: Part;
  authorsNote: Part;
  systemPrompt: Part;
  lorebookEntries: [string, Part][];
}

export interface ContextChanges {
  memory?: Part;
  temporaryLorebookEntries?: (Part & { name: string })[];
}

interface Hooks {
  onGenerationRequested(generation: { scriptInitiated: boolean }): void;
  onBeforeContextBuild(parts: ContextParts): Promise<ContextChanges | undefined>;
  onContextBuilt(context: { dryRun: boolean; messages: Partial<Message>[] }): void;
  onGenerationEnd(): void;
  onHistoryNavigated(): void;
}

export interface Cancellation {
  cancel(): Promise<void>;
  dispose(): void;
}

/** The part of NovelAI's scripting API, `api.v1`, that the companion uses. None of it needs a permission. */
export interface ScriptApi {
  story: { id(): Promise<string> };
  document: { scan(): Promise<{ sectionId: number; section: { text: string; source?: string } }[]> };
  memory: { get(): Promise<string> };
  generationParameters: { get(): Promise<{ model: string }> };
  maxTokens(model: string): Promise<number>;
  hooks: { register<Name extends keyof Hooks>(name: Name, hook: Hooks[Name]): void };
  ui: {
    register(extensions: object[]): Promise<void>;
    updateParts(parts: { id: string; text: string }[]): Promise<void>;
  };
  script: {
    getAllowedInput(): number;
    getAllowedOutput(): number;
    getTimeUntilAllowedOutput(tokens: number): number;
  };
  createCancellationSignal(): Promise<Cancellation>;
  generate(
    messages: Message[],
    parameters: { model: string; max_tokens: number; temperature: number; stop?: string[] },
    onPart: undefined,
    behaviour: 'background',
    signal: Cancellation,
  ): Promise<{ choices: { text: string; token_ids: number[]; finish_reason?: string }[] }>;
}
