/** Cleaning cuts a text into pieces, each of which is story or is left out for a reason that the writer is shown. */

export type Reason = 'thinking' | 'markup' | 'status' | 'choices' | 'out-of-character' | 'site' | 'pattern';

/** How many nearby replies must show the same shape before a piece is left out, by where it stands in its own. */
export interface Repeats {
  readonly start: number;
  readonly middle: number;
  readonly end: number;
}

export interface Piece {
  readonly text: string;
  /** Why it may be left out. Story has none. */
  readonly reason?: Reason;
  /** Story that no later step may cut, such as a letter in a code fence. */
  readonly isWhole?: boolean;
  /** The element that it stands in, where that may be a panel under a name that we do not know. */
  readonly frame?: string;
  /** For a piece that could be story: what to look for in nearby replies. Any one of the signs will do. */
  readonly doubt?: { readonly signs: readonly string[]; readonly repeats: Repeats };
}

export type Range = readonly [start: number, end: number];

export const NEVER = Infinity;

/** Stands between the paragraphs of prose that are read together. Every step keeps it, as it keeps a line break. */
export const PARAGRAPH = '\u2029';

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Each with its own line break, so that they join to the text again. */
export const linesOf = (text: string): string[] => text.match(/[^\n\u2029]*[\n\u2029]|[^\n\u2029]+/g) ?? [];

/** Runs one step over the pieces that still count as story. */
export function refine(pieces: readonly Piece[], step: (text: string) => readonly Piece[]): Piece[] {
  return pieces.flatMap((piece) => {
    if (piece.reason || piece.isWhole) return piece;
    const { text, frame } = piece;
    return frame ? step(text).map((part) => ({ ...part, frame })) : step(text);
  });
}

/** Cuts at ranges that are in order and do not overlap. */
export function cutAt(text: string, ranges: readonly Range[], as: Reason | ((inside: string) => Piece[])): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const [start, end] of ranges) {
    if (start > from) pieces.push({ text: text.slice(from, start) });
    const inside = text.slice(start, end);
    pieces.push(...(typeof as === 'string' ? [{ text: inside, reason: as }] : as(inside)));
    from = end;
  }
  if (from < text.length) pieces.push({ text: text.slice(from) });
  return pieces;
}

export function rangesOf(text: string, pattern: RegExp): Range[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => [index, index + found.length]);
}

/** Lines of which `find` takes runs: given where to start, it returns where the run ends and what it is. */
export function cutLines(
  lines: readonly string[],
  find: (from: number) => (Omit<Piece, 'text'> & { to: number }) | undefined,
): Piece[] {
  const pieces: Piece[] = [];
  let story = '';
  for (let at = 0; at < lines.length; ) {
    const found = find(at);
    if (!found) {
      story += lines[at++];
      continue;
    }
    const { to, ...piece } = found;
    if (story) pieces.push({ text: story });
    pieces.push({ ...piece, text: lines.slice(at, to).join('') });
    [story, at] = ['', to];
  }
  if (story) pieces.push({ text: story });
  return pieces;
}
