/**
 * From the passages that a site or a file holds to the passages that memory reads: as many, in the same order, with
 * only the story in their text. The result depends on the passages and the writer's rules alone, so undo and forks
 * land on the same keys. A passage is judged with its near neighbours only, so a new turn leaves old ones as they were.
 */
import type { RE2JS } from 're2js';
import type { KeyedPassage } from '../passage';
import { assemble } from './assemble';
import { usablePatterns } from './patterns';
import { hasWords, type Reason } from './pieces';
import { contraryPronoun } from './pronouns';
import { findRuns, REACH } from './runs';
import { type Placed, split, splitRun } from './split';
import { dateIn, movesOn } from './time';

/** What the writer has said about one story's cleaning. */
export interface CleaningRules {
  readonly patterns: readonly { readonly text: string }[];
  /** Texts that were left out and brought back, wherever they occur. */
  readonly broughtBack: readonly { readonly text: string }[];
}

type BroughtBack = CleaningRules['broughtBack'];

export interface LeftOut {
  readonly text: string;
  readonly reason: Reason;
}

const NO_RULES: CleaningRules = { patterns: [], broughtBack: [] };

/** How many passages on either side are looked at for a shape that repeats. */
const NEAR = 10;

/** Which pieces are left out, as a digit for each, and the date that they give. */
interface Verdict {
  readonly gone: string;
  readonly date: string;
}

/** What is known of one passage, and the last that was made of it. */
interface Reading {
  readonly pieces: readonly Placed[] | undefined;
  /** The paragraphs that it was read with. */
  readonly run?: readonly KeyedPassage[];
  readonly signs: ReadonlySet<string> | undefined;
  readonly hasNames: boolean;
  verdict?: Verdict;
  made?: { basis: string; passage: KeyedPassage };
}

const cleaners = new WeakMap<CleaningRules['patterns'], Cleaner>();

/** Rules keep their lists until they change, so asking again costs only the passages that are new. */
function cleanerFor({ patterns }: CleaningRules): Cleaner {
  const list = patterns.length > 0 ? patterns : NO_RULES.patterns;
  const cleaner = cleaners.get(list) ?? new Cleaner(usablePatterns(list.map(({ text }) => text)));
  cleaners.set(list, cleaner);
  return cleaner;
}

/** A passage that needs no cleaning is returned as the same object, and so is a story. */
export function cleanPassages(raw: readonly KeyedPassage[], rules = NO_RULES): readonly KeyedPassage[] {
  return cleanerFor(rules).clean(raw, rules.broughtBack).cleaned;
}

/** About how many passages at the start have been cleaned already, and would cost nothing more. */
export function cleanedSoFar(raw: readonly KeyedPassage[], rules: CleaningRules): number {
  const known = cleanerFor(rules).lastOf(raw);
  return known ? settledUpTo(known, raw) : 0;
}

/** What was taken out of one passage, with whatever of that the writer has brought back. */
export function leftOutOf(raw: readonly KeyedPassage[], at: number, rules = NO_RULES): LeftOut[] {
  const { readings } = cleanerFor(rules).clean(raw, rules.broughtBack);
  return (readings[at]?.pieces ?? []).flatMap((piece) => {
    const { reason } = piece;
    if (!reason || !hasWords(piece.text) || !isProved(piece, readings, at)) return [];
    return { text: piece.text.trim(), reason };
  });
}

const isAmong = (broughtBack: BroughtBack, piece: Placed) => broughtBack.some(({ text }) => text === piece.text.trim());

interface Cleaned {
  readonly raw: readonly KeyedPassage[];
  readonly broughtBack: BroughtBack;
  readonly readings: readonly Reading[];
  /** The latest date that a header has given, as of each passage. */
  readonly dates: readonly string[];
  readonly cleaned: readonly KeyedPassage[];
}

class Cleaner {
  readonly #readings = new WeakMap<KeyedPassage, Reading>();
  /** The last that was made of each story, by its first passage. */
  readonly #stories = new WeakMap<KeyedPassage, Cleaned>();

  constructor(private readonly patterns: readonly RE2JS[]) {}

  lastOf([first]: readonly KeyedPassage[]): Cleaned | undefined {
    return first && this.#stories.get(first);
  }

