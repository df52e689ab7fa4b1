import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type Completion, type CompletionRequest, type Engine, EngineError } from '../../lib/engines/engine';
import { hash } from '../../lib/story/hash';

export interface RecordedEngine extends Engine {
  /** How many different prompts have had no reply. */
  readonly pending: number;
  /** Writes the replies, and the prompts that still want one. */
  save(): void;
}

/** A bare string is a reply that was not cut off. */
type Replies = Record<string, string | Completion>;

/**
 * Replays the replies in `PREFIX.replies.json`. A new prompt goes to `live` and is recorded. With no `live` the request
 * fails and the prompt is listed in `PREFIX.prompts.json`, for any model to answer elsewhere.
 */
export function recordedEngine(prefix: string, { live }: { live?: Engine } = {}): RecordedEngine {
  const file = `${prefix}.replies.json`;
  const replies: Replies = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const pending = new Map<string, CompletionRequest>();

  return {
    address: live?.address ?? 'recording',
    model: live?.model ?? basename(prefix),
    contextTokens: live?.contextTokens ?? 32_768,
    parallel: live?.parallel ?? 1,
    metered: live?.metered ?? false,
    get pending() {
      return pending.size;
    },

    async complete(request, signal) {
      const id = hash(...request.messages.map(({ content }) => content));
      const reply = replies[id] ?? (await live?.complete(request, signal));
      if (reply === undefined) {
        pending.set(id, request);
        throw new EngineError('unreachable', `${file} has no reply to prompt ${id}.`);
      }
      replies[id] = reply;
      return typeof reply === 'string' ? { text: reply, cutOff: false } : reply;
    },

    save() {
      const prompts = [...pending].map(([id, { messages, maxTokens }]) => ({ id, messages, maxTokens }));
      if (live) writeFileSync(file, JSON.stringify(replies, null, 1));
      else writeFileSync(`${prefix}.prompts.json`, JSON.stringify(prompts, null, 1));
    },
  };
}
