import { InputError } from '../errors';
import type { KeyedPassage } from '../story/passage';
import { anchorAt } from './locate';
import { idFor, type Moment, putMark, removeMarks } from './mark-changes';
import type { FactMark, Marks } from './marks';
import { written } from './written';

/** A line of the ledger as it was shown. `mark` is the id of the writer's mark on it, if it has one. */
export interface FactRef {
  mark?: string;
  text: string;
  passages: readonly number[];
  facts?: readonly string[];
  kind?: string;
}

export type FactAction =
  | { type: 'add-fact'; text: string; kind?: string; passages?: readonly number[] }
  | { type: 'correct-fact'; fact: FactRef; text: string }
  | { type: 'pin-fact'; fact: FactRef; pinned: boolean }
  | { type: 'strike-fact'; fact: FactRef };

export function applyFactAction(
  action: FactAction,
  { marks, passages }: { marks: Marks; passages: readonly KeyedPassage[] },
  moment: Moment,
): Marks {
  const anchors = (indexes: readonly number[] = []) => indexes.map((index) => anchorAt(passages, index));

  if (action.type === 'add-fact') {
    const text = written(action.text);
    const id = idFor('facts', `${moment.now} ${text}`);
    const isKnown = marks.facts.some((fact) => fact.text === text && fact.original === undefined);
    return isKnown
      ? marks
      : putMark(marks, 'facts', { id, text, kind: action.kind, facts: [], sources: anchors(action.passages) }, moment);
  }

  const { mark, text, passages: indexes, facts = [], kind } = action.fact;
  const id = mark ?? idFor('facts', text);
  const known = marks.facts.find((fact) => fact.id === id);
  if (mark && !known) throw new InputError('mark.gone');
  const fact = {
    ...(known ?? { id, text, original: text, facts: [...facts], kind, sources: anchors(indexes) }),
    ...changeBy(action),
  };
  const saysNothing =
    fact.original === undefined ? fact.struck : fact.text === fact.original && !fact.pinned && !fact.struck;
  return saysNothing ? removeMarks(marks, [id], moment.now) : putMark(marks, 'facts', fact, moment);
}

function changeBy(action: Exclude<FactAction, { type: 'add-fact' }>): Partial<FactMark> {
  switch (action.type) {
    case 'correct-fact':
      return { text: written(action.text), struck: undefined };
    case 'pin-fact':
      return { pinned: action.pinned || undefined, struck: undefined };
    case 'strike-fact':
      return { struck: true, pinned: undefined };
  }
}
