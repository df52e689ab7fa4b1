import { InputError } from '../../errors';
import { shareIn } from '../../summarize/words';
import { anchorAt } from '../locate';
import { idFor, type Moment, putMark } from '../mark-changes';
import type { Marks } from '../marks';
import { passageCount, type Sources, stretchesOf } from '../sources';
import type { Plan, PlanInput } from '../tree';
import { written } from '../written';

/** A line of a receipt, with the passages that its claim rests on. */
export interface SentLine {
  text: string;
  sources: Sources;
}

export type BlockAction = { type: 'block'; lines: readonly SentLine[] };

/** Up to this many source passages are read for those that tell a line. A merged summary may have thousands. */
const MOST_READ = 200;
const MOST_ANCHORS = 4;
/** A passage is kept if it tells the line nearly as well as the best does. */
const NEAR_BEST = 0.8;

export function applyBlockAction({ lines }: BlockAction, input: PlanInput, plan: Plan, moment: Moment): Marks {
  if (lines.length === 0) throw new InputError('mark.noneTicked');
  return lines.reduce((marks, line) => {
    const text = written(line.text);
    const id = idFor('blocked', text);
    const earlier = marks.blocked.find((mark) => mark.id === id)?.sources ?? [];
    const anchors = [...earlier, ...tellers(line, input, plan).map((index) => anchorAt(input.passages, index))];
    const sources = [...new Map(anchors.map((anchor) => [anchor.passage, anchor])).values()];
    return putMark(marks, 'blocked', { id, text, sources }, moment);
  }, input.marks);
}

/** The passages that a line was most likely made from. Whatever a rebuild makes of them will rest on them too. */
function tellers({ text, sources }: SentLine, { passages }: PlanInput, plan: Plan): number[] {
  const stretches = stretchesOf(sources);
  const isSource = (index: number) => stretches.some(({ from, to }) => from <= index && index < to);
  const candidates =
    passageCount(sources) <= MOST_READ
      ? passages.flatMap((passage, index) => (isSource(index) ? { index, told: passage.text } : []))
      : linkedPassages(plan).filter(({ index }) => isSource(index) && index < passages.length);
  const scored = candidates.map(({ index, told }) => ({ index, share: shareIn(text, told) }));
  const best = scored.sort((a, b) => b.share - a.share).slice(0, MOST_ANCHORS);
  return best.filter(({ share }) => share >= NEAR_BEST * (best[0]?.share ?? 0)).map(({ index }) => index);
}

/** The passages that the timeline's sentences and the facts point to. */
function linkedPassages({ timeline, ledger }: Plan): { index: number; told: string }[] {
  return [
    ...timeline.flatMap(({ from, lines }) => lines.map(({ text, passage }) => ({ index: from + passage, told: text }))),
    ...ledger.lines.flatMap(({ text, passages }) => passages.map((index) => ({ index, told: text }))),
  ];
}
