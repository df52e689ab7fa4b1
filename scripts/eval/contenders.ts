import type { Engine } from '../../lib/engines/engine';
import { render } from '../../lib/memory/render';
import { type KeyedPassage, withSpeaker } from '../../lib/story/passage';
import { remember } from './erstwhile';
import { seededRandom } from './intervals';
import type { Metric } from './metric';
import { extractor, keywordSearch, layers, prompter, rollingSummary } from './rivals';

/** A memory, for any next turn. */
export type Recollect = (query: string) => string;

export interface Contender {
  name: string;
  /** What it sends depends on the next turn. */
  searches?: boolean;
  build(passages: readonly KeyedPassage[], budget: number): Promise<Recollect>;
}

export const CHARACTERS_PER_TOKEN = 4;

export function contenders(metric: Metric, engine?: Engine): Contender[] {
  const condense = engine ? prompter(engine) : extractor(metric);
  const rival =
    (make: (story: string, characters: number) => Promise<string | Recollect> | Recollect | string) =>
    async (passages: readonly KeyedPassage[], budget: number): Promise<Recollect> => {
      const memory = await make(passages.map(withSpeaker).join('\n'), budget * CHARACTERS_PER_TOKEN);
      return typeof memory === 'string' ? () => memory : memory;
    };
  const timeline = async (passages: readonly KeyedPassage[], budget: number) =>
    render((await remember(passages, { budget, recall: false }, engine))('')).text;

  return [
    { name: 'The end of the story (no memory)', build: rival((story, characters) => story.slice(-characters)) },
    { name: 'Rolling summary', build: rival((story, characters) => rollingSummary(story, characters, condense)) },
    { name: 'Layers without recall', build: rival((story, characters) => layers(story, characters, condense)) },
    {
      name: 'Keyword search alone',
      searches: true,
      build: rival((story, characters) => keywordSearch(story, characters, metric)),
    },
    {
      name: 'Layers and keyword search, half each',
      searches: true,
      build: rival(async (story, characters) => {
        const summary = await layers(story, characters / 2, condense);
        const search = keywordSearch(story, characters / 2, metric);
        return (query) => `${summary}\n${search(query)}`;
      }),
    },
    {
      name: 'Erstwhile',
      searches: true,
      async build(passages, budget) {
        const compose = await remember(passages, { budget }, engine);
        return (query) => render(compose(query)).text;
      },
    },
    {
      name: 'Erstwhile, timeline alone',
      async build(passages, budget) {
        const text = await timeline(passages, budget);
        return () => text;
      },
    },
    {
      name: 'Control: that timeline, words shuffled',
      async build(passages, budget) {
        const text = shuffleWords(await timeline(passages, budget));
        return () => text;
      },
    },
  ];
}

function shuffleWords(text: string): string {
  const random = seededRandom();
  const words = text.split(/\s+/).map((word) => ({ word, place: random() }));
  return words
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word)
    .join(' ');
}
