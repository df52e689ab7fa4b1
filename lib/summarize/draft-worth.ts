/**
 * How much a sentence tells for its length, judged only against the sentences that it competes with.
 *
 * Single words say little: every sentence of a scene has some that recur. What a retelling keeps is links between two
 * words, such as a name and what it did, or "silver key". So each link gets odds of being retold, from how often it and
 * its words come back and how tightly they are joined, and a sentence is worth the sum of its links. The factors are
 * tuned from a logistic fit to people's plot summaries; those of `formOf` are for the reader's sake.
 */
import { isNameAt, type Reference, type Worded } from '../story/actors';
import { isOutburst, saysWhat } from '../story/sentences';
import { findTag } from '../story/speech';
import { PAUSE, type Word, wordsOf } from '../story/terms';
import { GESTURES, PEOPLE, SLIGHT, WEIGHTY } from '../story/word-kinds';

/** The story's own words, with no speaker in front. */
export interface Sentence extends Worded {
  /** What it costs in a draft. */
  tokens: number;
  footing: Reference;
  /** It is speech, and nothing in it says whose. */
  unattributed: boolean;
  /** It is no whole sentence of the story: a line of verse, or a note out of character. */
  fragment: boolean;
  /** It is from a chat, where the name in front can stand for its "he" or "she". */
  fromChat: boolean;
}

/** What a kind of draft favours. */
export interface Taste {
  /** The factor for a link between two names, or between the two words of one. */
  twoNames: number;
  /** The factor for a sentence in which something lasting happens. */
  event: number;
  /** At 1, a quarter of a stretch that has had its share is worth half. At 0 it is worth as much as before. */
  evenness: number;
}

interface Term {
  /** How many sentences have it. */
  count: number;
  firstSentence: number;
  lastSentence: number;
  isName: boolean;
  isGesture: boolean;
  /** Under 1 for a word that tells little. */
  weight: number;
  links?: Map<Term, Link>;
}

interface Link {
  from: Term;
  to: Term;
  count: number;
  /** How many sentences begin with it. */
  openings: number;
  /** It falls each time that a draft uses the link. */
  fresh: number;
}

interface Use {
  link: Link;
  odds: number;
}

const BASE_ODDS = 0.006;
const ONE_NAME = 1.8;
/** By the number of grammar words between a link's two. */
const BY_DISTANCE = [2.3, 1.5];
const ACROSS_PUNCTUATION = 0.35;
const EVENT = 1.7;
const WHEN_REPEATED = 0.3;

