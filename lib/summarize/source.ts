import { type Aside, type Passage, withSpeaker } from '../story/passage';
import { tellingOf } from '../story/statements';
import { countTokens } from '../story/tokens';
import { isNarrator } from '../story/voices';
import { defuse } from './quote';
import { joinLines, type Line } from './task';

export interface NumberedPassage extends Passage {
  readonly passage: number;
  /** What stands before it in place of its author's name, where the author voices others. */
  readonly label?: string;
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
    passages: passages.map((passage, index) => ({ ...passage, label: labelOf(passage), passage: offset + index })),
  };
}

/** About what a model would read of them, without the work of finding who speaks. */
export function tokensIn(passages: readonly Passage[]): number {
  return sizeOf({ summaries: [], passages: passages.map((passage) => ({ ...passage, passage: 0 })) });
}

function labelOf(passage: Passage): string | undefined {
  const { speaker } = passage;
  const telling = speaker && !isNarrator(speaker) ? tellingOf(passage) : 'alone';
  if (telling === 'alone') return undefined;
  return telling === 'first-person' ? `${speaker} (narrating)` : `Narrator (${speaker}'s turn)`;
}

function marked({ kind, text }: Aside, { speaker }: Passage): string {
  return kind === 'time' ? `[Time: ${text}]` : `[Out of character${speaker ? `, ${speaker}'s player` : ''}: ${text}]`;
}

/** A passage as the summariser reads it: when it is, what it tells, and what was said beside it. */
function linesOf(passage: NumberedPassage): string[] {
  const { text, label, speaker, asides = [] } = passage;
  const of = (kind: Aside['kind']) =>
    asides.filter((aside) => aside.kind === kind).map((aside) => marked(aside, passage));
  return [
    ...of('time'),
    ...(text ? [withSpeaker({ text, speaker: label ?? speaker })] : []),
    ...of('out-of-character'),
  ];
}

export function storyLines({ passages }: Source): string[] {
  return passages.flatMap(linesOf);
}

/** How to read those lines: who "I" and "you" are, and what the marks mean. Only what this text calls for. */
export function readingNotes({ passages }: Source): string {
  const authors = (by: Passage['by']) => [
    ...new Set(passages.flatMap((each) => (each.by === by && each.speaker) || [])),
  ];
  const [personas, cards] = [authors('writer'), authors('model').filter((name) => !isNarrator(name))];
  const has = (kind: Aside['kind']) => passages.some(({ asides }) => asides?.some((aside) => aside.kind === kind));
  const persona = personas.join(' or ');
  const notes = [
    persona &&
      `The writer plays ${persona}${cards.length > 0 ? `; the AI plays ${cards.join(', ')} and everyone else` : ''}.`,
    !persona && cards.length > 0 && `The AI plays ${cards.join(', ')}.`,
    personas.length + cards.length > 0 &&
      `Outside quotation marks, "I" is the name before the paragraph${persona && `, and in the AI's narration "you" is ${persona}`}.`,
    passages.some(({ label }) => label) &&
      'A narrator voices many people: credit a line to whoever the text says speaks it.',
    has('out-of-character') &&
      '[Out of character] is not an event: ignore its chatter and ideas, but a standing rule or a correction of the story in it is a fact.',
    has('time') && '[Time] gives the story date; a skip in it is a fact.',
  ];
  return defuse(notes.filter(Boolean).join(' '));
}

/** Each sentence of the summaries and each passage, with the passage number that it would lend to a new sentence. */
export function piecesOf({ summaries, passages }: Source): Line[] {
  return [
    ...summaries.flat(),
    ...passages.flatMap((each) => linesOf(each).map((text) => ({ text, passage: each.passage }))),
  ];
}

export function textOf(source: Source): string {
  return [...source.summaries.map(joinLines), ...storyLines(source)].join('\n');
}

export function sizeOf(source: Source): number {
  return countTokens(textOf(source));
}

export function isBlank(source: Source): boolean {
  return !/[\p{L}\p{N}]/u.test(textOf(source));
}
