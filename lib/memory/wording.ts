import { countTokens } from '../story/tokens';
import type { Part } from './memory';
import type { TreeNode } from './tree';

/** Square brackets are how story models are used to seeing notes that are not part of the prose. */
export const HEADINGS: Record<Part, string> = {
  timeline: '[The story so far]',
  note: '[Notes]',
  'plot-point': '[Turning points]',
  recall: '[Recalled from earlier in the story]',
};

export function chapterLabel({ chapters }: Pick<TreeNode, 'chapters'>): string {
  if (!chapters) return '';
  const [first, last] = chapters;
  return first === last ? `Chapter ${first}` : `Chapters ${first}-${last}`;
}

export function withLabel(node: Pick<TreeNode, 'chapters'>, text: string): string {
  return node.chapters ? `${chapterLabel(node)}: ${text}` : text;
}

/** What a text costs on a line of its own. */
export function lineTokens(text: string): number {
  return countTokens(`${text}\n`);
}

/** What a part's heading costs, with the blank line before it. */
export function headingTokens(part: Part): number {
  return lineTokens(`\n${HEADINGS[part]}`);
}

export function partTokens(part: Part, texts: readonly string[]): number {
  return texts.length === 0 ? 0 : texts.reduce((sum, text) => sum + lineTokens(text), headingTokens(part));
}

/** A plot point that stands alone among the latest turns, where it must not read as something happening now. */
export function asAside(text: string): string {
  return `[Earlier: ${text}]`;
}
