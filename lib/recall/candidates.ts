import { type Statement, speakerOf } from '../story/statements';
import { termsOf } from '../story/terms';
import { SLIGHT } from '../story/word-kinds';
import { type Clue, distances, firstAtLeast, richestSpots, weighClue } from './clues';
import type { Query } from './query';
import type { Entry, Found } from './term-stream';

/** A statement, by its passage and its number there. */
export interface StatementRef {
  passage: number;
  index: number;
}

export interface Candidate extends StatementRef {
  statement: Statement;
  topic: number;
  /** The logarithm of the odds that it is what the topic is about. */
  match: number;
  /** How far that is below the topic's best. */
  behind: number;
}

interface Located extends StatementRef {
  statement: Statement;
  entry: Entry;
  from: number;
  to: number;
}

const MOST_CLUES = 14;
/** What it adds to a match that the query names the statement's speaker, or words of its chapter's heading. */
const BY_SPEAKER = 1.2;
const BY_HEADING = 1.4;
/** Tokens are left unspent rather than given to a match that is weak, or hopeless beside the best. */
const LEAST_MATCH = 3.5;
const FAR_BEHIND = 16;
/** The weight of one word that the story seldom uses, and of three that it has only once or twice. */
const LEAST_WEIGHT = 2;
const AMPLE_WEIGHT = 13;
/** Clues within this many positions of a statement are taken to be about the same thing. */
const TOGETHER = 20;

/** The statements that bear on a query, for each of its topics that does more than share a stray word with the story. */
export function findCandidates({ keys, topics, asks }: Query, found: Found, tokens: number): Candidate[] {
  const { end } = found;
  const clueOf = new Map(keys.map((key, at) => [key, weighClue(key, found.hits[at] ?? [], end)]));
  const asked = new Set(keys.flatMap(({ term, aliases }) => [term, ...aliases]));
  const headingWeights = weighHeadings(found, asked);
  const wanted = Math.ceil((30 + tokens / 12) / Math.sqrt(topics.length));

  const named = new Map<string, boolean>();
  function isSpeaker({ passage }: Entry): boolean {
    const speaker = speakerOf(passage);
    if (!named.has(speaker))
      named.set(
        speaker,
        termsOf(speaker).some((term) => asked.has(term)),
      );
    return named.get(speaker) === true;
  }

  return topics.flatMap((topicKeys, topic) => {
    const all = topicKeys.flatMap((key) => clueOf.get(key) ?? []).sort((a, b) => b.weight - a.weight);
    const clues = all.filter(({ hits }) => hits.length > 0).slice(0, MOST_CLUES);
    const located = statementsIn(found, richestSpots(clues, end, wanted));
    if (!bearsOnStory(all, located, asks)) return [];
    // A long topic matches more by chance, so each of its clues counts for less.
    const scale = 1.3 / weightOf(clues) ** 0.6;
    const scored = located.map(({ passage, index, statement, entry, from, to }) => {
      const support = clues.reduce((sum, clue) => sum + supportOf(clue, from, to), headingWeights[passage] ?? 0);
      const match = scale * support + (isSpeaker(entry) ? BY_SPEAKER : 0);
      return { passage, index, statement, topic, match, behind: 0 };
    });
    const best = scored.reduce((most, { match }) => Math.max(most, match), 0);
    const kept = scored.filter(({ match }) => match > Math.max(LEAST_MATCH, best - FAR_BEHIND));
    for (const candidate of kept) candidate.behind = best - candidate.match;
    return kept;
  });
}

/** Whether the topic names someone in the story, or one place there holds much of it. */
function bearsOnStory(clues: readonly Clue[], located: readonly Located[], asks: boolean): boolean {
  const solid = clues.filter(({ key }) => key.isName || !SLIGHT.has(key.term));
  // "Who sat by the door?" has only slight words, and is still asked in earnest.
  const telling = asks && solid.length < 2 && clues.length > 1 ? clues : solid;
  if (telling.some(({ key, hits }) => key.isName && hits.length > 0)) return true;
  const whole = weightOf(telling);
  const needed = Math.max(LEAST_WEIGHT, Math.min(0.35 * whole, AMPLE_WEIGHT));
  return located.some(({ from, to }) => {
    const near = telling.filter((clue) => {
      const { behind, ahead } = distances(clue, from, to);
      return Math.min(behind, ahead) <= TOGETHER;
    });
    return weightOf(near) >= needed && (near.length > 1 || weightOf(near) >= whole / 2);
  });
}

function weightOf(clues: readonly Clue[]): number {
  return clues.reduce((sum, { weight }) => sum + weight, 0);
}

/** A clue counts most within a statement, and fades with distance: more slowly forwards, where its sequel is told. */
function supportOf(clue: Clue, from: number, to: number): number {
  const { behind, ahead } = distances(clue, from, to);
  const nearest = Math.min(ahead, behind);
  const sentence = 1.8 * Math.max(Math.exp(-behind / 12), 0.7 * Math.exp(-ahead / 12));
  const paragraph = 2 * Math.exp(-Math.min(behind / 90, ahead / 40));
  const scene = Math.exp(-nearest / 300);
  return clue.weight * (sentence + paragraph + scene) + (nearest <= 8 ? 0.9 : 0);
}

/** A heading, such as a date, speaks for its whole chapter. The fewer headings have a term, the more it tells. */
function weighHeadings({ entries, headings: all }: Found, asked: ReadonlySet<string>): Float32Array {
  const headings = all.map(({ from, terms }) => ({
    from,
    terms: [...new Set(terms.filter((term) => asked.has(term)))],
  }));
  const counts = new Map<string, number>();
  for (const term of headings.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const weights = new Float32Array(entries.length);
  for (const [at, { from, terms }] of headings.entries()) {
    const weight = terms.reduce((sum, term) => sum + Math.log(headings.length / (counts.get(term) ?? 1)), 0);
    weights.fill(BY_HEADING * weight, from, headings[at + 1]?.from);
  }
  return weights;
}

function statementsIn({ entries, starts }: Found, spots: readonly [number, number][]): Located[] {
  const located: Located[] = [];
  for (const [start, end] of spots) {
    for (let passage = firstAtLeast(starts, start + 1) - 1; (starts[passage] ?? end) < end; passage++) {
      const entry = entries[passage];
      if (!entry) break;
      const offset = starts[passage] ?? 0;
      for (let index = Math.max(0, firstAtLeast(entry.offsets, start - offset + 1) - 1); ; index++) {
        const statement = entry.statements[index];
        const from = offset + (entry.offsets[index] ?? 0);
        if (!statement || from >= end) break;
        const to = offset + (entry.offsets[index + 1] ?? 0) - 1;
        if (!statement.marker && located.at(-1)?.from !== from)
          located.push({ passage, index, statement, entry, from, to });
      }
    }
  }
  return located;
}
