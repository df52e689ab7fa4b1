import { hash } from './hash';
import { countTokens } from './tokens';

/** One message, action or paragraph. Never changed in place: an edit makes a new one. */
export interface Passage {
  readonly text: string;
  readonly speaker?: string;
  /** Who wrote it, in a chat or a game. Prose leaves it out, and each paragraph is then a turn. */
  readonly by?: 'writer' | 'model';
}

export interface Story {
  readonly title: string;
  readonly passages: readonly Passage[];
}

/** A passage with the two facts that planning needs, worked out once. */
export interface KeyedPassage extends Passage {
  readonly hash: string;
  readonly tokens: number;
}

export function keyPassage(passage: Passage): KeyedPassage {
  return { ...passage, hash: hash(passage.speaker ?? '', passage.text), tokens: countTokens(withSpeaker(passage)) };
}

export function withSpeaker({ speaker, text }: Passage): string {
  return speaker ? `${speaker}: ${text}` : text;
}

/** The index of the first passage of each turn. */
export function turnStarts(passages: readonly Passage[]): number[] {
  const starts: number[] = [];
  passages.forEach((passage, index) => {
    if (index === 0 || passage.by !== 'model') starts.push(index);
  });
  return starts;
}
