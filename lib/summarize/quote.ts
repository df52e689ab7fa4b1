/** The model puts this before the sentence that tells a turning point. */
export const STAR = '★';

export type Tag = 'story' | 'summary' | 'facts';

/** One line of story text, with lookalikes in place of all that a chat template, a site or we could take for markup. */
export function defuse(text: string): string {
  return text
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/\[(\/?(?:[A-Z_]{3,}|gMASK))\]/g, '($1)')
    .replace(/([{}])\1+/g, '$1')
    .replace(/#{2,}/g, '#')
    .replaceAll(STAR, '☆')
    .replace(/\s+/g, ' ')
    .trim();
}

/** A block that nothing inside can close. Each paragraph takes one line, so none can pose as another speaker's. */
export function quote(tag: Tag, paragraphs: readonly string[]): string {
  return [`<${tag}>`, ...paragraphs.map(defuse).filter(Boolean), `</${tag}>`].join('\n');
}
