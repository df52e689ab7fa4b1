import { CodedError, type ErrorCode, type ErrorParams } from '../errors';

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

/** The tokens of one call. Thinking counts as written. */
export interface Usage {
  read: number;
  written: number;
}

export interface Completion {
  /** It may still hold the model's thinking. */
  text: string;
  /** The reply ran into `maxTokens`. */
  cutOff: boolean;
  /** The model also thought, apart from `text`. */
  thought?: boolean;
  /** As the provider counted it. Without it, the text is counted. */
  usage?: Usage;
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
  /** Calls may cost money: true unless the model is known to run on this machine. They are counted and capped. */
  readonly metered: boolean;
  /** The writer's turn could queue behind our call, so that is cancelled when they send, and made again after. */
  readonly oneAtATime?: boolean;
  /** Its model thinks although told not to, so replies need more room. Set by whoever finds that out. */
  thinks?: boolean;
  /** Tokens a second, if it has been timed on this device. */
  readonly speed?: { reads: number; writes: number };
  /** Rejects with an `EngineError`, or with the signal's reason. */
  complete(request: CompletionRequest, signal?: AbortSignal): Promise<Completion>;
}

/** The same engine, with some things otherwise. Its fields may be getters, so they are not copied. */
export function withTraits(engine: Engine, traits: Partial<Engine>): Engine {
  const holder = (name: string | symbol) => (name in traits ? traits : engine);
  return new Proxy(engine, {
    get: (_, name) => Reflect.get(holder(name), name),
    set: (_, name, value) => Reflect.set(holder(name), name, value),
  });
}

/** Whether more went from a reply than the empty block that a model writes when it is told not to think. */
export const holdsThinking = (reply: string, answer: string): boolean => reply.length - answer.length > 40;

export type EngineFault =
  | 'unreachable'
  | 'timeout'
  | 'unauthorised'
  | 'forbidden'
  | 'no-credit'
  | 'moderated'
  | 'broke-off'
  | 'swapped'
  | 'unmarked'
  | 'rate-limited'
  | 'server-error'
  | 'too-long'
  | 'not-downloaded'
  | 'self-check'
  | 'device-lost';

/** The engine gave no answer. That says nothing of the model or of the text. */
export class EngineError extends CodedError {
  override name = 'EngineError';

  constructor(
    readonly fault: EngineFault,
    code: ErrorCode,
    params?: ErrorParams,
    readonly retryAfterMs?: number,
  ) {
    super(code, params);
  }
}
