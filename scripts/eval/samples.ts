import type { Engine } from '../../lib/engines/engine';
import { itemise } from '../../lib/memory/receipt';
import { withSpeaker } from '../../lib/story/passage';
import { splitSentences } from '../../lib/story/sentences';
import type { Sample } from './data';
import { remember } from './erstwhile';
import { seededRandom } from './intervals';
import type { Metric } from './metric';

const SOURCE_LENGTH = 500;

/** Sentences of a story's memory, each beside its closest source. Neither measure can see falsehood: a reader must. */
export async function sampleSentences(sample: Sample, metric: Metric, engine?: Engine): Promise<string> {
  const { name, passages, questions } = sample;
  const query = questions[0]?.question ?? '';
  const { items } = itemise((await remember(passages, query ? {} : { budget: 600, recall: false }, engine))(query));
  const random = seededRandom(passages.length * 7919);
  const any = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];

  return ['timeline', 'recall']
    .flatMap((part) => {
      const item = any(items.filter(({ section }) => section === part));
      const sentence = item && any(splitSentences(item.text));
      if (!item || !sentence) return [];
      const terms = new Set(metric.terms(sentence));
      const shared = (text: string) => new Set(metric.terms(text).filter((term) => terms.has(term))).size;
      const texts = passages.slice(item.sources[0], item.sources.at(-1)).map(withSpeaker);
      const [source = ''] = texts.sort((a, b) => shared(b) - shared(a));
      const start = Math.max(0, source.indexOf(sentence.slice(-30, -3)) - SOURCE_LENGTH * 0.7);
      const label = part === 'recall' ? `recalled for "${query}"` : `timeline, ${item.kind}`;
      return `- ${name} (${label}): ${sentence}\n  > ${source.slice(start, start + SOURCE_LENGTH)}`;
    })
    .join('\n');
}
