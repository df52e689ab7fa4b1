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
import { findRuns } from './runs';
import { type Placed, split, splitRun } from './split';
import { dateIn } from './time';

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
  readonly isBroughtBack: boolean;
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
  made?: { from: string; passage: KeyedPassage };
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

/** What was taken out of one passage, and what the writer has brought back. */
export function leftOutOf(raw: readonly KeyedPassage[], at: number, rules = NO_RULES): LeftOut[] {
  const { readings } = cleanerFor(rules).clean(raw, rules.broughtBack);
  return (readings[at]?.pieces ?? []).flatMap((piece) => {
    const { reason } = piece;
    if (!reason || !hasWords(piece.text) || !isProved(piece, readings, at)) return [];
    return { text: piece.text.trim(), reason, isBroughtBack: isAmong(rules.broughtBack, piece) };
  });
}

const isAmong = (broughtBack: BroughtBack, piece: Placed) => broughtBack.some(({ text }) => text === piece.text.trim());

interface Cleaned {
  readonly broughtBack: BroughtBack;
  readonly readings: readonly Reading[];
  readonly cleaned: readonly KeyedPassage[];
}

class Cleaner {
  readonly #readings = new WeakMap<KeyedPassage, Reading>();
  readonly #stories = new WeakMap<readonly KeyedPassage[], Cleaned>();

  constructor(private readonly patterns: readonly RE2JS[]) {}

  clean(raw: readonly KeyedPassage[], texts: BroughtBack): Cleaned {
    const broughtBack = texts.length > 0 ? texts : NO_RULES.broughtBack;
    const known = this.#stories.get(raw);
    if (known?.broughtBack === broughtBack) return known;
    const readings = this.#read(raw);
    const firstName = (by: string) => raw.find((passage) => passage.by === by && passage.speaker)?.speaker;
    const names = { writer: firstName('writer'), model: firstName('model') };
    let lastDate = '';
    const all = raw.map((passage, at) => {
      if (passage.by && passage.speaker) names[passage.by] = passage.speaker;
      const reading = readings[at];
      if (!reading || (!reading.pieces && !reading.hasNames)) return passage;
      const { gone, date } = verdictOn(readings, at, broughtBack);
      const isNewDate = date !== '' && date !== lastDate;
      const time = isNewDate ? date + (lastDate && ` (before: ${lastDate})`) : '';
      if (isNewDate) lastDate = date;
      const from = gone + time + (reading.hasNames ? ` ${names.writer} ${names.model}` : '');
      if (reading.made?.from !== from) {
        reading.made = { from, passage: assemble(passage, { pieces: reading.pieces, gone, time, names }) };
      }
      return reading.made.passage;
    });
    const story = { broughtBack, readings, cleaned: all.every((passage, at) => passage === raw[at]) ? raw : all };
    this.#stories.set(raw, story);
    return story;
  }

  #read(raw: readonly KeyedPassage[]): Reading[] {
    const runs = findRuns(raw);
    const readings: Reading[] = [];
    const add = (passage: KeyedPassage, pieces: Placed[] | undefined, run?: KeyedPassage[]) => {
      const signs = pieces && new Set(pieces.flatMap((piece) => piece.signs));
      const reading = { pieces, run, signs, hasNames: passage.text.includes('{{') };
      this.#readings.set(passage, reading);
      readings.push(reading);
    };
    for (let passage = raw[0]; passage; passage = raw[readings.length]) {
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
    return readings;
  }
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
