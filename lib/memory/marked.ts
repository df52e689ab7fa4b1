import { hash } from '../story/hash';
import { splitSentences } from '../story/sentences';
import { countBelow } from '../story/sorted';
import { countTokens } from '../story/tokens';
import type { MarkPosition } from './locate';
import type { Edit, Marks, Range } from './marks';
import { contains, overlap, type Stretch, type TreeNode } from './tree';

/** One of the writer's edits or ranges, where it stands now. */
export type Marked = MarkPosition & { mark: Edit | Range };

/** Longest first; of equals, an edit before a range and the newer before the older. */
export function placeMarks(
  { edits, ranges }: Marks,
  locate: (marked: readonly string[]) => MarkPosition | undefined,
  boundaries: () => readonly number[],
): Marked[] {
  const placed = [...ranges, ...edits].reverse().flatMap((mark) => {
    const place = locate(mark.passages);
    return place ? [{ ...place, ...(place.changed && snapped(place, boundaries())), mark }] : [];
  });
  const hides = (newer: Marked, older: Marked) =>
    newer.from === older.from && newer.to === older.to && 'text' in newer.mark === 'text' in older.mark;
  return placed
    .filter((older, index) => !placed.slice(0, index).some((newer) => hides(newer, older)))
    .sort((a, b) => b.to - b.from - (a.to - a.from));
}

/** A rewritten first or last passage still belongs to its chapter or turn, so the mark takes it back in. */
function snapped({ from, to, lost: [before, after] }: MarkPosition, boundaries: readonly number[]): Stretch {
  const start = boundaries[countBelow(boundaries, from + 1) - 1] ?? from;
  const end = boundaries[countBelow(boundaries, to)] ?? to;
  return { from: from - start <= before ? start : from, to: end - to <= after ? end : to };
}

/** The marks within a stretch that no other of them overlaps, in story order. */
export function outermost(marks: readonly Marked[], within: Stretch): Marked[] {
  const taken: Marked[] = [];
  for (const marked of marks) {
    if (contains(within, marked) && !taken.some((other) => overlap(other, marked))) taken.push(marked);
  }
  return taken.sort((a, b) => a.from - b.from);
}

export function editedNode({ from, to, changed }: MarkPosition, edit: Edit, children: TreeNode[]): TreeNode {
  return {
    key: hash(edit.id, edit.text),
    layer: edit.layer,
    from,
    to,
    kind: 'edited',
    lines: splitSentences(edit.text).map((text) => ({ text, passage: 0 })),
    tokens: countTokens(edit.text),
    children,
    changed,
    mark: edit.id,
  };
}
