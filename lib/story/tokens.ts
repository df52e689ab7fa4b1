/**
 * Estimates tokens without a tokenizer, which would weigh a megabyte and still not be the site's.
 * It never counts fewer than one token for four characters, and joining texts never costs more than their sum.
 */
export function countTokens(text: string): number {
  let quarters = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < 0x80) quarters += 1;
    else if (code >= 0x370 && code < 0x530) quarters += 2;
    else if (code >= 0x2000 && code < 0x2070) quarters += 2;
    else quarters += 5;
  }
  return Math.ceil(quarters / 4);
}
