// How much text an engine is given at a time, from its context and from how it timed on this device.
import type { Engine } from '../engines/engine';

type Traits = Pick<Engine, 'contextTokens' | 'speed'>;

/** A span ends with a whole turn or chapter, so it runs over `tokens`, but not over `most` if that can be helped. */
export interface SpanSize {
  tokens: number;
  most?: number;
}

/** Auto's spans and their summaries. */
export const USUAL_SPAN: SpanSize = { tokens: 1500 };
export const SUMMARY_TOKENS = { usual: 110, most: 220 };

const LONG_SPAN_TOKENS = 2400;
const SHORT_SPAN_TOKENS = 500;
/** A longer or thinner span is told in less detail, so it must take no more than this share of the time. */
const WORTH_IT = 0.85;

/** Tokens a second. Below this, reading a span takes longer than a writer would like. */
const SLOW_READING = 150;
/** How much of a span a slow reader is given. With less, even a strong model loses plot. */
const THIN_SHARE = 0.6;

/** A model's own count of tokens can be this much over our estimate. */
const MISCOUNT = 1.25;
/** What a prompt holds besides the text and the writer's instruction, at most. */
const RULES_TOKENS = 100;
const INSTRUCTION_TOKENS = 50;

export const replyRoom = (tokens: number): number => Math.ceil(tokens * MISCOUNT) + 16;

/** The text that fits in one call, with a reply of `tokens` and `beside` more in the prompt. */
export function textRoom({ contextTokens }: Traits, tokens: number, beside: number): number {
  return (contextTokens - replyRoom(tokens)) / MISCOUNT - RULES_TOKENS - beside;
}

/** Asking for facts, and writing them, takes about a fifth of the context that a span could have had. */
export function withRoomForFacts(span: SpanSize): SpanSize {
  if (!span.most) return span;
  const most = Math.max(SHORT_SPAN_TOKENS, Math.floor(0.8 * span.most) - RULES_TOKENS);
  return { tokens: Math.min(span.tokens, most), most };
}

interface Portion {
  /** The share of a span's text that is read. */
  share: number;
  span?: SpanSize;
}

/**
 * A device that is slow to read keeps up with thinned spans, and one that is slow to write with fewer, longer ones.
 * Both together lose plot. A span that overflowed the context would take three calls.
 */
export function portionFor(engine: Traits): Portion {
  const { speed } = engine;
  if (!speed) return { share: 1 };
  const room = textRoom(engine, SUMMARY_TOKENS.most, INSTRUCTION_TOKENS);
  const option = (wanted: number, share: number) => {
    const most = Math.max(SHORT_SPAN_TOKENS, 100 * Math.floor(room / share / 100));
    return { share, span: { tokens: Math.min(wanted, most), most } };
  };
  const secondsPerToken = ({ share, span }: Required<Portion>) =>
    ((span.tokens * share + RULES_TOKENS) / speed.reads + SUMMARY_TOKENS.usual / speed.writes) / span.tokens;

  const usual = option(USUAL_SPAN.tokens, 1);
  const others = [option(LONG_SPAN_TOKENS, 1)];
  if (speed.reads < SLOW_READING) others.push(option(USUAL_SPAN.tokens, THIN_SHARE));
  const [fastest = usual] = others.sort((a, b) => secondsPerToken(a) - secondsPerToken(b));
  return secondsPerToken(fastest) <= WORTH_IT * secondsPerToken(usual) ? fastest : usual;
}
