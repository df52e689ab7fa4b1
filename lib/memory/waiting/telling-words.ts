import { termsOf, type Word, wordsOf } from '../../story/terms';
import { SLIGHT } from '../../story/word-kinds';

const MOST_WORDS = 5;
/** A word that is in more of the summaries than this would bring them up on any turn. */
const COMMON_SHARE = 0.05;
const FEW = 3;
/** A verb or an adverb is seldom what a turn is about. */
const NO_NOUN = /.{3}(?:ed|ly|ing)$/;

/** Picks triggers for a summary, which comes with none: its names and rare words, but not the chat's own speakers. */
export function telling(summaries: readonly string[], speakers: ReadonlySet<string>): (summary: string) => string[] {
  const counts = new Map<string, number>();
  for (const summary of summaries) {
    for (const term of new Set(termsOf(summary))) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  const everywhere = new Set([...speakers].flatMap(termsOf));
  const most = Math.max(FEW, summaries.length * COMMON_SHARE);
  const countOf = (term: string) => counts.get(term) ?? 0;
  const isTelling = (term: string) => !everywhere.has(term) && !SLIGHT.has(term) && countOf(term) <= most;

  function candidates({ lower, terms, capital }: Word) {
    if (!capital && NO_NOUN.test(lower)) return [];
    // A run of a script without spaces has several terms, each of them a piece of it.
    const written = (term: string) => (terms.length > 1 ? term : lower.replace(/'s$/, ''));
    return terms.filter(isTelling).map((term) => ({ word: written(term), capital, count: countOf(term) }));
  }

  return (summary) => {
    const ranked = wordsOf(summary)
      .flatMap(candidates)
      .sort((a, b) => +b.capital - +a.capital || a.count - b.count || b.word.length - a.word.length);
    return [...new Set(ranked.map(({ word }) => word))].slice(0, MOST_WORDS);
  };
}
