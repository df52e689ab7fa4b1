import { InputError } from '../errors';
import { compilePattern, PATTERN_LIMITS } from '../story/cleaning/patterns';
import { idFor, putMark } from './mark-changes';
import type { Marks } from './marks';
import { written } from './written';

/** Either is undone by removing its mark. */
export type CleaningAction = { type: 'add-pattern'; text: string } | { type: 'bring-back'; text: string };

/** These marks have no place in the story, so a fork takes them all and reads its passages as its parent does. */
export function applyCleaningAction(action: CleaningAction, marks: Marks, now: number): Marks {
  const kind = action.type === 'add-pattern' ? 'patterns' : 'broughtBack';
  const text = written(action.text);
  if (marks[kind].some((mark) => mark.text === text)) return marks;
  if (kind === 'patterns') {
    compilePattern(text);
    if (marks.patterns.length >= PATTERN_LIMITS.count)
      throw new InputError('pattern.tooMany', { most: PATTERN_LIMITS.count });
  }
  return putMark(marks, kind, { id: idFor(kind, text), text }, { now });
}
