import { isImprint } from '../front-matter';
import { isSymbolRow, readHeading } from '../markers';

const BYLINE =
  /^[\W_]*(?:(?:written |an? (?:\w+ )?(?:novel|novella|story|tale) )?(?:by|par)(?![a-z])|(?:author|автор|auteur)\s*:)/i;
const PERSON =
  /^(?!(?:the|an?|l[ae]s?|un|une|der|die|das|el)\s)(?:(?:\p{Lu}[\p{L}'’.-]*|de|van|von) ){1,3}\p{Lu}[\p{L}'’-]+$/iu;
const SMALL_WORD = /\s(?:of|and|the|in|on|at|to|for|du|et|en|und|и|в)\s/i;

/** The title on a title page. Where it cannot be told from the author's name, there is none. */
export function titleOf(page: readonly string[], story: readonly string[]): string | undefined {
  const declared = page.find((text) => /^title\s*:/i.test(text));
  if (declared) return bare(declared.replace(/^title\s*:/i, ''));

  const at = page.findIndex((text) => isImprint(text) && BYLINE.test(text));
  if (at >= 0) {
    const author = (bare(page[at]?.replace(BYLINE, '') ?? '') || bare(page[at + 1] ?? '')).toLowerCase();
    const above = page.slice(0, at).filter(isName).map(bare);
    // A manuscript for submission opens with its author's name and address.
    if (above.length > 0) return above[0]?.toLowerCase() === author ? above.slice(1).at(-1) : above[0];
    return page
      .slice(at + 1)
      .filter(isName)
      .map(bare)
      .find((text) => text.toLowerCase() !== author);
  }

  const [first, second] = page.filter(isName);
  if (first === undefined || second === undefined || first.startsWith('#')) return first && bare(first);
  // "Jane Eyre" looks as much like a person as "Jules Verne" does, but the story speaks of only one of them.
  const counts = new Map<string, number>();
  for (const [word] of story
    .join(' ')
    .slice(0, 300_000)
    .matchAll(/\p{L}+/gu))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const isInStory = (word: string) =>
    counts.has(word.toLowerCase()) || (counts.get(word.charAt(0) + word.slice(1).toLowerCase()) ?? 0) >= 3;
  const isAuthor = (text: string) => looksLikePerson(text) && !text.match(/\p{L}+/gu)?.every(isInStory);
  return [first, second].map(bare).find((text) => !isAuthor(text));
}

const bare = (text: string) => text.replace(/^[#\s*_"]+|[\s*_"]+$/g, '');

function looksLikePerson(text: string): boolean {
  return PERSON.test(text) && !SMALL_WORD.test(text) && /(?:^| )\p{Lu}\S*$/u.test(text);
}

function isName(text: string): boolean {
  if (text.length > 100 || isImprint(text) || isSymbolRow(text) || /^\(.*\)$/.test(text)) return false;
  return readHeading(text)?.number === undefined;
}
