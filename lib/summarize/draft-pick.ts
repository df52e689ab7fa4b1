/**
 * Which sentences a draft keeps. No rule that we tried could tell which will matter later, so this one only keeps
 * to sentences that can be read out of their place, from all along the text, and leaves the finding to recall.
 */
import { nameTerms, type Worded, withAntecedents } from '../story/actors';
import { isOutburst } from '../story/sentences';
import { termsIn } from '../story/terms';
import { GESTURES, SLIGHT, WEIGHTY } from '../story/word-kinds';

/** The story's own words, with no speaker in front. */
export interface Candidate extends Worded {
  /** What it costs in a draft. */
  tokens: number;
  passage: number;
  /** How far back the sentence is that says who speaks it, or 0. */
  cue: number;
  /** It is no whole sentence of the story: a line of verse, or a note out of character. */
  fragment: boolean;
  /** It is from a chat, where the name in front can stand for its "he" or "she". */
  fromChat: boolean;
}

/** Each stretch of a text gets its own share, of about this many tokens. */
const STRETCH_TOKENS = 50;
/** It only leads up to a speech, or breaks off. */
const UNFINISHED = /(?:[:—]|--)["'”’*]?$/;

/**
 * The best sentences that fit in `limit` tokens, in order, each with those that it leans on, and none twice. The one at
 * `first` is taken before any other.
 */
export function pick<T extends Candidate>(candidates: readonly T[], limit: number, first = -1): T[] {
  const tokensOf = (places: Iterable<number>) =>
    [...places].reduce((sum, at) => sum + (candidates[at]?.tokens ?? 0), 0);
  const total = tokensOf(candidates.keys());
  if (total <= limit) return [...candidates];

  const stretches = Math.ceil(limit / STRETCH_TOKENS);
  const isFormula = formulaTest(candidates);
  let read = 0;
  const ranked = candidates
    .map((candidate, at) => {
      const stretch = Math.floor((read * stretches) / total);
      read += candidate.tokens;
      return { at, stretch, score: isFormula(candidate) ? 0 : scoreOf(candidate), turn: 0 };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  // Every stretch gives its best sentence before any gives its second.
  const turns = new Map<number, number>();
  for (const entry of ranked) {
    entry.turn = turns.get(entry.stretch) ?? 0;
    turns.set(entry.stretch, entry.turn + 1);
  }

  const kept = new Set<number>();
  const texts = new Set<string>();
  let left = limit;
  const order = ranked.sort((a, b) => a.turn - b.turn).map(({ at }) => at);
  for (const at of first < 0 ? order : [first, ...order]) {
    const { text, tokens } = candidates[at] as T;
    if (tokens > left || texts.has(text)) continue;
    const group = groupOf(candidates, at).filter((member) => !kept.has(member));
    if (group.length === 0 || tokensOf(group) > left) continue;
    left -= tokensOf(group);
    for (const member of group) kept.add(member);
    texts.add(text);
  }
  return candidates.filter((_, at) => kept.has(at));
}

/** A sentence with those that it cannot do without. Empty if they are out of reach. */
function groupOf(candidates: readonly Candidate[], at: number): number[] {
  const { fromChat, passage, cue } = candidates[at] as Candidate;
  if (!fromChat) return withAntecedents(candidates, at) ?? [];
  let start = at;
  while (candidates[start - 1]?.passage === passage) start--;
  return withAntecedents(candidates, at, start) ?? (cue ? [at, at - cue] : [at]);
}

/** A status line or a caption in a chat starts the same way every time. */
function formulaTest(candidates: readonly Candidate[]): (candidate: Candidate) => boolean {
  const openingOf = ({ text }: Candidate) => text.slice(0, 20);
  const counts = new Map<string, number>();
  for (const opening of candidates.map(openingOf)) counts.set(opening, (counts.get(opening) ?? 0) + 1);
  return (candidate) => candidate.fromChat && (counts.get(openingOf(candidate)) ?? 0) > 2;
}

/** Names and lasting events for its length. A mere gesture or outburst is worth nothing. */
function scoreOf({ text, words, tokens, fragment }: Candidate): number {
  if (fragment || isOutburst(text) || UNFINISHED.test(text.slice(-3))) return 0;
  const terms = [...new Set(termsIn(words))];
  const count = (kind: ReadonlySet<string>) => terms.filter((term) => kind.has(term)).length;
  const names = new Set(nameTerms(words)).size;
  const telling = terms.length - count(SLIGHT) - names;
  if (telling < 2 || (count(GESTURES) > 0 && count(WEIGHTY) === 0)) return 0;
  return (telling + 3 * names + 5 * count(WEIGHTY)) / (tokens + 15);
}
