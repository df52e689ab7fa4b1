import { countTokens } from '../story/tokens';
import type { Item, Section } from './memory';
import { asAside, itemText } from './render';
import type { TreeNode } from './tree';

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

export function itemTokens(item: Item): number {
  return lineTokens(item.depth === undefined ? itemText(item) : asAside(itemText(item)));
}

/** What a section's heading costs, with the blank line before it. */
export function headingTokens({ heading }: Pick<Section, 'heading'>): number {
  return lineTokens(`\n${heading}`);
}

export function sectionTokens(section: Pick<Section, 'heading'>, texts: readonly string[]): number {
  return texts.length === 0 ? 0 : texts.reduce((sum, text) => sum + lineTokens(text), headingTokens(section));
}

/** Each item that fits in the room which those before it left. */
export function fitting(items: readonly Item[], room: number): Item[] {
  let left = room;
  return items.filter((item) => {
    const tokens = itemTokens(item);
    if (tokens > left) return false;
    left -= tokens;
    return true;
  });
}
