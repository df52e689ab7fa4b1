import type { CompletionRequest, EngineError } from '../engines/engine';
import { tokensAsked } from '../summarize/ask';

/** Below this nothing useful fits, so the fault is left for the writer. */
const LEAST_CONTEXT = 512;
const STEP_DOWN = 0.8;

/** The context to work with after a request was refused as too long: what the refusal states, or less than was asked. */
export function contextAfter(refusal: EngineError, request: CompletionRequest, assumed: number): number {
  const stated = Number(refusal.params.limit);
  const fits = stated < assumed ? stated : Math.floor(STEP_DOWN * (tokensAsked(request) + request.maxTokens));
  return Math.min(assumed, Math.max(LEAST_CONTEXT, fits));
}
