import { endsSentence, looksLikeTitle } from './markers';

const LONGEST_NOTICE = 600;
const NOTICE =
  /^\W*(?:copyright\b|all rights reserved|tous droits|все права|isbn\b|\[illustration|transcriber|this (?:book |story |novel )?is a work of fiction|no part of this)|^©/iu;
const CONTENTS =
  /^[#*_=\s]*(?:(?:table of )?contents|(?:list of )?illustrations|table des matières|sommaire|inhalt(?:sverzeichnis)?|[ií]ndice|spis treści|daftar isi|содержание|оглавление|目次|目录)[.:*_=\s]*$/iu;
/** Openings that a story's own sentence could have too. */
const CREDIT =
  /^\W*(?:(?:first )?published|printed in|(?:written|translated|illustrated|produced|edited) by|dedicated to|(?:for|to) my|(?:title|author|date|draft|version|word count|автор|auteur)\s*:|an? (?:\w+ )?(?:novel|novella|story|tale)(?= by\b|\W*$)|(?:by|par)(?![a-z]))/iu;

export function isContentsHeading(text: string): boolean {
  return text.length < 60 && CONTENTS.test(text);
}

/** A line that only a title page has. */
export function isImprint(text: string): boolean {
  if (text.length > LONGEST_NOTICE) return false;
  if (NOTICE.test(text) || isContentsHeading(text)) return true;
  const credit = CREDIT.exec(text)?.[0];
  if (credit === undefined || text.length > 100 || /[!?"”,]$/.test(text)) return false;
  const rest = text.slice(credit.length).replace(/\*+$/, '');
  const words = rest.trim().split(' ');
  if (!endsSentence(rest)) return words.length < 9;
  // With a full stop, "By Ann Other." is a credit but "By God." is not.
  const shortest = /^\W*(?:by|par)$/i.test(credit) ? 2 : 1;
  const isName = words.length === 1 || words.every((word) => /^\P{Ll}/u.test(word));
  return isName && words.length >= shortest && words.length < 6;
}

/** A story's first line could be its title, unless it reads as all or part of a sentence. */
export function couldBeTitle(text: string): boolean {
  return isImprint(text) || !(/^\p{Ll}/u.test(text) || /[,;:、]$/.test(text) || endsSentence(text.replace(/\*+$/, '')));
}

/** Tells the story itself from the lines of a title page or a table of contents. */
export function isProse(text: string): boolean {
  if (isImprint(text)) return false;
  return endsSentence(text) ? /\p{L}/u.test(text) : !looksLikeTitle(text.slice(0, LONGEST_NOTICE));
}
