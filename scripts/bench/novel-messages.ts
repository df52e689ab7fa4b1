import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readStory } from '../../lib/story/files';

const LENGTH = 500;

/** A chat of real prose, about 140 tokens a message, from the novels in the data folder. */
export function novelMessages(data: string, count: number): string[] {
  const folder = join(data, 'novels');
  const messages: string[] = [];
  let message = '';
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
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
