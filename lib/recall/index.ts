/** Finds what bears on a turn: first lines of the ledger, which are true now, and then the story's own text. */
import { lineTokens } from '../memory/wording';
import type { KeyedPassage } from '../story/passage';
import { countBelow } from '../story/sorted';
import { findTag } from '../story/speech';
import { speakerOf, statementsOf } from '../story/statements';
import { termsIn, termsOf } from '../story/terms';
import { SLIGHT, WEIGHTY } from '../story/word-kinds';
import { type Excerpt, excerptsOf } from './excerpts';
import { briefly, type Fact, FactIndex, isSaidIn } from './facts';
import { matchKeywords, type Searchable, Vocabulary } from './keywords';
import { type Query, readQuery } from './query';
import { type Meaning, nearnessOf, type Ranking, rank } from './rank';
import { type Past, type Scene, scenesOf, sceneTokens } from './scenes';

/** What recall answers. */
export interface Turn {
  /** The writer's next turn, or the latest story text. */
  query: string;
  /** The text before it, which counts for less. */
  leadUp?: string;
  /** Groups of names that stand for one character. */
  aliases: readonly (readonly string[])[];
  /** Without it, keywords alone decide. */
  meaning?: Meaning;
}

export interface RecallQuery<F extends Fact = Fact> extends Turn {
  /** Only passages before this one are recalled. */
  before: number;
  /** How many passages the story has. */
  length: number;
  tokens: number;
  /** Text that the memory already holds, which is not repeated. */
  known: string;
  /** The lines of the ledger, oldest first, and those that they replaced. */
  facts: readonly F[];
  replaced: readonly Fact[];
  /** For a line, the later ones that may have changed it. */
  updates?: ReadonlyMap<F, readonly F[]>;
}

interface Entry {
  readonly passage: KeyedPassage;
  readonly excerpts: readonly Excerpt[];
  readonly speaker: readonly number[];
  /** The terms of its heading, or none for a break row. Absent for plain story. */
  readonly heading?: readonly number[];
}

/** Later text is likelier to be still so, and the outcome of what a turn speaks of is often told just after it. */
const FOR_EXCERPTS: Ranking = { lateness: 1, fromPrevious: 0.4, fromNext: 0.15 };
/** Every fact is true now, whatever its age. */
const FOR_FACTS: Ranking = { lateness: 0, fromPrevious: 0, fromNext: 0 };
/** Facts may take this many tokens, or this share of a larger room. */
const FACT_TOKENS = 400;
const FACT_SHARE = 0.6;
/** After this many that do not fit, the room counts as full. What would still fit is scraps. */
const MOST_MISFITS = 4;

export class RecallIndex {
  readonly #vocabulary = new Vocabulary();
  #entries: Entry[] = [];
  /** Every excerpt of the story, with the number of its passage and the terms of its speaker and heading. */
  readonly #excerpts: Excerpt[] = [];
  readonly #passages: number[] = [];
  readonly #contexts: (readonly number[])[] = [];
  #facts?: FactIndex;
  readonly #factTexts = new Map<string, Searchable>();

