import type { ReceiptItem } from '../memory/memory';
import type { Plan, TreeNode } from '../memory/tree';
import type { Claim, Piece } from '../sites/pieces';

/** What each item of a memory stands on, for a page that does not show the story's first `unshown` passages. */
export function piecesOf(items: readonly ReceiptItem[], { timeline }: Plan, unshown: number): Piece[] {
  const claim = (kind: Claim['kind'], text: string, from: number, to = from + 1): Claim => ({
    kind,
    text,
    from: from - unshown,
    to: to - unshown,
  });

  return items.map(({ part, text, source, kind }) => {
    if (!source) return { text, label: '', claims: [] };
    const entry = part === 'timeline' ? timeline.find(({ from }) => from === source.from) : undefined;
    if (!entry || !isAllDraft(entry)) {
      const whole = kind === 'edited' ? kind : part === 'recall' ? 'quote' : 'summary';
      return { text, label: '', claims: [claim(whole, text, source.from, source.to)] };
    }
    const claims = entry.lines.map((line) => claim('quote', line.text, entry.from + line.passage));
    return { text, label: text.slice(0, text.length - entry.text.length), claims };
  });
}

/** A draft that merges summaries picks among their sentences, which are not the story's. */
function isAllDraft({ kind, children }: TreeNode): boolean {
  return kind === 'draft' && children.every(isAllDraft);
}
