import type { Capacity } from '../../memory/capacity';
import { countTokens } from '../../story/tokens';
import { CLOSING, MARKER_TOKENS, OPENING } from '../field/block';

/** The site's shares: of the context for the parts that it always sends, and of the rest for recent actions. */
const REQUIRED_SHARE = 0.7;
const HISTORY_SHARE = 0.5;
const LAST_ACTION_TOKENS = 200;

/** The server builds the prompt, and its size depends on the writer's plan. This is what has been seen of it. */
export class Context {
  private tokens = 4000;
  /** How much of our block was left, the last time that the site cut it. */
  private fitted = Number.POSITIVE_INFINITY;

  /** Another adventure has other fields, but the writer's plan is the same. */
  forgetCut(): void {
    this.fitted = Number.POSITIVE_INFINITY;
  }

  /** Learns from the sections of a prompt. True if the room has changed. */
  measure(sections: readonly string[], storyTokens: number): boolean {
    const before = [this.tokens, this.fitted].join();
    const size = sections.reduce((sum, text) => sum + countTokens(text), 0);
    const full = storyTokens > size;
    // Prompts vary a little from turn to turn, and the timeline should not vary with them.
    if (size > this.tokens * 1.2 || (full && size > 0 && size < this.tokens * 0.8)) {
      this.tokens = size;
      this.fitted = Number.POSITIVE_INFINITY;
    }
    const block = sections.find((text) => text.includes(OPENING))?.split(OPENING)[1];
    if (block !== undefined && !block.includes(CLOSING)) this.fitted = countTokens(block) * 0.9;
    return [this.tokens, this.fitted].join() !== before;
  }

  /** `otherTokens` is the writer's own instructions, notes and plot fields. */
  capacity(otherTokens: number): Capacity {
    const { tokens } = this;
    const required = otherTokens + LAST_ACTION_TOKENS;
    const block = Math.max(0, Math.min(this.fitted, Math.max(500, tokens / 8), tokens * REQUIRED_SHARE - required));
    return {
      promptTokens: tokens,
      storyTokens: (tokens - required - block) * HISTORY_SHARE + block,
      fieldTokens: block - MARKER_TOKENS,
    };
  }
}
