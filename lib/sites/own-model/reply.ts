import type { Completion } from '../../engines/engine';
import { type ThinkingTags, withoutThinking } from '../../story/thinking';
import { countTokens } from '../../story/tokens';

type Part = { type?: string; text?: string; thought?: boolean };
type Content = string | Part[] | null;
type Said = { content?: Content; reasoning?: string; reasoning_content?: string; thinking?: string };
interface Choice {
  text?: string;
  message?: Said;
  finish_reason?: string | null;
}

/** A whole reply, as OpenAI, Anthropic, Cohere, Gemini, llama.cpp, Ollama and Kobold each shape it. */
export interface SiteReply {
  choices?: Choice[];
  results?: Choice[];
  candidates?: { content?: { parts?: Part[] }; finishReason?: string }[];
  content?: Content;
  message?: Said;
  response?: string;
  finish_reason?: string;
  stop_reason?: string;
  stop_type?: string;
  stopped_limit?: boolean;
  done_reason?: string;
  usage?: { prompt_tokens?: number; completion_tokens?: number };
}

/** Our estimate of a reply's tokens can be this far under the model's own count. */
const NEARLY_FULL = 0.8;

function textOf(reply: SiteReply): string {
  const choice = (reply.choices ?? reply.results)?.[0];
  // SillyTavern copies only the first of Claude's blocks into `choices`, which may be its thinking.
  const content = Array.isArray(reply.content)
    ? reply.content
    : (choice?.message?.content ??
      choice?.text ??
      reply.candidates?.[0]?.content?.parts ??
      reply.message?.content ??
      reply.content ??
      reply.response ??
      '');
  if (typeof content === 'string') return content;
  return content.map(({ type = 'text', text = '', thought }) => (type === 'text' && !thought ? text : '')).join('');
}

/** Undefined if the reply does not say. */
function ranOut(reply: SiteReply): boolean | undefined {
  const reason =
    (reply.choices ?? reply.results)?.[0]?.finish_reason ??
    reply.candidates?.[0]?.finishReason ??
    reply.finish_reason ??
    reply.stop_reason ??
    reply.stop_type ??
    reply.done_reason;
  return reason ? /^(length|limit|max_tokens)$/i.test(reason) : reply.stopped_limit;
}

/** The summariser knows the usual tags, so the writer's own become one of those. */
function withUsualTags(text: string, { open = '', close = '' }: Partial<ThinkingTags>): string {
  const [opens, closes] = [open.trim(), close.trim()];
  const opened = opens && text.trimStart().startsWith(opens) ? text.replace(opens, '<think>') : text;
  // A closing tag such as `---` or `]` could be part of any answer, so alone it must look like a tag.
  const mayClose = opened !== text || /^[<[◁].*\w/.test(closes);
  return closes && mayClose ? opened.replace(closes, '</think>') : opened;
}

/** A reply that gives no reason for ending counts as cut off if it is empty, or about as long as it could be. */
export function completionFrom(reply: SiteReply, maxTokens: number, tags: Partial<ThinkingTags> = {}): Completion {
  const text = withUsualTags(textOf(reply), tags);
  const cutOff = ranOut(reply) ?? (!withoutThinking(text).trim() || countTokens(text) >= NEARLY_FULL * maxTokens);
  const said = reply.choices?.[0]?.message ?? reply.message;
  const { prompt_tokens: read = -1, completion_tokens: written = -1 } = reply.usage ?? {};
  const isCounted = [read, written].every((count) => Number.isSafeInteger(count) && count > 0);
  return {
    text,
    cutOff,
    thought: Boolean(said?.reasoning || said?.reasoning_content || said?.thinking),
    usage: isCounted ? { read, written } : undefined,
  };
}
