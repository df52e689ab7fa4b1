import type { KeyedPassage } from '../story/passage';
import { continuedLength, type Followed, reverseCut, splicePast } from './followed';
import { placesByHash, TELLING_TOKENS } from './locate';
import { methodRule } from './methods';
import { Outline } from './outline';
import { withReturned } from './returned';
import type { Settings } from './settings';
import { tokensOf } from './tree';

/** What else a site says of the passages that it shows. */
export interface Circumstances {
  /** It has not loaded its older text, so nothing before what it shows counts as missing. */
  partial?: boolean;
  /** How many of them, from the first, are hidden from its prompt. */
  putAway?: number;
  /** Hidden messages that are not story. The site has them, so they were not trimmed. */
  leftOut?: readonly KeyedPassage[];
}

/** Passages in a row that show two texts to be the same story, and not just to share a greeting. */
const SURE_RUN = 3;
const LONGEST_RUN = 50;

/**
 * Brings a story up to date with what the site shows now. Only its start needs a decision: a whole span or more
 * missing there was trimmed, and is kept; anything else that is missing was deleted.
 */
export function follow(
  known: Followed,
  seen: readonly KeyedPassage[],
  settings: Settings,
  circumstances: Circumstances = {},
): Followed {
  // The stories that it continues from may open with the same greetings, and are never what the site shows.
  const others = known.passages.slice(0, continuedLength(known));
  const own = without(splicePast(known, 0, others.length), seen, circumstances.leftOut);
  const story = splicePast(followOwn(own, seen, settings, circumstances), 0, 0, others);
  const putAway = (circumstances.putAway ?? 0) - (story.returned?.length ?? 0);
  return { ...story, continued: known.continued, putAway: putAway > 0 ? putAway : undefined };
}

function without(known: Followed, seen: readonly KeyedPassage[], leftOut: readonly KeyedPassage[] = []): Followed {
  if (leftOut.length === 0) return known;
  const gone = new Set(leftOut.map(({ hash }) => hash));
  for (const { hash } of seen) gone.delete(hash);
  const staying = (passages: readonly KeyedPassage[]) => passages.filter(({ hash }) => !gone.has(hash));
  const placeOf = (place: number) => staying(known.passages.slice(0, place)).length;
  const trimmed = placeOf(known.trimmed);
  const returned = known.returned?.filter((place) => !gone.has(known.passages[place]?.hash ?? '')).map(placeOf);
  const cut = trimmed === known.trimmed ? known.cut : undefined;
  return { passages: staying(known.passages), trimmed, returned, cut };
}

function followOwn(
  known: Followed,
  seen: readonly KeyedPassage[],
  settings: Settings,
  { partial = false, putAway = 0 }: Circumstances,
): Followed {
  const { passages, trimmed, cut } = known;
  const after = (kept: number) => passages.slice(0, kept).concat(seen);
  const firstShown = passages[trimmed]?.hash;
  if (seen.length === 0 && !partial && trimmed > 0 && firstShown) {
    return {
      passages: [],
      trimmed: 0,
      cut: { assumed: 'deleted', passages: passages.slice(0, trimmed), before: firstShown },
    };
  }
  if (cut?.assumed === 'deleted' && cut.before && cut.before === seen[0]?.hash && trimmed === 0) {
    return reverseCut({ passages: seen, trimmed, cut });
  }

  const start = startOf(seen, known, partial);
  const returnsAt = Math.min(start ?? trimmed, known.returned?.[0] ?? trimmed);
  // A site that shows the past hidden has had it all along, so what it lacks of it was deleted.
  if (returnsAt < trimmed && (putAway === 0 || known.returned)) {
    const joined = withReturned(known, seen, returnsAt, firstSpanLength(passages, settings));
    if (joined) return joined;
  }
  if (start === undefined && partial) return { passages: after(passages.length), trimmed, cut };
  if (start === undefined || start === trimmed) {
    const undone = cut?.assumed === 'deleted' && cut.passages[0]?.hash === seen[0]?.hash;
    return { passages: after(trimmed), trimmed, cut: undone ? undefined : cut };
  }
  if (start < trimmed) return { passages: after(start), trimmed: start };
  if (partial) return { passages: after(start), trimmed, cut };

  const missing = passages.slice(trimmed, start);
  // An opening that was moved further on is not missing. Kept as trimmed, it would be told twice and outlive its edits.
  if (mostlyIn(seen, missing)) return { passages: after(trimmed), trimmed, cut };
  return missing.length >= firstSpanLength(passages.slice(trimmed), settings) && mostlyIn(seen, passages.slice(start))
    ? { passages: after(start), trimmed: start, cut: { assumed: 'trimmed', count: missing.length } }
    : { passages: after(trimmed), trimmed, cut: { assumed: 'deleted', passages: missing } };
}

/** Where in the known story the first seen passage stands, or would stand had it not been edited. */
function startOf(seen: readonly KeyedPassage[], { passages, trimmed }: Followed, partial: boolean): number | undefined {
  function runAt(place: number, offset: number): number {
    let run = 0;
    while (run < LONGEST_RUN && seen[offset + run] && seen[offset + run]?.hash === passages[place + run]?.hash) run++;
    return run;
  }
  if (runAt(trimmed, 0) >= Math.min(LONGEST_RUN, seen.length, passages.length - trimmed) && passages.length > trimmed) {
    return seen.length > 0 ? trimmed : undefined;
  }

  const places = placesByHash(passages);
  for (const [offset, passage] of seen.entries()) {
    const matches = (places.get(passage.hash) ?? [])
      .map((place) => ({ place, run: runAt(place, offset), shift: Math.abs(place - offset - trimmed) }))
      .filter(({ place, run }) => (place < trimmed ? run >= SURE_RUN : run > 1 || passage.tokens >= TELLING_TOKENS));
    const [best] = matches.sort((a, b) => b.run - a.run || a.shift - b.shift);
    if (!best) continue;
    // On a page that loads older text bit by bit, a long run of unknown passages is new to us and replaces nothing.
    const replaced = partial && offset >= SURE_RUN ? 0 : offset;
    return Math.max(best.place - replaced, best.place < trimmed ? 0 : trimmed);
  }
  return undefined;
}

function firstSpanLength(passages: readonly KeyedPassage[], settings: Settings): number {
  const outline = new Outline(passages, settings);
  return methodRule(settings).cut(outline, { from: 0, to: passages.length })[0]?.to ?? passages.length;
}

/** By length, since break rows and a chat's "Continue" are found everywhere. */
function mostlyIn(seen: readonly KeyedPassage[], rest: readonly KeyedPassage[]): boolean {
  const hashes = new Set(seen.map(({ hash }) => hash));
  return tokensOf(rest.filter(({ hash }) => hashes.has(hash))) * 2 >= tokensOf(rest);
}
