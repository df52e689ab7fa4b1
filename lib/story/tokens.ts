/**
 * Estimates tokens without a tokenizer, which would weigh a megabyte and still not be the site's.
 * It never counts fewer than one token for four characters, and joining texts never costs more than their sum.
 * The rates sit near the costly end of real tokenizers: docs/quality.md compares them.
 */
export function countTokens(text: string): number {
  return Math.ceil(exactTokens(text));
}

/** The estimate before it is rounded up, which adds up exactly when texts are joined. */
export function exactTokens(text: string): number {
  let quarters = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    quarters += code < 0x80 ? 1 : quartersBeyondAscii(code);
  }
  return quarters / 4;
}

function quartersBeyondAscii(code: number): number {
  // An accent also breaks up the word around it, and marks a language that tokenizers know less well.
  if (code >= 0xc0 && code < 0x250) return 8;
  // Greek and Cyrillic; curly quotes and dashes.
  if ((code >= 0x370 && code < 0x530) || (code >= 0x2000 && code < 0x2070)) return 2;
  // Han, Hangul, and each half of an emoji.
  if (code >= 0x3400) return 6;
  return 4;
}
