import { checkCount, LIMITS } from '../limits';
import { readHeading } from '../markers';
import type { Passage } from '../passage';
import { tidyParagraph } from './tidy';

const SPOKEN = /^(\p{L}[\p{L}\p{M}\p{N} .,'’&_-]{0,39}?)(?:: |： ?)(?=\S)/u;

/** The passages of an editor's text, where each line is a paragraph. Live sites and their saves share it. */
export function textToPassages(text: string): Passage[] {
  return paragraphsToPassages(splitLines(text));
}

export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|[\n\r\f\u0085\u2028\u2029]/, LIMITS.lines + 1);
  checkCount(lines.length, 'lines');
  return lines;
}

export function paragraphsToPassages(paragraphs: readonly string[]): Passage[] {
  const texts = paragraphs.map(tidyParagraph).filter(Boolean);
  if (!isTranscript(texts)) return texts.map((text) => ({ text }));
  return texts.map((text) => spokenLine(text) ?? { text });
}

export function spokenLine(line: string): { speaker: string; text: string } | undefined {
  const [label, speaker] = SPOKEN.exec(line) ?? [];
  if (!label || !speaker || speaker.split(' ').length > 4) return undefined;
  const heading = readHeading(line);
  return heading && !heading.series ? undefined : { speaker: speaker.trim(), text: line.slice(label.length) };
}

/** Most paragraphs start with a name, and names come back. Only the opening is asked, so the answer stays put. */
export function isTranscript(texts: readonly string[]): boolean {
  const opening = texts.slice(0, 200);
  const speakers = opening.flatMap((text) => spokenLine(text)?.speaker ?? []);
  const distinct = new Set(speakers).size;
  return speakers.length * 2 > opening.length && distinct <= Math.max(2, speakers.length / 2);
}
