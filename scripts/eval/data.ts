import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { readStory } from '../../lib/story/files';
import { type KeyedPassage, keyPassage } from '../../lib/story/passage';
import { UsageError } from './usage-error';

const storySchema = v.object({ story: v.string() });
const questionSchema = v.object({
  story: v.string(),
  question: v.string(),
  answers: v.array(v.string()),
});
const wordsSchema = v.object({ stop: v.array(v.string()), forms: v.record(v.string(), v.string()) });
const exampleSchema = v.object({
  question: v.string(),
  answers: v.array(v.string()),
  memory: v.string(),
  recalled: v.boolean(),
});

export type Question = Omit<v.InferOutput<typeof questionSchema>, 'story'>;
export type MetricWords = v.InferOutput<typeof wordsSchema>;

/** One story of a set, with what people asked about it. */
export interface Sample {
  name: string;
  text: string;
  /** The text as the product reads it from a file. */
  readonly passages: readonly KeyedPassage[];
  questions: Question[];
}

export function readSet(folder: string, set: string): Sample[] {
  const hasQuestions = existsSync(join(folder, set, 'questions.jsonl'));
  const questions = hasQuestions ? rows(questionSchema, folder, set, 'questions.jsonl') : [];
  return rows(storySchema, folder, set, 'stories.jsonl').map(({ story }) => {
    const text = read(folder, set, 'stories', `${story}.txt`);
    let passages: KeyedPassage[] | undefined;
    return {
      name: story,
      text,
      get passages() {
        passages ??= passagesOf(text);
        return passages;
      },
      questions: questions.filter((question) => question.story === story),
    };
  });
}

function passagesOf(text: string): KeyedPassage[] {
  return readStory('story.txt', Buffer.from(text)).passages.map(keyPassage);
}

export function readMetricWords(folder: string): MetricWords {
  return v.parse(wordsSchema, JSON.parse(read(folder, 'metric-words.json')));
}

export function readMetricExamples(folder: string) {
  return rows(exampleSchema, folder, 'metric-examples.jsonl');
}

export function rows<T>(schema: v.GenericSchema<unknown, T>, ...path: string[]): T[] {
  const lines = read(...path).split('\n');
  return lines.filter((line) => line.trim()).map((line) => v.parse(schema, JSON.parse(line)));
}

export function read(...path: string[]): string {
  const file = join(...path);
  if (!existsSync(file)) throw new UsageError(`The data folder lacks ${file}.`);
  return readFileSync(file, 'utf8');
}
