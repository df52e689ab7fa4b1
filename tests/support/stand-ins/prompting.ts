/** What every stand-in's model answers. It keeps the story's question open, so that recall has something to find. */
export const REPLY = 'Odo wondered where Ysolde had hidden the amber key.';

/** The newest of `texts` that fit, at four characters a token. */
export function newestWithin(texts: string[], tokens: number): string[] {
  let from = texts.length;
  for (let room = tokens * 4; from > 0 && room >= texts[from - 1].length; from--) room -= texts[from - 1].length + 1;
  return texts.slice(from);
}
