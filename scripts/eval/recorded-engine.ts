import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Engine } from '../../lib/engines/engine';
import { hash } from '../../lib/story/hash';

class Unrecorded extends Error {}

export interface RecordedEngine extends Engine {
  /** How many different prompts have had no reply. */
  readonly pending: number;
}

/**
 * Replays the replies in a folder, each in `ID.reply.txt`. A new prompt goes to `live` and is recorded. With no `live`
 * the request fails, and the prompt is left in `ID.prompt.txt` for any model to answer elsewhere.
 */
export function recordedEngine(folder: string, live?: Engine): RecordedEngine {
  mkdirSync(folder, { recursive: true });
  const pending = new Set<string>();

  return {
    address: live?.address ?? 'recording',
    model: live?.model ?? basename(folder),
    contextTokens: live?.contextTokens ?? 32_768,
    parallel: 1,
    metered: false,
    get pending() {
      return pending.size;
    },

    async complete(request, signal) {
      const contents = request.messages.map(({ content }) => content);
      const id = hash(...contents);
      const file = (part: string) => join(folder, `${id}.${part}.txt`);
      if (existsSync(file('reply')))
        return { text: readFileSync(file('reply'), 'utf8'), cutOff: existsSync(file('cut')) };
      writeFileSync(file('prompt'), contents.join('\n\n'));
      if (!live) {
        pending.add(id);
        throw new Unrecorded();
      }
      const reply = await live.complete(request, signal);
      writeFileSync(file('reply'), reply.text);
      if (reply.cutOff) writeFileSync(file('cut'), '');
      return reply;
    },
  };
}

/** A replay goes on past a prompt that it has no reply to, so that one run lists them all. */
export async function unlessUnrecorded<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Unrecorded) return undefined;
    throw error;
  }
}
