import type { Engine } from '../../../lib/engines/engine';
import { type Passage, withSpeaker } from '../../../lib/story/passage';
import { countTokens } from '../../../lib/story/tokens';
import { unlessUnrecorded } from '../recorded-engine';

/** Far rarer than the tools that do this rewrite theirs, which favours it: each rewriting loses something. */
const STEP_TOKENS = 12_000;
const WORDS_A_TOKEN = 0.7;

/** The rival: one summary, rewritten with each step of the story. Undefined while a reply is not recorded. */
export async function rollingMemory(engine: Engine, passages: readonly Passage[], budget: number) {
  let summary = '';
  for (const step of steps(passages.map(withSpeaker))) {
    const content = `${summary && `The summary so far:\n${summary}\n\n`}The story${summary && ' goes on'}:\n${step}\n\nWrite the summary of the whole story so far, in at most ${Math.round(budget * WORDS_A_TOKEN)} words. It is all that a writer who continues the story will know of it, so keep the most important facts and events, and say how things stand now. Answer with the summary alone.`;
    const request = { messages: [{ role: 'user' as const, content }], maxTokens: budget, temperature: 0.2 };
    const reply = await unlessUnrecorded(engine.complete(request));
    if (!reply) return undefined;
    summary = reply.text.trim();
  }
  return summary;
}

function steps(texts: readonly string[]): string[] {
  const all: string[][] = [];
  let tokens = STEP_TOKENS;
  for (const text of texts) {
    if (tokens >= STEP_TOKENS) [tokens] = [0, all.push([])];
    all.at(-1)?.push(text);
    tokens += countTokens(text);
  }
  return all.map((step) => step.join('\n'));
}
