// Spacing and the encoding of accents vary with the editor that saved a file. They must not change a hash.

export function tidyParagraph(text: string): string {
  return composed(text.replace(/\s{2,}|[^\S ]/g, ' ').trim());
}

/** A message keeps its own line breaks. */
export function tidyMessage(text: string): string {
  return composed(text.replace(/\r\n?/g, '\n').trim());
}

/** Latin letters, curly quotes and dashes are as composed as they can be, and are quick to tell. */
const MAY_COMPOSE = /[\u0300-\u200f\u2028-\uffff]/;

/** Normalising sorts each run of accents, in quadratic time. No language stacks this many. */
function composed(text: string): string {
  return MAY_COMPOSE.test(text) && !/\p{M}{30}/u.test(text) ? text.normalize() : text;
}
