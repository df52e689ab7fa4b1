import { withSpeaker } from '../story/passage';
import { splitSentences } from '../story/sentences';
import { countTokens } from '../story/tokens';
import { type NumberedPassage, type Source, sizeOf, textOf } from './source';

/** Cuts a source into consecutive parts of about equal size, none much over `most` tokens. */
export function cutIntoParts(source: Source, most: number): Source[] {
  const size = sizeOf(source);
  const even = Math.min(most, (1.15 * size) / Math.ceil(size / most));
  const summaries = source.summaries.flatMap((lines) => group(lines, most, (line) => line.text));
  const passages = source.passages.flatMap((passage) => cutPassage(passage, most));
  const pieces: Source[] = [
    ...summaries.map((lines) => ({ summaries: [lines], passages: [] })),
    ...passages.map((passage) => ({ summaries: [], passages: [passage] })),
  ];
  return group(pieces, even, textOf).map((part) => ({
    summaries: part.flatMap((piece) => piece.summaries),
    passages: part.flatMap((piece) => piece.passages),
  }));
}

function cutPassage(passage: NumberedPassage, most: number): NumberedPassage[] {
  if (countTokens(withSpeaker(passage)) <= most) return [passage];
  // A sentence may itself be too long, when the text has no full stops.
  const stretch = new RegExp(`.{1,${Math.ceil(most / 2)}}(?:\\s|$)|.{1,${Math.ceil(most / 2)}}`, 'gsu');
  const sentences = splitSentences(passage.text).flatMap((sentence) => sentence.match(stretch) ?? []);
  return group(sentences, most / 2, (sentence) => sentence).map((run) => ({ ...passage, text: run.join(' ') }));
}

/** Consecutive groups of about equal size, as few as keeps each within about `most`. */
export function evenGroups<T>(items: readonly T[], most: number, sizeOfItem: (item: T) => number): T[][] {
  const sizes = items.map(sizeOfItem);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const even = total / Math.ceil(total / most);
  const groups: T[][] = [];
  let before = 0;
  items.forEach((item, at) => {
    if (groups.length === 0 || before >= groups.length * even) groups.push([]);
    groups.at(-1)?.push(item);
    before += sizes[at] ?? 0;
  });
  return groups;
}

function group<T>(items: readonly T[], most: number, text: (item: T) => string): T[][] {
  const groups: T[][] = [];
  let left = 0;
  for (const item of items) {
    const size = countTokens(text(item)) + 1;
    if (size > left) {
      groups.push([]);
      left = most;
    }
    groups.at(-1)?.push(item);
    left -= size;
  }
  return groups;
}
