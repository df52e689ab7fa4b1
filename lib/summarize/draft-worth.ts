/**
 * How much a sentence tells for its length, judged only against the sentences that it competes with.
 *
 * Single words say little: every sentence of a scene has some that recur. What a retelling keeps is links between two
 * words, such as a name and what it did, or "silver key". So each link gets odds of being retold, from how often it and
 * its words come back and how tightly they are joined, and a sentence is worth the sum of its links. The factors are
 * rounded from a logistic fit to people's plot summaries; those of `formOf` are for the reader's sake.
 */
import type { Footing } from '../story/actors';
import { isOutburst, saysWhat } from '../story/sentences';
import { findTag } from '../story/speech';
import { termsOfWord, wordsOf } from '../story/terms';
import { PEOPLE, SLIGHT, WEIGHTY } from '../story/word-kinds';

export interface Sentence {
  /** The story's own words, with no speaker in front. */
  text: string;
  /** What it costs in a draft. */
  tokens: number;
  footing: Footing;
  /** It is speech, and nothing in it says whose. */
  unattributed: boolean;
}

interface Term {
  /** How many sentences have it. */
  count: number;
  firstSentence: number;
  lastSentence: number;
  isName: boolean;
  /** Under 1 for a word that tells little. */
  weight: number;
  links?: Map<Term, Link>;
}

interface Link {
  from: Term;
  to: Term;
  count: number;
  /** It falls each time that a draft uses the link. */
  fresh: number;
}

interface Use {
  link: Link;
  odds: number;
}

const BASE_ODDS = 0.006;
/** By the number of names in a link, and of grammar words between its two. */
const BY_NAMES = [1, 1.8, 8];
const BY_DISTANCE = [2.3, 1.5];
const ACROSS_PUNCTUATION = 0.35;
const WHEN_REPEATED = 0.3;

const VAGUE_START = /^\W*(?:(?:And|But|So) )?(?:it|this|that|these|those|which|yes|no|oh|well|for|or|nor)\b/i;
/** It only leads up to a speech, or breaks off. */
const UNFINISHED = /(?:[:—]|--)["'”’*]?$/;

export class Worth {
  readonly #terms = new Map<string, Term>();
  readonly #sentences: { uses: Use[]; scale: number }[];

  constructor(sentences: readonly Sentence[]) {
    const read = sentences.map((sentence, index) => ({ sentence, ...this.#read(withoutTag(sentence.text), index) }));
    this.#sentences = read.map(({ sentence, uses, terms }, index) => {
      for (const use of uses) {
        const odds = use.odds * oddsOf(use.link, index);
        use.odds = odds / (1 + odds);
      }
      return { uses, scale: formOf(sentence, terms) / (sentence.tokens + 2) };
    });
  }

  /** A sentence's worth for each token. It is 0 for one that should never be picked for its own sake. */
  of(index: number): number {
    const { uses = [], scale = 0 } = this.#sentences[index] ?? {};
    let sum = 0;
    for (const { link, odds } of uses) sum += odds * link.fresh;
    return sum * scale;
  }

  said(index: number): void {
    for (const { link } of this.#sentences[index]?.uses ?? []) link.fresh *= WHEN_REPEATED;
  }

  #read(text: string, sentence: number): { uses: Use[]; terms: Term[] } {
    const uses: Use[] = [];
    const terms: Term[] = [];
    let between = 0;
    let parted = false;
    let end = 0;
    for (const word of wordsOf(text)) {
      const start = text.indexOf(word, end);
      const gap = text.slice(end, start);
      const inMidSentence = end > 0 && (gap === ' ' || gap === ', ');
      parted ||= gap !== ' ' && gap !== '' && gap !== '-';
      end = start + word.length;
      const keys = isHiragana(word) ? [] : termsOfWord(word);
      if (keys.length === 0) between++;
      for (const key of keys) {
        const term = this.#term(key, word, sentence);
        term.isName ||= term.weight >= 1 && looksLikeName(word, inMidSentence);
        const previous = terms.at(-1);
        const odds = BASE_ODDS * (BY_DISTANCE[between] ?? 1) * (parted ? ACROSS_PUNCTUATION : 1);
        if (previous) uses.push({ link: countLink(previous, term), odds });
        terms.push(term);
        between = 0;
        parted = false;
      }
    }
    return { uses, terms };
  }

  #term(key: string, word: string, sentence: number): Term {
    let term = this.#terms.get(key);
    if (!term) {
      const weight = weightOf(key, word);
      term = { count: 0, firstSentence: sentence, lastSentence: -1, isName: false, weight, links: undefined };
      this.#terms.set(key, term);
    }
    if (term.lastSentence !== sentence) term.count++;
    term.lastSentence = sentence;
    return term;
  }
}

function isHiragana(word: string): boolean {
  const code = word.charCodeAt(0);
  return code > 0x3040 && code < 0x30a0;
}

function looksLikeName(word: string, inMidSentence: boolean): boolean {
  if (word >= 'a' && word < '{') return false;
  return /^[\u30a1-\u30fa]/.test(word) || (inMidSentence && /^\p{Lu}\p{Ll}/u.test(word));
}

function countLink(from: Term, to: Term): Link {
  from.links ??= new Map();
  const link = from.links.get(to) ?? { from, to, count: 0, fresh: 1 };
  if (link.count++ === 0) from.links.set(to, link);
  return link;
}

function weightOf(term: string, word: string): number {
  if (SLIGHT.has(term)) return 0.5;
  if (WEIGHTY.has(term)) return 1.7;
  if (word.endsWith('ly') && /^[a-z]{6}/.test(word)) return 0.25;
  return PEOPLE.has(term) ? 1.35 : 1;
}

function oddsOf({ from, to, count }: Link, sentence: number): number {
  const recurring = count ** 1.2 * Math.min(from.count, to.count) ** 0.8 * Math.max(from.count, to.count) ** 0.25;
  const named = BY_NAMES[Number(from.isName) + Number(to.isName)] ?? 1;
  const introduces = (term: Term) => term.firstSentence === sentence && term.count > 1;
  return recurring * named * from.weight * to.weight * (introduces(from) || introduces(to) ? 1.3 : 1);
}

/** "Said Mara" recurs in any dialogue, and tells nothing. */
function withoutTag(text: string): string {
  const tag = findTag(text);
  return tag && tag.end - tag.start < 60 ? text.slice(0, tag.start) + text.slice(tag.end) : text;
}

/** What reads well out of its place: a plain statement about somebody. Names alone are not one: "Lord Henry laughed." */
function formOf({ text, unattributed, footing }: Sentence, terms: readonly Term[]): number {
  const told = terms.reduce((sum, { isName, weight }) => sum + (isName || weight < 1 ? 0 : weight), 0);
  if (told < 1.3 || UNFINISHED.test(text) || isOutburst(text)) return 0;
  let form = 1;
  if (unattributed) form *= 0.85;
  if (footing === 'nobody') form *= 0.85;
  if (saysWhat(text)) form *= 1.5;
  if (/[?？]/.test(text)) form *= 0.75;
  if (/[!！]/.test(text)) form *= 0.8;
  if (VAGUE_START.test(text)) form *= 0.85;
  return form;
}
