import type { Completion, CompletionRequest } from '../engine';

export interface Continuation {
  text: string;
  /** Tokens. */
  read: number;
  wrote: number;
}

/** A loaded model. When the signal that it was loaded with aborts, it gives back its memory and its calls reject. */
export interface Session {
  readonly contextTokens: number;
  complete(request: CompletionRequest, signal: AbortSignal): Promise<Completion>;
  /** Writes exactly `tokens` more of a bare text, reading all of it afresh. */
  carryOn(text: string, tokens: number): Promise<Continuation>;
}

/** A model's files, by address. */
export type Files = ReadonlyMap<string, Blob>;
