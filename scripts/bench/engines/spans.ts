import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CompletionRequest } from '../../../lib/engines/engine';
import { readStory } from '../../../lib/story/files';
import type { Passage } from '../../../lib/story/passage';
import { countTokens } from '../../../lib/story/tokens';
import { USUAL_SPAN } from '../../../lib/summarize/portion';

export const SUMMARY_TOKENS = 100;

export const textOf = (span: readonly Passage[]): string => span.map(({ text }) => text).join('\n\n');

/** Consecutive spans of Dracula, from past its front matter. */
export function readSpans(data: string, count: number): Passage[][] {
  const spans: Passage[][] = [];
  let span: Passage[] = [];
  const { passages } = readStory('dracula.txt', readFileSync(join(data, 'novels/stories/dracula.txt')));
  for (const passage of passages.slice(60)) {
    if (countTokens(textOf([...span, passage])) > USUAL_SPAN.tokens * 1.05) {
      if (spans.push(span) === count) break;
      span = [];
    }
    span.push(passage);
  }
  return spans;
}

/** What someone would ask who had just installed an engine. */
export const plainRequest = (span: readonly Passage[]): CompletionRequest => ({
  messages: [{ role: 'user', content: `${textOf(span)}\n\nSummarise the story above.` }],
  maxTokens: SUMMARY_TOKENS,
  temperature: 0,
});

/** Seconds to get through `items`, with `atOnce` of them under way. */
export async function timeAll<T>(
  items: readonly T[],
  atOnce: number,
  work: (item: T) => Promise<unknown>,
): Promise<number> {
  const queue = items.values();
  const start = performance.now();
  await Promise.all(
    Array.from({ length: atOnce }, async () => {
      for (const item of queue) await work(item);
    }),
  );
  return (performance.now() - start) / 1000;
}
