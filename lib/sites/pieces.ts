import type { Memory } from '../memory/memory';

/** Some words of a memory, and the passages that they stand on, counted from the page's first. `to` is excluded. */
export interface Claim {
  text: string;
  from: number;
  to: number;
  /**
   * `quote`: the story's own words, true while they are there. `summary`: true while all of its passages are.
   * `edited`: the writer's words, sent while any of them is.
   */
  kind: 'quote' | 'summary' | 'edited';
}

/** One item of a memory's receipt: its label, and then its claims with a space between. A note has no claims. */
export interface Piece {
  text: string;
  label: string;
  claims: Claim[];
}

/** A piece's text with only the claims that still hold. */
export function keeping({ text, label, claims }: Piece, holds: (claim: Claim) => boolean): string {
  const kept = claims.filter(holds).map((claim) => claim.text);
  if (kept.length === claims.length) return text;
  return kept.length > 0 ? label + kept.join(' ') : '';
}

/** `block` with each of its `pieces` replaced by the text at the same index. A heading goes with its last piece. */
export function reworded(block: string, pieces: readonly { text: string }[], texts: readonly string[]): string {
  let lines = `\n\n${block}\n\n`;
  for (const [index, { text: old }] of pieces.entries()) {
    const text = texts[index] ?? old;
    const at = text === old ? -1 : lines.indexOf(`\n${old}\n`);
    if (at < 0) continue;
    const [before, after] = [lines.slice(0, at), lines.slice(at + 1 + old.length)];
    if (text) lines = `${before}\n${text}${after}`;
    else lines = (after.startsWith('\n\n') ? before.replace(/\n\n\[.*\]$/, '') : before) + after;
  }
  return lines.slice(2, -2);
}

export function rewordedMemory(memory: Memory, pieces: readonly Piece[], texts: readonly string[]): Memory {
  const dropped = pieces.filter((_, index) => !texts[index]);
  return {
    ...memory,
    text: reworded(memory.text, pieces, texts),
    stable: reworded(memory.stable, pieces, texts),
    recalled: reworded(memory.recalled, pieces, texts),
    placed: memory.placed.filter((point) => !dropped.some(({ text }) => point.text.includes(text))),
  };
}
