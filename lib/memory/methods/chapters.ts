import { chapterNumbers } from '../../story/chapter-numbers';
import { keyOf } from '../../story/passage';
import { countBelow } from '../../story/sorted';
import { joinLines } from '../../summarize/task';
import { TELLING_TOKENS } from '../locate';
import { mergeToFit } from '../merging';
import { splitAt } from '../outline';
import type { MethodRule, Planner } from '../planner';
import type { Summary } from '../summary';
import { descendants, type TreeNode, tokensOf } from '../tree';
import { coverWithDrafts } from './cover';

const RULE = 'chapters';

/** What a draft over the buffer counts for against the threshold. It takes more where there is room. */
const COVER_TOKENS = 40;

/** One summary a chapter behind a buffer of recent ones, condensed in groups at the threshold. */
export const chapters: MethodRule = {
  cut: (outline, gap) => splitAt(outline.chapterStarts, gap),
  boundaries: (outline) => outline.chapterStarts,
  share: ({ threshold }) => Math.max(0.5, threshold / 100),

  arrange(planner, room) {
    const { outline, settings, window } = planner;
    const starts = outline.chapterStarts;
    const numbers = numbersOf(planner);
    const order = { rule: RULE, tokens: settings.summaryTokens };
    const row = planner.row((within) =>
      splitAt(starts, within).map((span) => {
        const number = numbers[countBelow(starts, span.from + 1) - 1];
        return { ...planner.nodes.span(span, order), chapters: number === undefined ? undefined : [number, number] };
      }),
    );

    // The last chapter is the one being written, so the buffer is that and the finished ones before it.
    const bufferStart = Math.max(
      starts.at(-1 - settings.chapterBuffer) ?? 0,
      lastStartWithin(starts, planner.input.trimmed),
    );
    const due = row.filter(({ from }) => from < bufferStart);
    if (settings.changedChapters === 'ask') holdChanged(planner, due);
    const cover = coverWithDrafts(planner, row.slice(due.length));

    const threshold = Math.min(room, (window.budget * settings.threshold) / 100);
    const older = due.slice(0, Math.max(0, due.length - settings.keepDetailed));
    const detailed = due.slice(older.length);
    const limit = threshold - tokensOf(detailed) - Math.min(cover.length * COVER_TOKENS, threshold / 4);
    const merging = { rule: `${RULE} ${settings.groupSize}`, tokens: order.tokens, size: settings.groupSize, limit };
    const condensed = mergeToFit(planner, older, { ...merging, inBatches: true });
    return { timeline: [...condensed, ...detailed, ...cover], replaces: due.at(-1)?.to };
  },
};

function lastStartWithin(starts: readonly number[], limit: number): number {
  return starts[countBelow(starts, limit + 1) - 1] ?? 0;
}

/** The story's own numbers, moved to the trim anchor if it is set. An anchor may leave none for a trimmed chapter. */
function numbersOf({ outline, settings, input }: Planner): (number | undefined)[] {
  const numbers = chapterNumbers(outline.chapters);
  if (!settings.trimAnchor) return numbers;
  const shift = settings.trimAnchor - (numbers[countBelow(outline.chapterStarts, input.trimmed + 1) - 1] ?? 0);
  return numbers.map((number) => (number + shift > 0 ? number + shift : undefined));
}

/** A chapter with no summary was changed if one that is no longer in use covered some of its text. It waits for the writer. */
function holdChanged({ input, outline }: Planner, due: readonly TreeNode[]): void {
  const spans = descendants(due).filter(({ children, kind }) => children.length === 0 && kind !== 'edited');
  const waiting = spans.filter(({ job, lines, key }) => job && !lines && !input.marks.redo[key]);
  if (waiting.length === 0) return;

  const inUse = new Set(spans.map(({ key }) => key));
  const written = (summary: Summary) => summary.versions.at(-1)?.at ?? 0;
  const unused = [...input.summaries.values()].filter(({ rule, key }) => rule === RULE && !inUse.has(key));
  const earlier = new Map(
    unused.sort((a, b) => written(a) - written(b)).flatMap((old) => old.parts.map((part) => [part, old])),
  );
  for (const node of waiting) {
    const telling = outline.passages.slice(node.from, node.to).filter(({ tokens }) => tokens >= TELLING_TOKENS);
    const versions = telling.flatMap((passage) => earlier.get(keyOf(passage))?.versions.at(-1) ?? []);
    const [version] = versions.sort((a, b) => b.at - a.at);
    if (version) Object.assign(node, { changed: true, previous: joinLines(version.lines), job: undefined });
  }
}
