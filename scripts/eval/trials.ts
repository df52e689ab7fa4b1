/** Each trial scores one contender on one story. */
import { latestTurn } from '../../lib/memory/compose';
import { splitSentences } from '../../lib/story/sentences';
import { CHARACTERS_PER_TOKEN, type Contender, type Recollect } from './contenders';
import { passagesOf, type Sample } from './data';
import type { Score } from './intervals';
import type { Metric } from './metric';

export interface Trial {
  title: string;
  sets: string[];
  /** Which contenders take part; all of them if absent. */
  admits?(contender: Contender): boolean;
  score(
    contender: Contender,
    sample: Sample,
    data: { metric: Metric; samplesOf(set: string): Sample[] },
  ): Promise<Score>;
}

const BUDGET = 2000;
const PLOT_BUDGET = 600;
/** The trials with long queries are slow, so they ask at most this many a story. */
const MOST_TURNS = 40;
const WINDOW_CHARACTERS = 4000;

export const TRIALS: Record<string, Trial> = {
  answers: {
    title: 'Answer recall at 2,000 tokens, with the question as the next turn',
    sets: ['fairytale-chains', 'fairytaleqa', 'locomo', 'narrativeqa'],
    async score(contender, { passages, questions }, { metric }) {
      const read = reader(await contender.build(passages, BUDGET), metric);
      const hits = questions.filter((asked) => metric.recalls(asked, read(asked.question))).length;
      return { hits, of: questions.length };
    },
  },

  buried: {
    title: 'Answer recall with the question buried, without its question mark, in the latest story text',
    sets: ['fairytale-chains', 'locomo', 'narrativeqa'],
    admits: ({ searches = false }) => searches,
    async score(contender, { passages, questions }, { metric }) {
      const read = reader(await contender.build(passages.slice(0, -2), BUDGET), metric);
      const latest = splitSentences(latestTurn(passages));
      const asked = spread(questions);
      const hits = asked.filter((question, at) => {
        const turn = latest.toSpliced(at % (latest.length + 1), 0, question.question.replace(/\?$/, '.'));
        return metric.recalls(question, read(turn.join(' ')));
      });
      return { hits: hits.length, of: asked.length };
    },
  },

  callback: {
    title: 'A real turn that returns to an old subject is the query: how often memory holds a sentence of the old turn',
    sets: ['locomo'],
    admits: ({ searches = false }) => searches,
    async score(contender, { text, questions }, { metric }) {
      const score = { hits: 0, of: 0 };
      // A question with evidence in places far apart tells us that they are about the same thing.
      for (const { evidence = [] } of questions) {
        const [start = 0, end = 0] = evidence.toSorted((a, b) => a[0] - b[0]).at(-1) ?? [];
        const windowStart = text.lastIndexOf('\n\n', start - WINDOW_CHARACTERS);
        const earlier = evidence.filter(([, to]) => to <= windowStart).map((range) => text.slice(...range));
        if (earlier.length === 0) continue;
        const read = reader(await contender.build(passagesOf(text.slice(0, windowStart)), BUDGET), metric);
        const memory = read(latestTurn(passagesOf(text.slice(0, end)))).join(' ');
        const sentences = earlier.flatMap(splitSentences).map((sentence) => metric.terms(sentence));
        score.of++;
        if (sentences.some((terms) => terms.length > 4 && memory.includes(terms.slice(1).join(' ')))) score.hits++;
      }
      return score;
    },
  },

  silence: {
    title: "How often nothing is recalled when the query is a question about another set's story",
    sets: ['fairytale-chains', 'locomo'],
    admits: ({ searches = false }) => searches,
    async score(contender, { passages }, { samplesOf }) {
      const recollect = await contender.build(passages, BUDGET);
      const unasked = recollect('');
      const strangers = spread(samplesOf('narrativeqa').flatMap(({ questions }) => questions));
      return { hits: strangers.filter(({ question }) => recollect(question) === unasked).length, of: strangers.length };
    },
  },

  plot: {
    title: 'Plot overlap at 600 tokens',
    sets: ['squality'],
    admits: ({ searches }) => !searches,
    async score(contender, { passages, summaries }, { metric }) {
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

function spread<T>(items: readonly T[]): T[] {
  return items.filter((_, at) => at % Math.ceil(items.length / MOST_TURNS) === 0);
}
