import type { Capacity } from '../../memory/capacity';
import { countTokens } from '../../story/tokens';

/** The least that any plan gives any model. */
export const LEAST_TOKENS = 3072;
/** GLM drops this much at a time, so its prompt is often this much short of full. */
const ROLLOVER_TOKENS = 8192;
const ERATO_TOKENS = 8192;

export const isGeneration = ({ hostname, pathname }: URL): boolean =>
  /^(text|api)\.novelai\.net$/.test(hostname) &&
  /^\/(oa\/v1\/(chat\/)?completions|ai\/generate(-stream)?)$/.test(pathname);

/** What a request shows the model's context to hold at the least. The site says it nowhere else. */
export function contextShown(request: unknown): { model: string; tokens: number } | undefined {
  const { model, prompt, input, parameters } = Object(request);
  if (typeof model !== 'string') return undefined;
  if (typeof input !== 'string') {
    const size = Array.isArray(prompt) ? prompt.length : countTokens(String(prompt));
    return { model, tokens: Math.max(ROLLOVER_TOKENS, size - ROLLOVER_TOKENS) };
  }
  if (model.includes('erato')) return { model, tokens: ERATO_TOKENS };
  // Token ids of two bytes each, in base64.
  const size = parameters?.use_string ? countTokens(input) : (input.length * 3) / 8;
  return { model, tokens: Math.max(LEAST_TOKENS, size) };
}

/** `otherTokens` is what is known to be sent beside the story; `unknownShare` allows for the rest, such as lore. */
export function capacityIn(promptTokens: number, otherTokens: number, unknownShare: number): Capacity {
  const others = Math.ceil(otherTokens / 250) * 250;
  return { promptTokens, storyTokens: promptTokens * (1 - unknownShare) - others };
}
