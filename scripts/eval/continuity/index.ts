/** The main measure: given a natural next turn, would a writer who knew only the memory know how things stand? */
import type { Engine } from '../../../lib/engines/engine';
import { render } from '../../../lib/memory/render';
import { keyPassage } from '../../../lib/story/passage';
import { remember } from '../erstwhile';
import type { KeyedStory } from './data';
import { type Answered, judge, type Verdict } from './judge';
import { rollingMemory } from './rolling';

/** What the site still sends word for word. No item's fact is in it. */
const WINDOW = 2400;
const BUDGET = 1200;
const LARGE_BUDGET = 3000;
/** A story with more items than this is a long one. */
const SHORT_ITEMS = 24;

interface Contender {
  name: string;
  longOnly?: boolean;
  /** A memory for each item, or nothing while replies are missing. */
  memories(story: KeyedStory): Promise<string[] | undefined>;
}

function erstwhile(budget: number, engine?: Engine): Contender['memories'] {
  return async ({ file, items }) => {
    const { isWhole, memoryFor } = await remember(file.passages, { budget, window: WINDOW }, engine);
    if (!isWhole) return undefined;
    const memories: string[] = [];
    for (const { turn } of items) memories.push(render(await memoryFor(turn)).text);
    return memories;
  };
}

function rolling(engine: Engine): Contender['memories'] {
  return async ({ file: { passages }, items }) => {
    let left = WINDOW;
    const older = passages.map(keyPassage).findLastIndex(({ tokens }) => {
      left -= tokens;
      return left < 0;
    });
    const memory = await rollingMemory(engine, passages.slice(0, older + 1), BUDGET);
    return memory === undefined ? undefined : items.map(() => memory);
  };
}

function contenders(engine?: Engine): Contender[] {
  const alone = { name: 'Erstwhile, no model', memories: erstwhile(BUDGET) };
  if (!engine) return [alone];
  return [
    { name: 'Erstwhile with the model', memories: erstwhile(BUDGET, engine) },
    { name: 'Erstwhile with the model, 3,000 tokens', longOnly: true, memories: erstwhile(LARGE_BUDGET, engine) },
    { name: 'A rolling summary by the model', memories: rolling(engine) },
    alone,
  ];
}

type Judged = Answered & { story: string; verdict: Verdict };

interface Options {
  instructions: string;
  stories: KeyedStory[];
  engine?: Engine;
  judging: Engine;
  admits(name: string): boolean;
}

export async function reportContinuity({ instructions, stories, engine, judging, admits }: Options): Promise<void> {
  const isLong = ({ items }: KeyedStory) => items.length > SHORT_ITEMS;
  const misses: string[] = [];

  async function cell({ name, memories }: Contender, group: KeyedStory[]): Promise<string> {
    const judged: Judged[] = [];
    for (const story of group) {
      const texts = await memories(story);
      const answered = texts?.flatMap((memory, at) => (story.items[at] ? { ...story.items[at], memory } : [])) ?? [];
      const verdicts = await judge(judging, instructions, answered);
      judged.push(
        ...answered.map((item, at) => ({ ...item, story: story.name, verdict: verdicts[at] ?? 'unsupported' })),
      );
    }
    if (judged.length === 0) return '';
    const wrong = judged.filter(({ verdict }) => verdict !== 'right');
    misses.push(
      `- ${name}: ${wrong.map(({ story, id, kind, verdict }) => `${story} ${id} (${kind}, ${verdict})`).join(', ')}`,
    );
    const count = (wanted: Verdict) => judged.filter(({ verdict }) => verdict === wanted).length;
    return `${count('right')} / ${count('misleading')} of ${judged.length}`;
  }

  console.log(
    '\n## Continuity at 1,200 tokens: right / misleading\n\n| Memory | Short stories | Long stories |\n|---|---:|---:|',
  );
  for (const contender of contenders(engine).filter(({ name }) => admits(name))) {
    const short = await cell(contender, contender.longOnly ? [] : stories.filter((story) => !isLong(story)));
    console.log(`| ${contender.name} | ${short} | ${await cell(contender, stories.filter(isLong))} |`);
  }
  console.log(`\nItems that were not right:\n\n${misses.join('\n')}`);
}
