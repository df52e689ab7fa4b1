const WORD = /[\p{sc=Han}\p{sc=Katakana}ー]+|[\p{sc=Latin}\p{sc=Cyrillic}\p{N}]{3,}/gu;
const COMMON = new Set('the and was were that with his her she you for had have not but they this from'.split(' '));

/** The search terms of a text, in order. */
export function termsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter((word) => !COMMON.has(word)).map((word) => word.slice(0, 6));
}
