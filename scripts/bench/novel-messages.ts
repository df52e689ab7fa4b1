import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readStory } from '../../lib/story/files';

const LENGTH = 400;

/** A chat of real prose, about 120 tokens a message, from the novels in the data folder. */
export function novelMessages(data: string, count: number): string[] {
  const folder = join(data, 'novels/stories');
  const messages: string[] = [];
  let message = '';
  for (const file of readdirSync(folder).sort().reverse()) {
    if (!file.endsWith('.txt')) continue;
    for (const { text } of readStory(file, readFileSync(join(folder, file))).passages) {
      for (const sentence of text.split(/(?<=[.!?]) /)) {
        message += `${sentence} `;
        if (message.length < LENGTH) continue;
        if (messages.push(message.trim()) === count) return messages;
        message = '';
      }
    }
  }
  throw new Error(`The novels in ${folder} make only ${messages.length} messages.`);
}