  /** Reads only the passages that it has not seen. */
  update(passages: readonly KeyedPassage[]): void {
    const old = this.#entries;
    let head = 0;
    while (head < passages.length && passages[head] === old[head]?.passage) head++;
    const known = new Map(old.slice(head).map((entry) => [entry.passage.hash, entry]));
    const entries = passages.slice(head).map((passage) => {
      const entry = known.get(passage.hash);
      if (entry?.passage === passage) return entry;
      const isSame = entry?.passage.text === passage.text && entry.passage.pronoun === passage.pronoun;
      return isSame ? { ...entry, passage } : this.#read(passage);
    });
    this.#entries = old.slice(0, head).concat(entries);

    const kept = countBelow(this.#passages, head);
    for (const list of [this.#excerpts, this.#passages, this.#contexts]) list.length = kept;
    let heading = old.findLast((entry, at) => at < head && entry.heading)?.heading ?? [];
    for (const [at, entry] of entries.entries()) {
      heading = entry.heading ?? heading;
      const context = entry.speaker.length > 0 ? heading.concat(entry.speaker) : heading;
      for (const excerpt of entry.excerpts) {
        this.#excerpts.push(excerpt);
        this.#passages.push(head + at);
        this.#contexts.push(context);
      }
    }
  }

  /** The texts of these passages' excerpts, by which their vectors are looked up, in story order. */
  texts(from: number, to: number): string[] {
    return this.#excerpts
      .slice(countBelow(this.#passages, from), countBelow(this.#passages, to))
      .map(({ text }) => text);
  }

  /** Facts and scenes, each oldest first, which fit in `tokens`. Neither, if nothing bears on the turn. */
  search<F extends Fact>(asked: RecallQuery<F>): { facts: F[]; scenes: Scene[] } {
    const query = readQuery(asked.query, asked.leadUp ?? '', asked.aliases);
    if (asked.tokens <= 0 || !query.keys.some(({ isTelling }) => isTelling)) return { facts: [], scenes: [] };
    const ledger = this.readLedger(asked.facts, asked.replaced);
    const facts = this.#findFacts(asked, query, ledger);
    const tokens = facts.reduce((left, fact) => left - lineTokens(briefly(fact)), asked.tokens);
    return { facts, scenes: this.#findScenes({ ...asked, tokens }, query, ledger) };
  }

  /** Compares every text with a turn that is being typed, which is half of the work of searching for it. */
  compareAhead(meaning: Meaning): void {
    for (const texts of [this.#excerpts, this.#facts?.current ?? []]) {
      for (const text of texts) nearnessOf(text, meaning);
    }
  }

  /** A search does this for itself, but need not if it was done beforehand. */
  readLedger(facts: readonly Fact[], replaced: readonly Fact[]): FactIndex {
    if (this.#facts?.facts === facts && this.#facts.replaced === replaced) return this.#facts;
    if (this.#factTexts.size > 2 * (facts.length + replaced.length)) this.#factTexts.clear();
    this.#facts = new FactIndex(facts, replaced, (text) => {
      const read = this.#factTexts.get(text) ?? { text, terms: this.#vocabulary.number(termsOf(text)) };
      this.#factTexts.set(text, read);
      return read;
    });
    return this.#facts;
  }

  #findFacts<F extends Fact>(asked: RecallQuery<F>, query: Query, { current, wordings, lineOf }: FactIndex): F[] {
    if (current.length === 0) return [];
    const isSaid = isSaidIn(asked.known, this.#vocabulary);
    // A true line that is beside the point does no harm, so one word in common is enough.
    const keywords = { ...matchKeywords(wordings, query, this.#vocabulary), isSure: true };
    const wanted = [...new Set(rank(wordings, keywords, asked.meaning, FOR_FACTS).map((at) => lineOf[at] ?? 0))];
    const room = Math.min(asked.tokens, Math.max(FACT_TOKENS, FACT_SHARE * asked.tokens));
    const chosen = new Set<F>();
    // A fact brings with it whatever may have changed it.
    const groupOf = (at: number) => {
      const group = new Set([asked.facts[at] as F]);
      for (const fact of group) for (const update of asked.updates?.get(fact) ?? []) group.add(update);
      return [...group].filter((fact) => !chosen.has(fact));
    };
    const cost = (at: number) => groupOf(at).reduce((sum, fact) => sum + lineTokens(briefly(fact)), 0);
    for (const at of fill(wanted, (each) => !isSaid(current[each] as Searchable), cost, room)) {
      for (const fact of groupOf(at)) chosen.add(fact);
    }
    return asked.facts.filter((fact) => chosen.has(fact));
  }

  #findScenes({ before, length, tokens, known, meaning }: RecallQuery, query: Query, ledger: FactIndex): Scene[] {
    const passages = this.#passages;
    const excerpts = this.#excerpts.slice(0, countBelow(passages, before));
    const hasBreak = (passage: number) => this.#entries[passage]?.heading !== undefined;
    const past: Past = { excerpts, passages, hasBreak, length };
    const keywords = matchKeywords(excerpts, query, this.#vocabulary, (at) => this.#contexts[at] ?? []);
    const told = new Set<string>();
    const isNews = (at: number) => {
      const excerpt = excerpts[at] as Excerpt;
      if (told.has(excerpt.text) || !hasSubstance(excerpt, query, known)) return false;
      told.add(excerpt.text);
      return !ledger.isOutdated(excerpt, passages[at] ?? 0);
    };
    // Excerpts that turn out to be neighbours cost less than this together, never more.
    const cost = (at: number) => scenesOf(past, [at]).reduce((sum, scene) => sum + sceneTokens(scene), 0);
    return scenesOf(past, [...fill(rank(excerpts, keywords, meaning, FOR_EXCERPTS), isNews, cost, tokens)]);
  }

  #read(passage: KeyedPassage): Entry {
    const markers = statementsOf(passage).filter(({ marker }) => marker);
    const vocabulary = this.#vocabulary;
    return {
      passage,
      excerpts: excerptsOf(passage, vocabulary),
      speaker: vocabulary.number(termsOf(speakerOf(passage))),
      heading: markers.length > 0 ? vocabulary.number(markers.flatMap(({ words }) => termsIn(words))) : undefined,
    };
  }
}

/** The best of some places that `admits` lets in, as many as cost no more than `room`. */
function* fill(
  ranked: readonly number[],
  admits: (at: number) => boolean,
  costOf: (at: number) => number,
  room: number,
) {
  let left = room;
  let misfits = 0;
  for (const at of ranked) {
    if (!admits(at)) continue;
    const cost = costOf(at);
    if (cost <= left) {
      yield at;
      left -= cost;
    } else if (++misfits === MOST_MISFITS) break;
  }
}

/** It adds to the turn and to the memory, and is more than a nod or a stray remark. */
function hasSubstance({ statements }: Excerpt, { keys }: Query, known: string): boolean {
  // A draft may have changed a sentence's first letter and its last mark, or dropped its speech tag.
  const fresh = statements.filter(
    ({ text }) => !known.includes(text.slice(1, (findTag(text)?.start ?? text.length) - 2)),
  );
  const own = fresh.flatMap(({ words }) => termsIn(words));
  const shared = keys.filter(({ terms, isTelling }) => isTelling && terms.some((term) => own.includes(term)));
  const added = own.filter((term) => !SLIGHT.has(term) && !keys.some(({ terms }) => terms[0] === term));
  const isSlight = !added.some((term) => WEIGHTY.has(term));
  const isRemark = isSlight && fresh.every(({ spoken }) => spoken);
  // A lead's name is in every other line, so a short one that has nothing else of the turn's is beside the point.
  const isByNameAlone = shared.length > 0 && shared.every(({ isName }) => isName);
  return added.length >= (isSlight && isByNameAlone ? 4 : isRemark ? 2 : 1);
}
