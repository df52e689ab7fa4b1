import type { Completion } from '../engines/engine';
import { ask } from './ask';
import type { SummarizeOptions } from './jobs/kind';
import { replyRoom } from './portion';

/** The lines of a reply, without bullets or emphasis, and without a last one that was cut off. */
export function listIn({ text, cutOff }: Completion): string[] {
  const lines = text.split('\n').slice(0, cutOff ? -1 : undefined);
  return lines
    .map((line) =>
      line
        .replace(/\*\*|__|`|<\/?(?:facts|story|summary)>/gi, '')
        .replace(/^\s*(?:[-*•+]|\d{1,3}[.)])\s+/, '')
        .trim(),
    )
    .filter(Boolean);
}

/** A list repeats its labels and names on every line, so the writer's repetition penalty is not applied. */
export async function askForList(content: string, tokens: number, options: SummarizeOptions): Promise<string[]> {
  const { engine, settings, signal } = options;
  const { temperature } = settings;
  const messages = [{ role: 'user' as const, content }];
  return listIn(await ask(engine, { messages, maxTokens: replyRoom(tokens), temperature }, signal));
}
