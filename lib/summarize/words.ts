import { termsOf } from '../story/terms';

/** Scripts that put no spaces between words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Khmer}\p{sc=Lao}\p{sc=Myanmar}ー]/u;

const WORD = new RegExp(`${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}])+`, 'gu');

/** Without case or accents, so that spellings of one word compare equal. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
}

/** Every word, folded, small ones too. Where a script has no spaces, each character counts as one. */
export function plainWords(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

/** The words alone, padded so that `includes` finds whole words only. */
export function wording(text: string): string {
  return ` ${plainWords(text).join(' ')} `;
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(plainWords(list));
}

/** The share of one text's terms that another has too. */
export function shareIn(text: string, other: string): number {
  const [terms, others] = [[...new Set(termsOf(text))], new Set(termsOf(other))];
  return terms.filter((term) => others.has(term)).length / Math.max(1, terms.length);
}
