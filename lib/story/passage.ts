import { hash } from './hash';
import { countTokens } from './tokens';

/** One message, action or paragraph. Never changed in place: an edit makes a new one. */
export interface Passage {
  readonly text: string;
  readonly speaker?: string;
  /** Who wrote it, in a chat or a game. Prose leaves it out, and each paragraph is then a turn. */
  readonly by?: 'writer' | 'model';
  /** The site keeps it out of its prompt. Only on its way in: `selectStory` decides whether it is story. */
  readonly hidden?: boolean;
  /** What the site takes out of the text before it sends it. Each is made in the text that the one before left. */
  readonly cuts?: readonly Cut[];
  /** Only after cleaning: what is no event, but may hold a fact. The summariser alone reads these. */
  readonly asides?: readonly Aside[];
  /** Only after cleaning: what its author has gone by, where its narration opens with someone who does not. */
  readonly pronoun?: Pronoun;
}

export type Pronoun = 'he' | 'she';

export type Cut = readonly [start: number, end: number, replacement: string];

/** More than this are given as one cut of the whole text. */
export const MOST_CUTS = 100;

export const sameCuts = (a: Passage | undefined, b: Passage | undefined): boolean =>
  a?.cuts === b?.cuts || JSON.stringify(a?.cuts) === JSON.stringify(b?.cuts);

export interface Aside {
  readonly kind: 'out-of-character' | 'time';
  readonly text: string;
}

export interface Story {
  readonly title: string;
  readonly passages: readonly Passage[];
}

/** A passage with the two facts that planning needs, worked out once. */
export interface KeyedPassage extends Passage {
  readonly hash: string;
  readonly tokens: number;
  /** Only where cleaning has changed what memory reads. `hash` and `tokens` stay those of the site's own text. */
  readonly key?: string;
}

/** For whatever is made from a passage's words. Marks and a story's identity hold on to its `hash`. */
export const keyOf = ({ key, hash }: KeyedPassage): string => key ?? hash;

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
