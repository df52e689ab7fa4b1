import type { Exportable } from './exportable';

export function toMarkdown({ title, entries, notes }: Exportable): string {
  const blocks = [
    heading('#', title),
    ...entries.flatMap(({ label, text }) => [heading('##', label), ...paragraphs(text)]),
  ];
  if (notes.length > 0) blocks.push('## Pinned notes', ...notes.flatMap(paragraphs));
  return `${blocks.join('\n\n')}\n`;
}

function heading(marks: string, text: string): string {
  return `${marks} ${paragraphs(text).join(' ')}`;
}

function paragraphs(text: string): string[] {
  return text
    .split(/[\n\r]/)
    .map((line) => escaped(line.trim()))
    .filter(Boolean);
}

/** Nothing in a story becomes a link, an image, HTML, maths, a table or a list. */
function escaped(line: string): string {
  return line
    .replace(/[\\`*_[\]<>#|~&${}]|:(?=\/\/)|(?<=www)\.|([=%])(?=\1)/g, '\\$&')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d{1,9})([.)])/, '$1\\$2');
}
