/** In prose each line is a passage, so thinking, a fence or a panel runs across several. Those are read as one. */
import type { Passage } from '../passage';
import { thinkingMarks } from '../thinking';
import { isPartOfChoices } from './choices';
import { readRow } from './fields';

/** How far a block may run. An opening mark with no partner this near takes nothing but its own paragraph. */
export const REACH = 200;
const OPENS_ELEMENT = /<([a-z][\w-]{1,40})(?: [^<>]{0,400})?>/;

interface Shape {
  /** What it leaves open. */
  opens?: 'thinking' | string;
  /** Whether the first mark of thinking in it opens or closes. */
  thinking?: 'opens' | 'closes';
  isRow: boolean;
}

const PLAIN: Shape = { isRow: false };
const shapes = new WeakMap<Passage, Shape>();

function shapeOf(passage: Passage | undefined): Shape {
  if (!passage || passage.by) return PLAIN;
  const shape = shapes.get(passage) ?? examine(passage);
  shapes.set(passage, shape);
  return shape;
}

function examine({ text, speaker }: Passage): Shape {
  const isRow =
    !speaker &&
    text.length < 300 &&
    (isPartOfChoices(text) || (/[:|%/]/.test(text) && readRow(text).kind === 'fields'));
  if (!/[<[◁`]/.test(text)) return isRow ? { isRow } : PLAIN;
  const marks = thinkingMarks(text);
  const thinking = marks[0] && (marks[0].opens ? 'opens' : 'closes');
  if (marks.at(-1)?.opens) return { opens: 'thinking', thinking, isRow };
  const element = OPENS_ELEMENT.exec(text)?.[1];
  const closers = [
    text.split('```').length % 2 === 0 && '```',
    text.includes('<!--') && '-->',
    element && `</${element}>`,
  ];
  return {
    opens: closers.find((closer) => closer && (closer === '```' || !text.includes(closer))) || undefined,
    thinking,
    isRow,
  };
}

/** Where each run of two or more paragraphs ends, by where it starts. */
export function findRuns(passages: readonly Passage[], start: number): Map<number, number> {
  const runs = new Map<number, number>();
  let free = start;
  for (let at = start; at < passages.length; at++) {
    const shape = shapeOf(passages[at]);
    if (shape === PLAIN) continue;
    const from = shape.thinking === 'closes' ? startOfMessage(passages, at, free) : at;
    let last = at;
    if (shape.opens) last = closedAt(passages, at, shape.opens) ?? at;
    else
      while (
        shape.isRow &&
        last - at < REACH &&
        shapeOf(passages[last + 1]).isRow &&
        !shapeOf(passages[last + 1]).opens
      )
        last++;
    // One paragraph may close a block and open the next.
    for (let open = last; open > at && open - from < 5 * REACH; open = last) {
      const { opens } = shapeOf(passages[open]);
      last = (opens !== '```' && opens && closedAt(passages, open, opens)) || last;
      if (last === open) break;
    }
    if (last > from) runs.set(from, last + 1);
    [at, free] = [last, last + 1];
  }
  return runs;
}

function closedAt(passages: readonly Passage[], from: number, opens: string): number | undefined {
  for (let at = from + 1; at <= from + REACH && passages[at] && !passages[at]?.by; at++) {
    const { thinking } = shapeOf(passages[at]);
    if (opens === 'thinking' && thinking) return thinking === 'closes' ? at : undefined;
    if (opens !== 'thinking' && passages[at]?.text.includes(opens)) return at;
  }
  return undefined;
}

/** Thinking that the template opened began with its message. Only a name in front shows where that was. */
function startOfMessage(passages: readonly Passage[], at: number, free: number): number {
  for (let from = at; from >= Math.max(free, at - 20); from--) {
    const passage = passages[from];
    if (passage?.by) break;
    if (passage?.speaker || /^\p{Lu}[\p{L} ]{0,30}: /u.test(passage?.text ?? '')) return from;
  }
  return at;
}
