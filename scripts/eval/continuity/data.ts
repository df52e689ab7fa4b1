import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { readStory } from '../../../lib/story/files';
import type { Story } from '../../../lib/story/passage';
import { read, rows } from '../data';

const itemSchema = v.object({ id: v.number(), kind: v.string(), turn: v.string(), must: v.string(), trap: v.string() });

/** A natural next turn, the fact that a good reply needs, and the outdated belief. */
export type Item = v.InferOutput<typeof itemSchema>;

export interface KeyedStory {
  name: string;
  file: Story;
  items: Item[];
}

export function readContinuity(data: string): { instructions: string; stories: KeyedStory[] } {
  const folder = join(data, 'continuity');
  const instructions = read(folder, 'judge.md');
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
  const stories = names.map((name) => {
    const file = readdirSync(join(folder, name)).find((other) => other.startsWith('story.')) ?? 'story.txt';
    return {
      name,
      file: readStory(file, readFileSync(join(folder, name, file))),
      items: rows(itemSchema, folder, name, 'key.jsonl'),
    };
  });
  return { instructions, stories };
}
