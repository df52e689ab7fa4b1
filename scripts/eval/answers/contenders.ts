import type { Engine } from '../../../lib/engines/engine';
import { render } from '../../../lib/memory/render';
import { type KeyedPassage, withSpeaker } from '../../../lib/story/passage';
import { remember } from '../erstwhile';
import type { Metric } from './metric';
import { extractor, keywordSearch, layers, prompter, rollingSummary } from './rivals';

/** A memory, for any next turn. */
export type Recollect = (query: string) => string | Promise<string>;

export interface Contender {
  name: string;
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

  return [
    { name: 'The end of the story (no memory)', build: rival((story, characters) => story.slice(-characters)) },
    { name: 'Rolling summary', build: rival((story, characters) => rollingSummary(story, characters, condense)) },
    { name: 'Layers without recall', build: rival((story, characters) => layers(story, characters, condense)) },
    {
      name: 'Keyword search alone',
      build: rival((story, characters) => keywordSearch(story, characters, metric)),
    },
    {
      name: 'Layers and keyword search, half each',
      build: rival(async (story, characters) => {
        const summary = await layers(story, characters / 2, condense);
        const search = keywordSearch(story, characters / 2, metric);
        return (query) => `${summary}\n${search(query)}`;
      }),
    },
    {
      name: 'Erstwhile',
      async build(passages, budget) {
        const { memoryFor } = await remember(passages, { budget }, engine);
        return async (query) => render(await memoryFor(query)).text;
      },
    },
  ];
}
