import { endsSentence, looksLikeTitle } from './markers';

const LONGEST_NOTICE = 600;
const NOTICE =
  /^\W*(?:copyright\b|all rights reserved|tous droits|все права|isbn\b|\[illustration|transcriber|this (?:book |story |novel )?is a work of fiction|no part of this|(?:table of )?contents\W*$|table des mati|содержание$|оглавление$|目次$)|^©/iu;
/** Openings that a story's own sentence could have too. */
const CREDIT =
  /^\W*(?:(?:first )?published|printed in|(?:written|translated|illustrated|produced|edited) by|dedicated to|(?:for|to) my|(?:title|author|date|draft|version|word count|автор|auteur)\s*:|an? (?:\w+ )?(?:novel|novella|story|tale)(?= by\b|\W*$)|(?:by|par)(?![a-z]))/iu;

/** A line that only a title page has. */
export function isImprint(text: string): boolean {
  if (text.length > LONGEST_NOTICE) return false;
  if (NOTICE.test(text)) return true;
  const credit = CREDIT.exec(text)?.[0];
  if (credit === undefined || text.length > 100 || /[!?"”,]$/.test(text)) return false;
  const rest = text.slice(credit.length).replace(/\*+$/, '');
  const words = rest.trim().split(' ');
  return endsSentence(rest) ? words.every((word) => !/^\p{Ll}{4}/u.test(word)) && words.length < 6 : words.length < 9;
}

/** Tells the story itself from the lines of a title page or a table of contents. */
export function isProse(text: string): boolean {
  if (isImprint(text)) return false;
  return endsSentence(text) ? /\p{L}/u.test(text) : !looksLikeTitle(text.slice(0, LONGEST_NOTICE));
}
