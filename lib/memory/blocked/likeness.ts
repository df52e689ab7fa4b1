import { termsOf, wordsOf } from '../../story/terms';

/** What a line says, for comparing it with another. */
export interface Gist {
  terms: ReadonlySet<string>;
  /** The terms that are written with a capital, in order. */
  names: readonly string[];
  /** The terms that closely follow "not" or its like. */
  denied: ReadonlySet<string>;
}

/** `same` is so whatever their sources. `close` is the same only if both were made from one passage. */
export type Likeness = 'same' | 'close' | undefined;

/** Of the terms of both lines. */
const SAME = 0.75;
/** Of the untrue line's terms, which a summary may pad. */
const PADDED = 0.6;
/** Of the other line's terms, where a digest has clipped the untrue one. */
const CLIPPED = 0.8;

const DENIAL = /^(?:not|no|never|cannot|without|pas|jamais|не|нет)$|n't$/;
const DENIAL_REACH = 3;

/** What summaries most often say in other words. The first of each row stands for the rest. */
const SYNONYMS = new Map(
  [
    'die dead death kill slay murder perish',
    'give hand pass',
    'promise vow swear pledge',
    'marry wed',
    'steal theft rob',
    'hide conceal stash',
    'leave depart',
    'wound injure hurt',
    'find discover',
    'destroy wreck smash',
  ].flatMap((row) => termsOf(row).map((term, _, [first = term]) => [term, first] as const)),
);

export function gistOf(text: string): Gist {
  const [terms, names, denied] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let deniedUntil = -1;
  for (const [at, word] of wordsOf(text).entries()) {
    if (DENIAL.test(word.lower)) {
      deniedUntil = at + DENIAL_REACH;
      continue;
    }
    for (const term of word.terms.map((each) => SYNONYMS.get(each) ?? each)) {
      terms.add(term);
      if (word.capital) names.add(term);
      if (at > deniedUntil) continue;
      denied.add(term);
      deniedUntil = -1;
    }
  }
  return { terms, names: [...names], denied };
}

/**
 * Whether `line` says what `untrue` does. What is true is often only a word away from it, so a denial or another name
 * tells them apart. So do swapped names in a quote: the story's own words are what a model got backwards.
 */
export function likeness(untrue: Gist, line: Gist, isQuote: boolean): Likeness {
  const shared = [...untrue.terms].filter((term) => line.terms.has(term));
  if (shared.length < 2 || shared.some((term) => untrue.denied.has(term) !== line.denied.has(term))) return undefined;
  const hasOwnName = ({ names }: Gist) => names.some((name) => !shared.includes(name));
  if (hasOwnName(untrue) && hasOwnName(line)) return undefined;
  const inBoth = (one: Gist, other: Gist) => one.names.filter((name) => other.names.includes(name)).join();
  if (isQuote && inBoth(untrue, line) !== inBoth(line, untrue)) return undefined;

  // Two lines about the same people need not say the same of them.
  const areOnlyNames = shared.every((term) => untrue.names.includes(term) && line.names.includes(term));
  const sizes = [untrue.terms.size, line.terms.size];
  if (areOnlyNames && shared.length < Math.min(...sizes)) return undefined;
  if (shared.length >= SAME * Math.max(...sizes)) return 'same';
  const isClipped = !isQuote && shared.length >= CLIPPED * line.terms.size;
  return isClipped || shared.length >= PADDED * untrue.terms.size ? 'close' : undefined;
}
