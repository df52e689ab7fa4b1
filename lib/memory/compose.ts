import type { RecallIndex } from '../recall';
import { splitSentences } from '../story/sentences';
import { countTokens } from '../story/tokens';
import { pickAgain } from '../summarize/draft';
import { joinLines, type Line } from '../summarize/task';
import type { Composed, Part, ReceiptItem } from './memory';
import { isWorthSending, slotDepths } from './plot-points';
import { descendants, type Plan, type PlanInput } from './tree';
import { asAside, HEADINGS, headingTokens, lineTokens, withLabel } from './wording';

export { latestTurn } from './turns';

export interface Recall {
  index: RecallIndex;
  query: string;
  aliases: string[][];
}

type Item = Omit<ReceiptItem, 'tokens'> & { depth?: number };

/** The memory for one turn, within budget: the timeline, then notes and plot points, and recall in what is left. */
export function compose(input: PlanInput, plan: Plan, recall?: Recall): Composed {
  const items: Item[] = plan.timeline
    .filter(({ text }) => text)
    .map(({ from, to, kind, ...entry }) => ({
      part: 'timeline',
      text: withLabel(entry, entry.text),
      source: { from, to },
      kind,
    }));
  const textsOf = (part: Part, from = items) => from.filter((item) => item.part === part).map(({ text }) => text);
  const cost = ({ text, depth }: Item) => lineTokens(depth === undefined ? text : asAside(text));
  function roomFor(part: Part): number {
    const headings = [...new Set([part, ...items.map((item) => item.part)])].map(headingTokens);
    return [...headings, ...items.map(cost)].reduce((left, tokens) => left - tokens, plan.budget);
  }

  const notes: Item[] = [
    ...input.marks.notes.map(({ text }): Item => ({ part: 'note', text })),
    ...plan.corrections.map(({ text, from, to, kind }): Item => ({ part: 'note', text, source: { from, to }, kind })),
  ];
  for (const note of notes) {
    const text = within(note.text, roomFor('note') - 1);
    if (text) items.push({ ...note, text });
  }

  const firstPoint = items.length;
  for (const point of plotPoints(input, plan)) {
    if (cost(point) <= roomFor('plot-point')) items.splice(firstPoint, 0, point);
  }

  if (recall && input.settings.recall && plan.windowStart > 0) {
    const known = items.map(({ text }) => text).join('\n');
    items.push(...recalled(recall, plan, known, roomFor('recall')));
  }

  const block = (from: Item[], ...parts: Part[]) =>
    parts
      .filter((part) => textsOf(part, from).length > 0)
      .map((part) => [HEADINGS[part], ...textsOf(part, from)].join('\n'))
      .join('\n\n');
  const text = block(items, 'timeline', 'note', 'plot-point', 'recall');
  return {
    memory: {
      text,
      stable: block(
        items.filter(({ depth }) => depth === undefined),
        'timeline',
        'note',
        'plot-point',
      ),
      recalled: block(items, 'recall'),
      placed: items.flatMap(({ text, depth }) => (depth === undefined ? [] : [{ text: asAside(text), depth }])),
      omit: plan.omit,
    },
    receipt: items.map(({ depth: _, ...item }) => ({ ...item, tokens: countTokens(item.text) })),
    tokens: countTokens(text),
  };
}

/** Newest first. A point that would stand before the window's start would be cut off, so it follows the timeline. */
function plotPoints(input: PlanInput, plan: Plan): Item[] {
  const depths = input.capacity?.placesAtDepth && plan.plotPoints.length > 0 ? slotDepths(input) : [];
  const sent = input.passages.length - plan.windowStart;
  return plan.plotPoints.flatMap((point, slot) => {
    if (!isWorthSending(point, input, plan.timeline)) return [];
    const item: Item = { part: 'plot-point', text: point.text, source: { from: point.passage, to: point.passage + 1 } };
    const depth = depths[slot];
    return depth !== undefined && depth <= sent ? { ...item, depth } : item;
  });
}

function recalled({ index, query, aliases }: Recall, plan: Plan, known: string, tokens: number): Item[] {
  if (tokens <= 0) return [];
  const summaries = descendants(plan.timeline).flatMap(({ version, from, children }): Line[] =>
    version && children.length === 0
      ? version.lines.map(({ text, passage }) => ({ text, passage: from + passage }))
      : [],
  );
  return index
    .search({ query, before: plan.recallEnd, tokens, known, summaries, aliases })
    .map(({ text, passage }) => ({ part: 'recall', text, source: { from: passage, to: passage + 1 } }));
}

/** A note is refused if it is too long, but the site's prompt can shrink afterwards. */
function within(text: string, tokens: number): string {
  if (countTokens(text) <= tokens) return text;
  const lines = splitSentences(text).map((sentence) => ({ text: sentence, passage: 0 }));
  return tokens > 0 ? joinLines(pickAgain(lines, tokens)) : '';
}
