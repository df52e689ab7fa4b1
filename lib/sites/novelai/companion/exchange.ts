/**
 * How the extension talks to the companion. A script has no network and no page, but its panel is drawn in the page:
 * the extension fills a hidden input there with a request, and the companion answers in a hidden line of text.
 * The companion cannot speak first, so it changes another line, its bell, when it has news.
 */
import type { Completion, CompletionRequest } from '../../../engines/engine';
import type { Section } from '../../../memory/memory';
import type { CallFault } from '../../../protocol/page';

/** The input's placeholder. It changes when the exchange does, so that an old companion is simply not found. */
export const INPUT_NAME = 'Erstwhile link 1';

/** The model that scripts may borrow. */
export const LENT_MODEL = 'glm-4-6';

export interface Request {
  id: number;
  /** The `version` of the last change that the extension has. Any other brings the whole story again. */
  version: number;
  /** The story may have changed. */
  scan: boolean;
  /**
   * For the story at `version`. It holds while the first `reach` paragraphs do. Null takes it away.
   * `sections` is what its texts were made from, for a generation in the middle of the story, which gets only a part.
   */
  memory?: { serial: number; reach: number; stable: string; recalled: string; sections: Section[] } | null;
  /** Replaces the call under way. Null only stops that. */
  call?: (CompletionRequest & { id: number }) | null;
}

export type Result = { id: number } & (Completion | { fault: CallFault; retryAfterMs?: number });

export interface Reply {
  id: number;
  story: string;
  /** The story's model runs script hooks, so the companion can deliver. */
  delivers: boolean;
  /** 0 if the site does not say. */
  promptTokens: number;
  /** What the last turn held beside the story and our memory. */
  otherTokens: number;
  /** The context of the model that scripts may borrow. */
  lentTokens: number;
  generating: boolean;
  /** Of the last turn, once: whether the memory with this serial was in the finished prompt, less the claims `dropped`. */
  turn?: { serial: number; arrived: boolean; dropped?: number[] };
  /** `remove` is absent when all that follows `at` goes. With `more`, ask again for the rest. */
  change?: { version: number; at: number; remove?: number; insert: string[]; more: boolean };
  result?: Result;
}

export const BELL = /⟪\d+⟫/;
export const ring = (count: number) => `⟪${count}⟫`;

const BRACKETS = /[⟦⟧⟪⟫]/g;
const escaped = (bracket: string) => `\\u${bracket.charCodeAt(0).toString(16)}`;

/** Story text cannot end the reply early, since these brackets are escaped in it. */
export const wrap = (reply: Reply) => `⟦${JSON.stringify(reply).replace(BRACKETS, escaped)}⟧`;

export function unwrap(text: string, id: number): Reply | undefined {
  const start = text.indexOf(`⟦{"id":${id},`);
  return start < 0 ? undefined : JSON.parse(text.slice(start + 1, text.indexOf('⟧', start)));
}
