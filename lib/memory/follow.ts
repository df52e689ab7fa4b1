import * as v from 'valibot';
import { type KeyedPassage, keyPassage } from '../story/passage';
import { placesByHash, TELLING_TOKENS } from './locate';
import { methodRule } from './methods';
import { Outline } from './outline';
import type { Settings } from './settings';
import { tokensOf } from './tree';

/** A passage read from outside, keyed afresh. */
export const passageSchema = v.pipe(
  v.object({ text: v.string(), speaker: v.optional(v.string()), by: v.optional(v.picklist(['writer', 'model'])) }),
  v.transform(keyPassage),
);

export const cutSchema = v.variant('assumed', [
  v.object({ assumed: v.literal('trimmed'), count: v.pipe(v.number(), v.integer(), v.minValue(0)) }),
  v.object({ assumed: v.literal('deleted'), passages: v.array(passageSchema) }),
]);

/** A story as we know it: what the site shows, after what has been trimmed from its start. */
export interface Followed {
  passages: readonly KeyedPassage[];
  trimmed: number;
  /** What was assumed when text last went missing from the start. The writer can reverse it. */
  cut?: v.InferOutput<typeof cutSchema>;
}

/** Passages in a row that show two texts to be the same story, and not just to share a greeting. */
const SURE_RUN = 3;
const LONGEST_RUN = 50;

/**
 * Brings a story up to date with what the site shows now. Only its start needs a decision: a whole span or more
 * missing there was trimmed, and is kept; anything else that is missing was deleted.
 * With `partial`, the site has not loaded its older text, so nothing before `seen` counts as missing.
 */
export function follow(
  known: Followed,
  seen: readonly KeyedPassage[],
  settings: Settings,
  { partial = false }: { partial?: boolean } = {},
): Followed {
  const { passages, trimmed, cut } = known;
  const after = (kept: number) => passages.slice(0, kept).concat(seen);
  const start = startOf(seen, known, partial);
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

/** Takes the last cut for a deletion after all, or the last deletion for a trim. */
export function reverseCut(known: Followed): Followed {
  const { passages, trimmed, cut } = known;
  if (!cut) return known;
  if (cut.assumed === 'deleted') {
    const count = cut.passages.length;
    const restored = passages.slice(0, trimmed).concat(cut.passages, passages.slice(trimmed));
    return { passages: restored, trimmed: trimmed + count, cut: { assumed: 'trimmed', count } };
  }
  const from = trimmed - cut.count;
  const deleted = { assumed: 'deleted', passages: passages.slice(from, trimmed) } as const;
  return { passages: passages.toSpliced(from, cut.count), trimmed: from, cut: deleted };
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

/** The passages that the site shows. */
export const visible = ({ passages, trimmed }: Followed): readonly KeyedPassage[] => passages.slice(trimmed);
