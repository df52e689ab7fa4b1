export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface CompletionRequest {
  messages: Message[];
  maxTokens: number;
  temperature: number;
  repetitionPenalty?: number;
  stop?: string[];
}

export interface Completion {
  text: string;
  /** The reply ran into `maxTokens`. */
  cutOff: boolean;
}

/** Something that runs a model: in the browser, on a server, or on the writing site. */
export interface Engine {
  /** Where the model runs. With `model`, it names a reading-test result. */
  readonly address: string;
  /** The model's name, as the engine reports it. */
  readonly model: string;
  /** The most that one call can hold, reply included. */
  readonly contextTokens: number;
  /** How many calls are worth having under way at once. */
  readonly parallel: number;
  /** Calls may cost money, so the reading test asks several questions in each. */
  readonly metered: boolean;
  /** Tokens a second, if it has been timed on this device. */
  readonly speed?: { reads: number; writes: number };
  /** Rejects with an `EngineError`, or with the signal's reason. */
  complete(request: CompletionRequest, signal?: AbortSignal): Promise<Completion>;
}

export type EngineFault =
  | 'unreachable'
  | 'timeout'
  | 'unauthorised'
  | 'forbidden'
  | 'rate-limited'
  | 'server-error'
  | 'too-long'
  | 'not-downloaded'
  | 'self-check'
  | 'device-lost';

/** The engine gave no answer. That says nothing of the model or of the text. */
export class EngineError extends Error {
  override name = 'EngineError';

  constructor(
    readonly fault: EngineFault,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}
