import { checkCount } from '../limits';
import { withoutContents } from './contents';
import { paragraphsToPassages } from './prose';
import type { Saved } from './saved';
import { tidyParagraph } from './tidy';
import { splitTitlePage } from './title-page';

/** A book's story, without what is printed around it. `join` makes paragraphs of lines that were wrapped. */
export function readManuscript(lines: string[], declaredTitle?: string, join = (kept: string[]) => kept): Saved {
  const paragraphs = join(withoutContents(withoutLicence(lines)));
  checkCount(paragraphs.length, 'passages');
  const { title, body } = splitTitlePage(paragraphs.map(tidyParagraph).filter(Boolean));
  return { title: declaredTitle ?? title, passages: paragraphsToPassages(body) };
}

/** Project Gutenberg marks where its own text ends and begins again. */
function withoutLicence(lines: string[]): string[] {
  const end = lines.findIndex((line) => /^\s*\*{3} ?END OF TH\w+ PROJECT GUTENBERG/i.test(line));
  const start = lines.findIndex((line) => /^\s*\*{3} ?START OF TH\w+ PROJECT GUTENBERG/i.test(line));
  return lines.slice(start + 1, end > start ? end : undefined);
}
