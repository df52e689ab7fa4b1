import { toldText } from '../story/markup';
import { type Passage, withSpeaker } from '../story/passage';
import { countTokens } from '../story/tokens';
import { joinLines, type Line } from './task';

export interface NumberedPassage extends Passage {
  readonly passage: number;
}

/** What one call summarises: earlier summaries, story text that follows them, or both. */
export interface Source {
  summaries: readonly (readonly Line[])[];
  passages: readonly NumberedPassage[];
}

/** Story text alone. `offset` is the number of its first passage. */
export function storySource(passages: readonly Passage[], offset = 0): Source {
  return {
    summaries: [],
    passages: passages.map((passage, index) => ({ ...passage, text: toldText(passage), passage: offset + index })),
  };
}

/** Each sentence of the summaries and each passage, with the passage number that it would lend to a new sentence. */
export function piecesOf({ summaries, passages }: Source): Line[] {
  return [...summaries.flat(), ...passages.map((each) => ({ text: withSpeaker(each), passage: each.passage }))];
}

export function textOf({ summaries, passages }: Source): string {
  return [...summaries.map(joinLines), ...passages.map(withSpeaker)].join('\n');
}

export function sizeOf(source: Source): number {
  return countTokens(textOf(source));
}

export function isBlank(source: Source): boolean {
  return !/[\p{L}\p{N}]/u.test(textOf(source));
}
