import type { Passage } from '../../story/passage';
import { storySource, tokensIn } from '../source';
import { writeSummary } from '../write';
import type { JobKind } from './kind';

interface SpanTask {
  kind: 'span';
  passages: readonly Passage[];
  tokens: number;
  /** Its facts are asked for in the same call. */
  facts?: boolean;
}

/** A summary of story text. */
export const span: JobKind<SpanTask> = {
  run: ({ passages, tokens, facts }, options) => writeSummary(storySource(passages), { tokens, facts }, options),
  tokensToRead: ({ passages }) => tokensIn(passages),
};
