import { checkCount, LIMITS } from '../limits';
import { endsSentence } from '../markers';
import { paragraphsToPassages, splitLines } from './prose';
import type { Saved } from './saved';
import { tidyParagraph } from './tidy';
import { splitTitlePage } from './title-page';
import { unwrap } from './unwrap';

/** A .txt or .md file. */
export function readPlainText(text: string): Saved {
  const { title: declared, lines } = splitProperties(withoutLicence(splitLines(text)));
  const paragraphs = unwrap(withHashHeadings(lines));
  checkCount(paragraphs.length, LIMITS.passages, 'passages');
  const { title, body } = splitTitlePage(paragraphs.map(tidyParagraph));
  return { title: declared ?? title, passages: paragraphsToPassages(body) };
}

/** Project Gutenberg marks where its own text ends and begins again. */
function withoutLicence(lines: string[]): string[] {
  const end = lines.findIndex((line) => /^\*{3} ?END OF TH\w+ PROJECT GUTENBERG/i.test(line));
  const start = lines.findIndex((line) => /^\*{3} ?START OF TH\w+ PROJECT GUTENBERG/i.test(line));
  return lines.slice(start + 1, end > start ? end : undefined);
}

/** The YAML block that note-taking apps put at the top of a Markdown file. */
function splitProperties(lines: string[]): { title?: string; lines: string[] } {
  const [opening, ...head] = lines.slice(0, 100).map((line) => line.trimEnd());
  const end = head.indexOf('---');
  const block = head.slice(0, end);
  const isYaml = block.every((line) => /^(?:[a-z][\w -]*:|[\s-]|$)/.test(line));
  if (opening !== '---' || end < 1 || !isYaml || !block[0]?.includes(':')) return { lines };
  const title = block.find((line) => line.startsWith('title:'))?.replace(/^title:\s*["']?|["']$/g, '');
  return { title, lines: lines.slice(end + 2) };
}

/** Rewrites Markdown's underlined headings in its other style, so that each is one line. */
function withHashHeadings(lines: string[]): string[] {
  const isUnderlined = (index: number) => {
    const line = lines[index]?.trim() ?? '';
    if (!/^(?:={3,}|-{3,})\s*$/.test(lines[index + 1] ?? '') || lines[index - 1]?.trim()) return false;
    return line.length <= 100 && /^\p{L}|^\d/u.test(line) && !endsSentence(line);
  };
  return lines.map((line, index) => {
    if (isUnderlined(index - 1)) return '';
    return isUnderlined(index) ? `${lines[index + 1]?.startsWith('=') ? '#' : '##'} ${line}` : line;
  });
}
