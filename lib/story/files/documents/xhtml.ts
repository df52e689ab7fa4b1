import { checkCount } from '../../limits';
import { asHeading, type Visitor, walkMarkup } from './markup';

const NOT_TEXT = /^(?:head|script|style|nav|svg|rt|rp|figcaption)$/;
const BLOCK = /^(?:p|div|section|article|aside|blockquote|li|d[dt]|tr|h[1-6]|hgroup|header|footer|pre|hr|body)$/;
const APPARATUS =
  /(?:^|[\s:])(?:doc-)?(?:cover|(?:half)?title-?page|imprint|copyright(?:-page)?|toc|lo[it]|landmarks|page-?list|pagebreak|colophon|dedication|acknowledge?ments|contributors|other-credits|seriespage|bibliography|index|(?:foot|end|rear)notes?|noteref)(?:\s|$)/;
/** Project Gutenberg's licence, and the numbers of its printed pages. */
const GUTENBERG = /\b(?:pg-boilerplate|pagenum|x-ebookmaker-pageno)\b/;

/** Whether an EPUB's name for a part says that it is about the book, and is not the story. */
export const isApparatus = (type = '') => APPARATUS.test(type);

/** The paragraphs of one page of a book. */
export function readXhtml(xhtml: string, path: string): string[] {
  const lines: string[] = [];
  let [text, level, inLink, hasLink, hasOwnWords] = ['', 0, false, false, false];
  const end = () => {
    // A line that is only a link to elsewhere in the book is an entry in its contents.
    if (text.trim() && (level || hasOwnWords || !hasLink))
      checkCount(lines.push(level ? asHeading(text, level) : text), 'lines');
    [text, hasLink, hasOwnWords] = ['', false, false];
  };
  const visitor: Visitor = {
    open(name, attributes) {
      const { role, hidden, href = '', class: classes = '', 'epub:type': type } = attributes;
      if (NOT_TEXT.test(name) || isApparatus(type) || isApparatus(role) || GUTENBERG.test(classes)) return 'skip';
      if (hidden !== undefined) return 'skip';
      if (name === 'br' && !level) end();
      else if (name === 'br' || name === 'td') text += ' ';
      else if (name === 'a') inLink = href !== '' && !href.includes(':');
      else if (BLOCK.test(name)) end();
      if (name === 'hr') lines.push('***');
      if (/^h\d$/.test(name)) level = Number(name[1]);
    },
    text(more) {
      text += more;
      hasLink ||= inLink;
      hasOwnWords ||= !inLink && /\p{L}/u.test(more);
    },
    close(name) {
      if (name === 'a') inLink = false;
      if (BLOCK.test(name)) end();
      if (/^h\d$/.test(name)) level = 0;
    },
  };
  walkMarkup(xhtml, path, visitor, 'html');
  end();
  // A rule at the top or foot of a page parts no scenes.
  return lines.slice(Number(lines[0] === '***'), lines.at(-1) === '***' ? -1 : undefined);
}
