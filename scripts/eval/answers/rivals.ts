/** Plain versions of what other tools do, each given the same budget. They share no logic with the product. */
import type { Engine } from '../../../lib/engines/engine';
import { splitSentences } from '../../../lib/story/sentences';
import { unlessUnrecorded } from '../recorded-engine';
import type { Metric } from './metric';

/** Shortens a text to about so many characters. */
export type Condense = (text: string, characters: number) => Promise<string>;

const SPAN = 6000;
const CHUNK = 500;
const SNIPPET = 600;
const LAYER_FACTOR = 3;

/** Sentences by the story's commonest words, with names counting double and any word less once it is used. */
export function extractor(metric: Metric): Condense {
  return async (text, characters) => {
    const sentences = splitSentences(text).map((own) => ({ own, terms: new Set(metric.terms(own)), kept: false }));
    const counts = count(metric.terms(text));
    const common = new Set(metric.terms(text.replace(/\p{Lu}\p{L}*/gu, '')));
    const worth = new Map([...counts].map(([term, times]) => [term, Math.log(1 + times) * (common.has(term) ? 1 : 2)]));
    for (let left = characters; ; ) {
      let best: { sentence: (typeof sentences)[number]; score: number } | undefined;
      for (const sentence of sentences) {
        if (sentence.kept || sentence.own.length >= left) continue;
        let sum = 0;
        for (const term of sentence.terms) sum += worth.get(term) ?? 0;
        const score = sum / (sentence.own.length + 40);
        if (score > (best?.score ?? 0)) best = { sentence, score };
      }
      if (!best) return sentences.flatMap(({ own, kept }) => (kept ? own : [])).join(' ');
      best.sentence.kept = true;
      left -= best.sentence.own.length + 1;
      for (const term of best.sentence.terms) worth.set(term, (worth.get(term) ?? 0) / 4);
    }
  };
}

/** One plain request, with no checks on the reply. */
export function prompter(engine: Engine): Condense {
  return async (text, characters) => {
    if (text.length <= characters) return text;
    const content = `${text}\n\nSummarise the story above in at most ${Math.round(characters / 6)} words.`;
    const request = { messages: [{ role: 'user' as const, content }], maxTokens: characters / 4, temperature: 0.2 };
    return (await unlessUnrecorded(engine.complete(request)))?.text ?? '';
  };
}

/** One summary, written again with each new span. */
export async function rollingSummary(story: string, characters: number, condense: Condense): Promise<string> {
  let summary = '';
  for (const span of chunks(story, SPAN)) summary = await condense(`${summary}\n${span}`, characters);
  return summary;
}

/** A snippet for each span. While they are over budget, the oldest three of the fullest layer become one. */
export async function layers(story: string, characters: number, condense: Condense): Promise<string> {
  const spans = chunks(story, SPAN);
  const size = Math.min(characters / LAYER_FACTOR, Math.max(SNIPPET, characters / spans.length));
  const snippets: { text: string; layer: number }[] = [];
  const joined = (some = snippets) => some.map(({ text }) => text).join('\n');
  for (const span of spans) {
    snippets.push({ text: await condense(span, Math.floor(size / 4) * 4), layer: 1 });
    while (joined().length > characters && snippets.length > 1) {
      const [fullest] = [...count(snippets.map(({ layer }) => layer))].sort((a, b) => b[1] - a[1]);
      const at = Math.min(
        snippets.findIndex(({ layer }) => layer === fullest?.[0]),
        snippets.length - 2,
      );
      const text = await condense(joined(snippets.slice(at, at + LAYER_FACTOR)), Math.floor(size / 4) * 4);
      snippets.splice(at, LAYER_FACTOR, { text, layer: (fullest?.[0] ?? 0) + 1 });
    }
  }
  return joined();
}

/** BM25 over chunks of whole sentences, with k1 = 1.2 and b = 0.75. */
export function keywordSearch(story: string, characters: number, metric: Metric): (query: string) => string {
  const all = chunks(story, CHUNK).map((text, at) => ({ text, at, terms: metric.terms(text) }));
  const usual = all.reduce((sum, { terms }) => sum + terms.length, 0) / all.length;
  const holders = new Map<string, { chunk: (typeof all)[number]; times: number }[]>();
  for (const chunk of all) {
    for (const [term, times] of count(chunk.terms)) {
      if (!holders.get(term)?.push({ chunk, times })) holders.set(term, [{ chunk, times }]);
    }
  }
  return (query) => {
    const scores = new Map<(typeof all)[number], number>();
    for (const term of new Set(metric.terms(query))) {
      const holding = holders.get(term) ?? [];
      const rarity = Math.log(1 + (all.length - holding.length + 0.5) / (holding.length + 0.5));
      for (const { chunk, times } of holding) {
        const saturated = (times * 2.2) / (times + 1.2 * (0.25 + (0.75 * chunk.terms.length) / usual));
        scores.set(chunk, (scores.get(chunk) ?? 0) + rarity * saturated);
      }
    }
    let left = characters;
    const kept = [...scores]
      .sort((a, b) => b[1] - a[1])
      .flatMap(([chunk]) => {
        if (chunk.text.length >= left) return [];
        left -= chunk.text.length + 1;
        return chunk;
      });
    return kept
      .sort((a, b) => a.at - b.at)
      .map(({ text }) => text)
      .join('\n');
  };
}

function chunks(story: string, characters: number): string[] {
  const all = [''];
  for (const sentence of splitSentences(story)) {
    const last = all.pop() ?? '';
    if (last && last.length + sentence.length >= characters) all.push(last, sentence);
    else all.push(last ? `${last} ${sentence}` : sentence);
  }
  return all;
}

function count<T>(items: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
