/** Each trial scores one contender on one story. */
import { latestTurn } from '../../lib/memory/compose';
import { splitSentences } from '../../lib/story/sentences';
import { CHARACTERS_PER_TOKEN, type Contender, type Recollect } from './contenders';
import type { Sample } from './data';
import type { Score } from './intervals';
import type { Metric } from './metric';

export interface Trial {
  title: string;
  sets: string[];
  /** Which contenders take part; all of them if absent. */
  admits?(contender: Contender): boolean;
  score(contender: Contender, sample: Sample, metric: Metric): Promise<Score>;
}

const BUDGET = 2000;
const PLOT_BUDGET = 600;
/** The trials with long queries are slow, so they ask at most this many a story. */
const MOST_TURNS = 40;
const CUTS = 6;
const WINDOW_TOKENS = 1000;
const SEQUEL_TOKENS = 500;

export const TRIALS: Record<string, Trial> = {
  answers: {
    title: 'Answer recall at 2,000 tokens, with the question as the next turn',
    sets: ['fairytale-chains', 'fairytaleqa', 'locomo', 'narrativeqa'],
    async score(contender, { passages, questions }, metric) {
      const read = reader(await contender.build(passages, BUDGET), metric);
      const hits = questions.filter((asked) => metric.recalls(asked, read(asked.question))).length;
      return { hits, of: questions.length };
    },
  },

  buried: {
    title: 'Answer recall with the question buried, without its question mark, in the latest story text',
    sets: ['fairytale-chains', 'locomo', 'narrativeqa'],
    admits: ({ searches = false }) => searches,
    async score(contender, { passages, questions }, metric) {
      const read = reader(await contender.build(passages.slice(0, -2), BUDGET), metric);
      const latest = splitSentences(latestTurn(passages));
      const asked = questions.filter((_, at) => at % Math.ceil(questions.length / MOST_TURNS) === 0);
      const hits = asked.filter((question, at) => {
        const turn = latest.toSpliced(at % (latest.length + 1), 0, question.question.replace(/\?$/, '.'));
        return metric.recalls(question, read(turn.join(' ')));
      });
      return { hits: hits.length, of: asked.length };
    },
  },

  sequel: {
    title: 'Of the rare old words that the story goes on to use, those in memory, with its latest text as the query',
    sets: ['locomo', 'narrativeqa', 'crd3'],
    admits: ({ name }) => !name.startsWith('Control'),
    async score(contender, { passages }, metric) {
      const score = { hits: 0, of: 0 };
      const termsOf = (from: number, to: number) => passages.slice(from, to).flatMap(({ text }) => metric.terms(text));
      const reach = (from: number, step: number, tokens: number): number => {
        const passage = passages[step < 0 ? from - 1 : from];
        return passage && tokens > 0 ? reach(from + step, step, tokens - passage.tokens) : from;
      };
      for (let cut = 1; cut <= CUTS; cut++) {
        const now = Math.floor(passages.length * (0.3 + (0.65 * cut) / CUTS));
        const windowStart = reach(now, -1, WINDOW_TOKENS);
        const read = reader(await contender.build(passages.slice(0, windowStart), BUDGET), metric);
        const held = new Set(read(latestTurn(passages.slice(0, now))));
        const window = new Set(termsOf(windowStart, now));
        const past = termsOf(0, windowStart);
        for (const term of new Set(termsOf(now, reach(now, 1, SEQUEL_TOKENS)))) {
          const times = past.filter((other) => other === term).length;
          if (window.has(term) || times === 0 || times > 5) continue;
          score.of++;
          if (held.has(term)) score.hits++;
        }
      }
      return score;
    },
  },

  plot: {
    title: 'Plot overlap at 600 tokens',
    sets: ['squality'],
    admits: ({ searches }) => !searches,
    async score(contender, { passages, summaries }, metric) {
      const memory = (await contender.build(passages, PLOT_BUDGET))('');
      return { hits: metric.overlap(memory.slice(0, PLOT_BUDGET * CHARACTERS_PER_TOKEN), summaries), of: 1 };
    },
  },
};

/** The terms of the memory for a turn, cut at the budget. */
function reader(recollect: Recollect, metric: Metric): (query: string) => string[] {
  let last = { text: '', terms: [] as string[] };
  return (query) => {
    const text = recollect(query).slice(0, BUDGET * CHARACTERS_PER_TOKEN);
    if (text !== last.text) last = { text, terms: metric.terms(text) };
    return last.terms;
  };
}
