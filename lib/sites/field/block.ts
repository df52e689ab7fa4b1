/**
 * Our marked block in a field that is also the writer's.
 *
 * The closing marker carries a checksum of the block, so any tab can tell an untouched block, which is ours to
 * replace, from one that the writer has typed in, whose new lines are theirs.
 */
import { countTokens } from '../../story/tokens';

export const OPENING = '[Kept by Erstwhile]';
export const CLOSING = '[End of Erstwhile ';
const MARKER = /(\[Kept by Erstwhile\]|\[End of Erstwhile [0-9a-f]{4}\])/g;
const GAP = '\n\n';

/** Sites trim fields and change their line ends, which is no edit. */
const squeezed = (text: string) => text.replace(/\s+/g, '');
export const sameText = (a: string, b: string): boolean => squeezed(a) === squeezed(b);

function closingFor(body: string): string {
  let sum = 0;
  for (const character of squeezed(body)) sum = (sum * 251 + character.charCodeAt(0)) % 65521;
  return `${CLOSING}${sum.toString(16).padStart(4, '0')}]`;
}

/** What the markers take from a field's room. */
export const MARKER_TOKENS = countTokens(`${GAP}${OPENING}\n\n${closingFor('')}`);

/** The block goes last, since a site that cuts a field cuts its end. */
export function withBlock(own: string, memory: string): string {
  if (!memory) return own;
  const body = memory.replace(MARKER, (marker) => `(${marker.slice(1, -1)})`);
  return `${own}${own && GAP}${OPENING}\n${body}\n${closingFor(body)}`;
}

/**
 * The writer's part of a field. `ours` holds the lines that we are known to have written, and learns from each
 * untouched block. Where a block was edited or has lost a marker, only those lines are taken out.
 */
export function withoutBlock(value: string, ours = new Set<string>()): string {
  const pieces = value.split(MARKER);
  let own = '';
  for (let at = 0; at < pieces.length; at += 2) {
    const [before, text = '', after] = [pieces[at - 1], pieces[at], pieces[at + 1]];
    const [opened, closed] = [before === OPENING, after?.startsWith(CLOSING)];
    let kept = after === OPENING ? text.replace(/(\r?\n){1,2}$/, '') : text;
    if (opened && after === closingFor(text)) {
      for (const line of text.split('\n')) ours.add(line.trim());
      kept = '';
    } else if (opened || closed) {
      const lines = kept.split('\n');
      kept = lines
        .filter((line) => !line.trim() || !ours.has(line.trim()))
        .join('\n')
        .trim();
    }
    if (at > 0 && !kept.trim()) continue;
    if (own) own += kept.startsWith('\n') ? kept : `\n${kept}`;
    else own = at > 0 ? kept.replace(/^\n+/, '') : kept;
  }
  return own;
}
