import { termsOf } from '../story/terms';
import { countTokens } from '../story/tokens';

/** More than any one text is likely to be given. */
const MOST_EACH = 40;

/**
 * The numbers of the texts that are most like those numbered `own`, within `tokens`. Each of `own` has its turn to
 * pick, so one crowded topic cannot take all the room. Rare words count most.
 */
export function nearest(texts: readonly string[], own: readonly number[], tokens: number): number[] {
  const terms = texts.map((text) => [...new Set(termsOf(text))]);
  const isOwn = new Set(own);
  const holders = new Map<string, number[]>();
  terms.forEach((list, at) => {
    if (isOwn.has(at)) return;
    for (const term of list) {
      if (!holders.get(term)?.push(at)) holders.set(term, [at]);
    }
  });

  const ranked = own.map((at) => {
    const scores = new Map<number, number>();
    for (const term of terms[at] ?? []) {
      const found = holders.get(term) ?? [];
      const worth = Math.log(1 + texts.length / found.length) ** 2;
      for (const other of found) scores.set(other, (scores.get(other) ?? 0) + worth);
    }
    return [...scores].sort(([a, x], [b, y]) => y - x || b - a).slice(0, MOST_EACH);
  });
  const inTurn = Array.from({ length: MOST_EACH }, (_, rank) => ranked.flatMap((list) => list[rank]?.[0] ?? []));
  // What shares no word may still be about the same thing, the newest most likely so.
  const rest = texts.flatMap((_, at) => (isOwn.has(at) ? [] : at)).reverse();

  const picked: number[] = [];
  let left = tokens;
  for (const at of new Set([...inTurn.flat(), ...rest])) {
    left -= countTokens(texts[at] ?? '') + 2;
    if (left < 0) break;
    picked.push(at);
  }
  return picked;
}
