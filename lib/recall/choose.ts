import { nameTerms, referenceOf } from '../story/actors';
import { isOutburst, saysWhat } from '../story/sentences';
import type { Statement } from '../story/statements';
import { termsIn } from '../story/terms';
import { PEOPLE, SLIGHT, WEIGHTY } from '../story/word-kinds';
import type { Candidate } from './candidates';
import type { Excerpts } from './excerpts';
import type { Query } from './query';

/** A one-word remark, or a "he" that cannot be given a name, is recalled only this close to the best match. */
const CLOSE_TO_BEST = 9;
const FIRST_PERSON = /\b(?:I|my|me|we|our)\b/i;

/** A term that the query lacks, and so something that a statement could add. */
interface News {
  /** How many candidates have it. What keeps turning up beside the clues is likely to be what is wanted. */
  count: number;
  /** It falls each time that it is told. */
  fresh: number;
}

interface Option {
  candidate: Candidate;
  news: News[];
  /** The part of its score that does not change. */
  fixed: number;
  score: number;
}

/** Adds candidates to the excerpts, those that tell most for their length first. */
export function choose(candidates: readonly Candidate[], { keys, topics }: Query, excerpts: Excerpts): void {
  const asked = new Set(keys.map(({ term }) => term));
  const allNews = new Map<string, News>();
  const options = candidates.flatMap((candidate): Option | [] => {
    const { text, words } = candidate.statement;
    const terms = [...new Set(termsIn(words))];
    const solid = terms.filter((term) => !SLIGHT.has(term)).length;
    if (solid < (candidate.behind < CLOSE_TO_BEST ? 1 : 2) || isOutburst(text)) return [];
    const added = terms.filter((term) => !asked.has(term));
    const news = added.map((term) => {
      const item = allNews.get(term) ?? { count: 0, fresh: SLIGHT.has(term) ? 0.5 : 1 };
      item.count++;
      allNews.set(term, item);
      return item;
    });
    const fixed = candidate.match + formOf(candidate.statement, added) - Math.log(text.length + 20);
    return { candidate, news, fixed, score: 0 };
  });

  for (const option of options) option.score = scoreOf(option);
  options.sort((a, b) => a.score - b.score);
  const queues = topics.map((_, topic) => ({
    turns: 0,
    queue: options.filter(({ candidate }) => candidate.topic === topic),
  }));
  // A topic that has had many turns gives way to the others.
  const claimOf = ({ queue, turns }: (typeof queues)[number]) =>
    (queue.at(-1)?.score ?? -Infinity) - 0.7 * Math.log(1 + turns);

  while (!excerpts.full) {
    const topic = queues.reduce((best, other) => (claimOf(other) > claimOf(best) ? other : best));
    const option = topic.queue.pop();
    if (!option) return;
    if (!excerpts.mayFit(option.candidate.statement)) continue;
    // Scores only fall, so one that still leads after it is brought up to date is the best.
    const score = scoreOf(option);
    const rank = topic.queue.findLastIndex((other) => other.score <= score) + 1;
    if (rank < topic.queue.length) topic.queue.splice(rank, 0, { ...option, score });
    else if (excerpts.add(option.candidate, option.candidate.behind < CLOSE_TO_BEST)) {
      topic.turns++;
      for (const item of option.news) item.fresh *= 0.4;
    }
  }
}

function scoreOf({ news, fixed }: Option): number {
  return fixed + 0.35 * Math.log(news.reduce((sum, { count, fresh }) => sum + fresh * count ** 0.6, 1));
}

/** What makes a statement likely to hold a fact, whatever the query. `added` is its terms that the query lacks. */
function formOf(statement: Statement, added: readonly string[]): number {
  const { text, words, speaker, spoken } = statement;
  let form = 0;
  if (nameTerms(words).some((term) => added.includes(term))) form += 0.3;
  if (added.some((term) => PEOPLE.has(term))) form += 0.3;
  if (added.some((term) => WEIGHTY.has(term))) form += 0.4;
  if (saysWhat(text)) form += 0.6;
  if (speaker && FIRST_PERSON.test(text)) form += 0.5;
  if (spoken) form -= 0.3;
  if (/[?？]\P{L}*$/u.test(text)) form -= 0.3;
  if (referenceOf(statement) === 'leans') form -= 0.2;
  return form;
}
