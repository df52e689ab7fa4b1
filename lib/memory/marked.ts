import { hash } from '../story/hash';
import { splitSentences } from '../story/sentences';
import { countBelow } from '../story/sorted';
import { countTokens } from '../story/tokens';
import { joinLines } from '../summarize/task';
import type { Locate, MarkPosition } from './locate';
import type { Edit, Marks, Range } from './marks';
import { contains, descendants, type Entry, overlap, type Stretch, type TreeNode } from './tree';

/** One of the writer's edits or ranges, where it stands now. */
export type Marked = MarkPosition & { mark: Edit | Range };

/** An edit of a rolling summary tells the whole story so far, and has no place in another method's tree. */
const sortOf = (mark: Edit | Range) => ('text' in mark ? (mark.own ? 'rolling' : 'edit') : 'range');

/** Longest first; of equals, an edit before a range and the newer before the older. */
export function placeMarks({ edits, ranges }: Marks, locate: Locate, boundaries: () => readonly number[]): Marked[] {
  const placed = [...ranges, ...edits].reverse().flatMap((mark) => {
    const place = locate(mark.passages, mark.near);
    return place ? [{ ...place, ...(place.changed && snapped(place, boundaries())), mark }] : [];
  });
  const hides = (newer: Marked, older: Marked) =>
    newer.from === older.from && newer.to === older.to && sortOf(newer.mark) === sortOf(older.mark);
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
    if (sortOf(marked.mark) === 'rolling') continue;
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

/** An edit is sent one way or another, unless a later one of its sort, of the text around it, has taken its place. */
export function unplacedEdits(marked: readonly Marked[], timeline: readonly TreeNode[], isChain = false): Entry[] {
  if (marked.length === 0) return [];
  // A merge may lose the very correction, so an edit below one is sent too. Only a rolling summary takes its place.
  const used = new Set(descendants(timeline, () => isChain).map(({ mark }) => mark));
  const covered = timeline.at(-1)?.to ?? 0;
  const edits = marked.flatMap(({ mark, ...place }) => ('text' in mark ? [{ place, edit: mark }] : []));
  const replaces = (outer: (typeof edits)[number], inner: (typeof edits)[number]) =>
    outer.edit.at > inner.edit.at && contains(outer.place, inner.place) && sortOf(outer.edit) === sortOf(inner.edit);
  return edits
    .filter(({ place, edit }) => place.from < covered && !used.has(edit.id) && edit.own?.length !== 0)
    .filter((inner) => !edits.some((outer) => replaces(outer, inner)))
    .map(({ place, edit }) => {
      const { lines = [], ...node } = editedNode(place, { ...edit, text: edit.own?.join(' ') ?? edit.text }, []);
      return { ...node, lines, text: joinLines(lines) };
    });
}
