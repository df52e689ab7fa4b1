import { descendants, type TreeNode } from '../memory/tree';
import { MOST_HITS, type SearchHit } from '../protocol/views';
import { withSpeaker } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { joinLines } from '../summarize/task';

const AROUND = 60;
const LONGEST_QUERY = 200;
const MOST_WORDS = 12;

type Match = SearchHit['matches'][number];

/**
 * Finds the words as typed, in any case and with any style of quote, and after that wherever all of them stand in any
 * order: facts first, then summaries, then the story's text.
 */
export function search(story: OpenStory, query: string): SearchHit[] {
  const typed = query.trim().slice(0, LONGEST_QUERY);
  if (!typed) return [];
  const ways = [[patternOf(typed)], wordPatterns(typed)];
  const { timeline, ledger } = story.plan;

  function hits<T>(
    items: readonly T[],
    textsOf: (item: T, index: number) => string[],
    place: (item: T, index: number) => Omit<SearchHit, 'excerpt' | 'matches'>,
  ) {
    const found = new Map<number, SearchHit>();
    for (const patterns of ways.filter((way) => way.length > 0)) {
      for (const [index, item] of items.entries()) {
        if (found.size === MOST_HITS) break;
        const text = textsOf(item, index).find((each) => patterns.every((pattern) => pattern.test(each)));
        if (found.has(index) || text === undefined) continue;
        found.set(index, { ...place(item, index), ...excerptOf(text, patterns) });
      }
    }
    return [...found.values()];
  }

  return [
    ...hits(
      ledger.lines.toReversed(),
      ({ text }) => [text],
      // A fact that the writer added may have no passage.
      ({ passages }) => ({ in: 'fact', from: passages.at(-1) ?? 0, to: (passages.at(-1) ?? -1) + 1, path: [] }),
    ),
    ...hits(
      descendants(timeline),
      (node) => [joinLines(node.lines ?? [])],
      (node) => ({ in: 'summary', from: node.from, to: node.to, path: pathTo(timeline, node.from, node) }),
    ),
    ...hits(
      story.state.passages,
      // As memory reads it, and else as it was written, so that what was left out can be found and brought back.
      (written, index) => [...new Set([story.input.passages[index] ?? written, written])].map(withSpeaker),
      (_, from) => ({ in: 'passage', from, to: from + 1, path: pathTo(timeline, from) }),
    ),
  ];
}

/** One pattern for each word of a query. */
export function wordPatterns(query: string): RegExp[] {
  const words = [...new Set(query.slice(0, LONGEST_QUERY).match(/[\p{L}\p{N}\p{M}]+(?:['’][\p{L}]+)*/gu))].slice(
    0,
    MOST_WORDS,
  );
  return words.map((word) => patternOf(word, { startsWord: true }));
}

/** Scripts without capitals often have no spaces either, so there a word may start anywhere. */
function patternOf(typed: string, { startsWord = false } = {}): RegExp {
  const source = typed
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]');
  return new RegExp(startsWord && /^[\p{LC}\d]/u.test(typed) ? `(?<![\\p{LC}\\d])${source}` : source, 'iu');
}

/** Each pattern's first match, with a little around it. */
function excerptOf(text: string, patterns: readonly RegExp[]): Pick<SearchHit, 'excerpt' | 'matches'> {
  const places = patterns.flatMap((pattern): Match[] => {
    const match = pattern.exec(text);
    return match ? [[match.index, match.index + match[0].length]] : [];
  });
  const head = (gap: string) => gap.slice(0, AROUND).replace(/\s\S{0,15}$/, '');
  const tail = (gap: string) => gap.slice(-AROUND).replace(/^\S{0,15}\s/, '');
  const matches: Match[] = [];
  let excerpt = '';
  let read = 0;
  for (const [start, end] of places.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (start < read) continue;
    const gap = text.slice(read, start);
    if (read === 0) excerpt = gap.length > AROUND ? `…${tail(gap)}` : gap;
    else excerpt += gap.length > 2 * AROUND ? `${head(gap)} … ${tail(gap)}` : gap;
    matches.push([excerpt.length, excerpt.length + end - start]);
    excerpt += text.slice(start, end);
    read = end;
  }
  const rest = text.slice(read);
  return { excerpt: excerpt + (rest.length > AROUND ? `${head(rest)}…` : rest), matches };
}

function pathTo(timeline: readonly TreeNode[], passage: number, last?: TreeNode): string[] {
  const holding = (nodes: readonly TreeNode[]) => nodes.find(({ from, to }) => from <= passage && passage < to);
  const path: string[] = [];
  for (let node = holding(timeline); node; node = node === last ? undefined : holding(node.children))
    path.push(node.key);
  return path;
}
