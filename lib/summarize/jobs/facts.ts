import type { Passage } from '../../story/passage';
import { countTokens } from '../../story/tokens';
import { askForList } from '../ask-for-list';
import type { SpanFact } from '../fact';
import { cutIntoParts } from '../parts';
import { textRoom } from '../portion';
import { castFor, factsPromptFor } from '../prompts';
import { isBlank, sizeOf, storySource, tokensIn } from '../source';
import { checkFacts, factsRequest, factsTokens } from '../span-facts';
import type { JobKind } from './kind';

interface FactsTask {
  kind: 'facts';
  passages: readonly Passage[];
}

const SMALLEST_PART = 100;

/** The facts of a span whose summary was written without them. The summary, and all above it, stay as they are. */
export const facts: JobKind<FactsTask> = {
  async run({ passages }, options) {
    const { engine, cast, settings } = options;
    const source = storySource(passages);
    const room = textRoom(engine, factsTokens(source, engine), countTokens(factsRequest(source)));
    const parts = sizeOf(source) > room ? cutIntoParts(source, Math.max(SMALLEST_PART, room)) : [source];
    const found: SpanFact[] = [];
    for (const part of parts.filter((each) => !isBlank(each))) {
      const names = castFor(part, cast);
      const lines = await askForList(factsPromptFor(part, names), factsTokens(part, engine), options);
      found.push(...checkFacts(lines, part, [settings.protagonist, ...names.map(({ name }) => name)]));
    }
    return found.length > 0 ? { lines: [], facts: found } : { rejected: 'empty' };
  },
  tokensToRead: ({ passages }) => tokensIn(passages),
};
