import { endsSentence, isSymbolRow, readHeading } from '../markers';
import { readTavernText } from './chats/tavern-text';
import { readManuscript } from './manuscript';
import { splitLines } from './prose';
import type { Saved } from './saved';
import { unwrap } from './unwrap';

/** A .txt or .md file. */
export function readPlainText(text: string): Saved {
  const { title, lines } = splitProperties(splitLines(text));
  const book = readManuscript(lines, title, (kept) => unwrap(withHashHeadings(kept)));
  const messages = readTavernText(lines);
  if (!messages) return book;
  // Where each speech is one paragraph, the two agree, but that the book's wrapped lines have been joined.
  const told = book.passages.filter(({ text, speaker }) => speaker || !(isSymbolRow(text) || readHeading(text)));
  const agree = told.length === messages.length && told.every(({ speaker }, at) => speaker === messages[at]?.speaker);
  return agree ? book : { title, passages: messages };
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