  clean(raw: readonly KeyedPassage[], texts: BroughtBack): Cleaned {
    const broughtBack = texts.length > 0 ? texts : NO_RULES.broughtBack;
    const last = this.lastOf(raw);
    const known = last?.broughtBack === broughtBack ? last : undefined;
    if (known?.raw === raw) return known;
    const from = known ? settledUpTo(known, raw) : 0;
    const readings = known?.readings.slice(0, from) ?? [];
    const dates = known?.dates.slice(0, from) ?? [];
    const all = known?.cleaned.slice(0, from) ?? [];
    this.#read(raw, readings);
    for (let at = from; at < raw.length; at++) {
      const [passage, reading, before] = [raw[at] as KeyedPassage, readings[at] as Reading, dates[at - 1] ?? ''];
      const { gone, date } = verdictOn(readings, at, broughtBack);
      dates.push(date || before);
      const time = movesOn(date, before) ? date + (before && ` (before: ${before})`) : '';
      const names = reading.hasNames
        ? { writer: nameNear(raw, at, 'writer'), model: nameNear(raw, at, 'model') }
        : undefined;
      const offered = passage.by === 'writer' ? choicesOf(readings[at - 1]) : '';
      const pronoun = contraryPronoun(raw, at, keptOf(reading, gone) ?? passage.text);
      const basis = gone + time + offered + (pronoun ?? '') + (names ? JSON.stringify(names) : '');
      if ((reading.pieces || basis || reading.made) && reading.made?.basis !== basis) {
        reading.made = {
          basis,
          passage: assemble(passage, { pieces: reading.pieces, gone, time, names, offered, pronoun }),
        };
      }
      all.push(reading.made?.passage ?? passage);
    }
    const story = {
      raw,
      broughtBack,
      readings,
      dates,
      cleaned: all.every((passage, at) => passage === raw[at]) ? raw : all,
    };
    if (raw[0]) this.#stories.set(raw[0], story);
    return story;
  }

  /** Adds the readings of the passages that have none in the list yet. */
  #read(raw: readonly KeyedPassage[], readings: Reading[]): void {
    const runs = findRuns(raw, readings.length);
    const add = (passage: KeyedPassage, pieces: Placed[] | undefined, run?: KeyedPassage[]) => {
      const signs = pieces && new Set(pieces.flatMap((piece) => piece.signs));
      const reading = { pieces, run, signs, hasNames: passage.text.includes('{{') };
      this.#readings.set(passage, reading);
      readings.push(reading);
    };
    for (let passage = raw[readings.length]; passage; passage = raw[readings.length]) {
      const to = runs.get(readings.length);
      const known = this.#readings.get(passage);
      if (to === undefined) {
        if (known && !known.run) readings.push(known);
        else add(passage, split(passage, this.patterns));
        continue;
      }
      const run = raw.slice(readings.length, to);
      const kept = run.flatMap((each) => this.#readings.get(each) ?? []);
      const isSame =
        known?.run?.length === run.length &&
        run.every((each, at) => each === known.run?.[at] && kept[at]?.run === known.run);
      if (isSame) readings.push(...kept);
      else for (const [at, pieces] of splitRun(run, this.patterns).entries()) add(run[at] as KeyedPassage, pieces, run);
    }
  }
}

/** How many passages at the start are too far from any change to be cleaned otherwise now. */
function settledUpTo(known: Cleaned, raw: readonly KeyedPassage[]): number {
  let at = 0;
  while (at < raw.length && raw[at] === known.raw[at]) at++;
  at = Math.max(0, at - REACH - NEAR);
  while (at > 0 && known.readings[at]?.run) at--;
  return at;
}

/** The name that one side last went by. A greeting comes before the writer has spoken, so it looks ahead. */
function nameNear(raw: readonly KeyedPassage[], at: number, side: KeyedPassage['by']): string | undefined {
  for (const direction of [-1, 1]) {
    for (let step = 0; step < REACH; step++) {
      const passage = raw[at + direction * step];
      if (passage?.speaker && passage.by === side) return passage.speaker;
    }
  }
  return undefined;
}

const keptOf = ({ pieces }: Reading, gone: string) =>
  pieces?.map(({ text }, at) => (gone[at] === '1' ? ' ' : text)).join('');

/** The list of options that was left out of a reply. */
function choicesOf(reading: Reading | undefined): string {
  return (
    reading?.pieces?.findLast(({ reason }, at) => reason === 'choices' && reading.verdict?.gone[at] === '1')?.text ?? ''
  );
}

function verdictOn(readings: readonly Reading[], at: number, broughtBack: BroughtBack): Verdict {
  const reading = readings[at] as Reading;
  const { pieces = [], verdict } = reading;
  let gone = '';
  for (const piece of pieces)
    gone += piece.reason && isProved(piece, readings, at) && !isAmong(broughtBack, piece) ? 1 : 0;
  if (verdict?.gone === gone) return verdict;
  const panels = pieces.filter(({ reason }, index) => reason === 'status' && gone[index] === '1');
  reading.verdict = { gone, date: dateIn(panels.map(({ text }) => text).join('\n')) };
  return reading.verdict;
}

function isProved({ signs, repeats }: Placed, readings: readonly Reading[], at: number): boolean {
  let found = 0;
  for (let step = 1; step <= NEAR && found < repeats && signs.length > 0; step++) {
    for (const other of [readings[at - step]?.signs, readings[at + step]?.signs]) {
      if (other && signs.some((sign) => other.has(sign))) found++;
    }
  }
  return found >= repeats;
}
