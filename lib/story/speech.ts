/** Quotation marks, and the tags that say who speaks. */
import { mentionsSomeone } from './actors';
import { termsOf, wordsOf } from './terms';

const CLOSERS: Record<string, string> = {
  '"': '"',
  "'": "'",
  '*': '*',
  '“': '”',
  '‘': '’',
  '«': '»',
  '「': '」',
  '(': ')',
};
const MARK = /["'“”‘’«»「」()]|\*+/g;
const LETTER = /[\p{L}\p{N}]/u;
/** As in "the twins'", "goin'" and "o'". */
const ENDS_IN_APOSTROPHE = /(?:s|in| o| an)$/;
const ELISION = /^['‘](?:tis|twas|em|cause|til|bout|\d)/i;

export const NAME = "(?:(?:Mrs?|Ms|Dr)\\.? )?\\p{Lu}[\\p{L}'’-]*(?: \\p{Lu}[\\p{L}'’-]+){0,2}";
export const SAYS =
  '(?:said|says|began|went on|broke in|put in|(?:ask|answer|shout|whisper|exclaim|explain|add|mutter|murmur|demand|call|yell|scream|gasp|growl)(?:ed|s)|(?:cri|repli|continu|declar|inquir)e[ds]|snap(?:ped|s))';
/** After a comma, any verb makes a tag. After `?` or `!` it could be what a listener does. */
const VERB = `(?:${SAYS}|(?<=,\\S [^,]*)\\p{Ll}+ed)`;
const WHO = `${NAME}|s?he|they|the \\p{Lu}\\p{Ll}+(?: \\p{Lu}\\p{Ll}+)?|the(?: \\p{L}+){1,2}`;
const TAG = new RegExp(`[,?!]["'”’] (?:${VERB} (${WHO})|(${WHO}) ${VERB})(?![\\p{L}'’])`, 'u');
/** French and Russian speech has no closing mark: `Soit, dit Mr. Fogg` and `Полно, — сказал отец`. */
const DASH_TAG = /[,?!]»? (?:dit|répondit|demanda|s'écria|reprit|ajouta|— [а-я]+ла?)[ -](?:Mrs?\.|[^,.;])*/;
const ANY_SAYS = new RegExp(`\\b${SAYS}\\b`, 'g');
const QUOTATION = /["“][^"“”]*["”]|(?<!\p{L})['‘].*?[^\p{L}\s]['’](?!\p{L})/gu;

export interface Tag {
  /** Where the speech before it ends, closing mark included. */
  start: number;
  /** Where the speech goes on, or the end of the text. */
  end: number;
  /** Empty for "he said" or "said the king". */
  name: string;
}

export function closerOf(mark: string): string {
  return CLOSERS[mark] ?? '';
}

/** The first speech tag, such as ` said Mara quietly, ` between two parts of a speech. */
export function findTag(text: string): Tag | undefined {
  const match = /[,?!]["'”’] /.test(text) ? TAG.exec(text) : undefined;
  if (!match) return findDashTag(text);
  const who = match[1] ?? match[2] ?? '';
  const isName = /^(?:the )?\p{Lu}/u.test(who) && termsOf(who).length > 0 && !/['’]s$/.test(who);
  const start = match.index + 2;
  const resumes = text.slice(start).search(/ ["'“‘]/);
  return { start, end: resumes < 0 ? text.length : start + resumes + 1, name: isName ? who : '' };
}

function findDashTag(text: string): Tag | undefined {
  const match = DASH_TAG.exec(text);
  return match ? { start: match.index + 1, end: match.index + match[0].length, name: '' } : undefined;
}

/** Who speaks all through a paragraph of prose. Any doubt gives nobody: the wrong speaker would be a false memory. */
export function soleVoice(paragraph: string): string {
  const tag = findTag(paragraph);
  if (!tag?.name) return '';
  const narration = paragraph.split(QUOTATION);
  const between = narration.slice(1, -1);
  const mayBeAnswered = between.length > 0 && paragraph.charAt(tag.start - 2) === '?';
  const others = narration.slice(0, -1).some((part) => mentionsSomeone(wordsOf(part.replaceAll(tag.name, ''))));
  const tags = (narration.join(' ').match(ANY_SAYS) ?? []).length;
  const isOneTag = tags <= 1 && !findTag(paragraph.slice(tag.start));
  return isOneTag && !mayBeAnswered && !others && between.every((part) => part.trim()) ? tag.name : '';
}

/** The mark of a speech that began on an earlier line, and ends with this text. */
export function markBefore(text: string): string {
  const closer = /^[^"“”«»]+["”»]$/.test(text) ? text.at(-1) : undefined;
  return (closer && Object.keys(CLOSERS).find((mark) => CLOSERS[mark] === closer)) ?? '';
}

/** The outermost mark that is open after a text. An apostrophe is told from a quotation mark by its neighbours. */
export function markAfter(text: string, opened: string): string {
  let open = opened;
  for (let match = MARK.exec(text); match; match = MARK.exec(text)) {
    const { 0: mark, index } = match;
    const before = text.charAt(index - 1);
    const after = text.charAt(index + mark.length);
    if (open) {
      const isApostrophe =
        /['’]/.test(mark) && (LETTER.test(after) || ENDS_IN_APOSTROPHE.test(text.slice(0, index).slice(-3)));
      if (mark === CLOSERS[open] && !isApostrophe) open = '';
    } else if (/[«「“]/.test(mark) || (mark === '"' && index === 0)) {
      open = mark;
    } else if (mark in CLOSERS && /^[\s(—–:-]?$/.test(before) && /\S/.test(after)) {
      if (!ELISION.test(text.slice(index, index + 7))) open = mark;
    }
  }
  return open;
}
