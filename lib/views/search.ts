import { descendants, type TreeNode } from '../memory/tree';
import { MOST_HITS, type SearchHit } from '../protocol/views';
import { withSpeaker } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { joinLines } from '../summarize/task';

const AROUND = 60;

/** Finds the words as typed, in any case and with any style of quote: summaries first, then the story's text. */
export function search(story: OpenStory, query: string): SearchHit[] {
  const typed = query.trim().slice(0, 200);
  if (!typed) return [];
  const pattern = new RegExp(
    typed
      .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
      .replace(/\s+/g, '\\s+')
      .replace(/['‘’]/g, "['‘’]")
      .replace(/["“”]/g, '["“”]'),
    'iu',
  );
  const { timeline } = story.plan;

  function hits<T>(
    items: readonly T[],
    textOf: (item: T) => string,
    place: (item: T, index: number) => Omit<SearchHit, 'excerpt' | 'match'>,
  ) {
    const found: SearchHit[] = [];
    for (const [index, item] of items.entries()) {
      const match = pattern.exec(textOf(item));
      if (match && found.push({ ...place(item, index), ...excerptOf(match) }) === MOST_HITS) break;
    }
    return found;
  }

  return [
    ...hits(
      descendants(timeline),
      (node) => joinLines(node.lines ?? []),
      (node) => ({ in: 'summary', from: node.from, to: node.to, path: pathTo(timeline, node.from, node) }),
    ),
    ...hits(story.state.passages, withSpeaker, (_, from) => ({
      in: 'passage',
      from,
      to: from + 1,
      path: pathTo(timeline, from),
    })),
  ];
}

function excerptOf({ 0: found, index, input }: RegExpExecArray): Pick<SearchHit, 'excerpt' | 'match'> {
  const end = index + found.length;
  const before =
    index > AROUND ? `…${input.slice(index - AROUND, index).replace(/^\S{0,15}\s/, '')}` : input.slice(0, index);
  const after =
    input.length - end > AROUND ? `${input.slice(end, end + AROUND).replace(/\s\S{0,15}$/, '')}…` : input.slice(end);
  return { excerpt: before + found + after, match: [before.length, before.length + found.length] };
}

function pathTo(timeline: readonly TreeNode[], passage: number, last?: TreeNode): string[] {
  const holding = (nodes: readonly TreeNode[]) => nodes.find(({ from, to }) => from <= passage && passage < to);
  const path: string[] = [];
  for (let node = holding(timeline); node; node = node === last ? undefined : holding(node.children))
    path.push(node.key);
  return path;
}