const PAST_OR_PLAN = /\b(?:had|must|need|going to|want|have to|will)\b|['’](?:ve|ll)\b/;
/** In a chat, what someone says that they did, among all that they feel and hope. */
const OWN_DEED =
  /\b(?:I|we)(?:['’]ve)? (?:just |finally |recently |also )?(?:\w{2,}ed|got|went|took|made|met|found|lost|won|bought|sold|gave|left|hid|stole|saw|began)\b/i;
const ENGLISH = /\b(?:the|and|was|of|to|had|is)\b/;
const NOT_ENGLISH = /[а-я\u3041-\u9fff]|\b(?:les?|la|de|et|est|en|une?|je|vous|dit)\b|\b[dlnsc]['’]|é(?:tait|e|\b)/;
const VAGUE_START = /^\W*(?:(?:And|But|So) )?(?:it|this|that|these|those|which|yes|no|oh|well|for|or|nor)\b/i;
/** It only leads up to a speech, or breaks off. */
const UNFINISHED = /(?:[:—]|--)["'”’*]?$/;

export class Worth {
  readonly #terms = new Map<string, Term>();
  readonly #sentences: { uses: Use[]; scale: number }[];

  constructor(sentences: readonly Sentence[], taste: Taste) {
    const read = sentences.map((sentence, index) => ({ sentence, ...this.#read(wordsWithoutTag(sentence), index) }));
    this.#sentences = read.map(({ sentence, uses, terms }, index) => {
      for (const use of uses) {
        const odds = use.odds * oddsOf(use.link, index, taste);
        use.odds = odds / (1 + odds);
      }
      const form = formOf(sentence, terms, taste) * (isFormula(sentence, uses[0]?.link) ? 0.03 : 1);
      return { uses, scale: form / (sentence.tokens + (sentence.fromChat ? 8 : 2)) };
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

  #read(words: readonly Word[], sentence: number): { uses: Use[]; terms: Term[] } {
    const uses: Use[] = [];
    const terms: Term[] = [];
    let previous: Term | undefined;
    let between = 0;
    let parted = false;
    for (let at = 0; at < words.length; at++) {
      const word = words[at] ?? PAUSE;
      if (word === PAUSE) parted = true;
      else if (word.terms.length === 0 || isHiragana(word)) between++;
      else {
        for (const key of word.terms) {
          const term = this.#term(key, word.lower, sentence);
          term.isName ||= term.weight >= 1 && isNameAt(words, at);
          const odds = BASE_ODDS * (between < 2 ? (BY_DISTANCE[between] ?? 1) : 1) * (parted ? ACROSS_PUNCTUATION : 1);
          if (previous) uses.push({ link: countLink(previous, term), odds });
          terms.push(term);
          previous = term;
          between = 0;
          parted = false;
        }
      }
    }
    if (uses[0]) uses[0].link.openings++;
    return { uses, terms };
  }

  #term(key: string, word: string, sentence: number): Term {
    let term = this.#terms.get(key);
    if (!term) {
      const weight = weightOf(key, word);
      term = {
        count: 0,
        firstSentence: sentence,
        lastSentence: -1,
        isName: false,
        isGesture: GESTURES.has(key),
        weight,
        links: undefined,
      };
      this.#terms.set(key, term);
    }
    if (term.lastSentence !== sentence) term.count++;
    term.lastSentence = sentence;
    return term;
  }
}

function isHiragana({ lower }: Word): boolean {
  const code = lower.charCodeAt(0);
  return code > 0x3040 && code < 0x30a0;
}

function countLink(from: Term, to: Term): Link {
  from.links ??= new Map();
  const link = from.links.get(to) ?? { from, to, count: 0, openings: 0, fresh: 1 };
  if (link.count++ === 0) from.links.set(to, link);
  return link;
}

function weightOf(term: string, word: string): number {
  // A kanji by itself is most often the stem of a common verb.
  if (SLIGHT.has(term) || (term.length === 1 && term >= '\u3000')) return 0.5;
  if (WEIGHTY.has(term)) return EVENT;
  if (word.length > 5 && word.endsWith('ly')) return 0.25;
  return PEOPLE.has(term) ? 1.35 : 1;
}

function oddsOf({ from, to, count }: Link, sentence: number, { twoNames }: Taste): number {
  const recurring = count * Math.min(from.count, to.count) ** 0.8 * Math.max(from.count, to.count) ** 0.25;
  const named = from.isName && to.isName ? twoNames : from.isName || to.isName ? ONE_NAME : 1;
  const introduces = (term: Term) => term.firstSentence === sentence && term.count > 1;
  return recurring * named * from.weight * to.weight * (introduces(from) || introduces(to) ? 1.3 : 1);
}

/** A status line or a caption is put the same way every time, so its words recur without mattering. */
function isFormula({ text, fromChat }: Sentence, opening?: Link): boolean {
  const isRepeated = opening !== undefined && opening.openings > 2 && !opening.from.isName && !opening.to.isName;
  return fromChat && (isRepeated || text.includes(' | ') || /\[[^\]]{12,}\]/.test(text));
}

/** "Said Mara" recurs in any dialogue, and tells nothing. */
function wordsWithoutTag({ text, words }: Sentence): readonly Word[] {
  const tag = findTag(text);
  return tag && tag.end - tag.start < 60 ? wordsOf(text.slice(0, tag.start) + text.slice(tag.end)) : words;
}

/** What reads well out of its place: a plain statement about somebody. 0 rules a sentence out. */
function formOf(sentence: Sentence, terms: readonly Term[], taste: Taste): number {
  const { text, words, unattributed, footing, fragment, fromChat } = sentence;
  const telling = terms.filter((term, at) => !term.isName && term.weight >= 1 && terms.indexOf(term) === at);
  const isEvent = telling.some(({ weight }) => weight === EVENT);
  const gestures = isEvent ? 0 : terms.filter(({ isGesture }) => isGesture).length;
  // Names alone tell nothing: "Lord Henry laughed." In other languages most slight words go unrecognised.
  const isForeign = telling.length < 4 && NOT_ENGLISH.test(text) && !ENGLISH.test(text);
  const needsTwo = gestures > 0 || unattributed || (fromChat && !isEvent);
  if (isForeign || telling.length < (needsTwo ? 2 : 1) || (!isEvent && words.length < (fromChat ? 6 : 5))) return 0;
  if (fragment || UNFINISHED.test(text.slice(-3)) || isOutburst(text)) return 0;

  let form = saysWhat(text) ? 2 : 1;
  if (PAST_OR_PLAN.test(text)) form *= 1.3;
  if (fromChat && OWN_DEED.test(text)) form *= 3;
  if (isEvent) form *= taste.event * (fromChat ? 1.5 : 1);
  // A habit of style, such as "her amber eyes sparkle", comes back more often than anything that happens.
  if (gestures >= (fromChat ? 1 : 2)) form *= 0.25;
  if (unattributed) form *= 0.85;
  if (footing === 'nobody') form *= 0.85;
  if (/[?？]/.test(text)) form *= 0.75;
  if (/[!！]/.test(text)) form *= 0.8;
  if (VAGUE_START.test(text)) form *= 0.85;
  return form;
}
