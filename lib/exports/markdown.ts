import type { Exportable } from './exportable';

export function toMarkdown({ title, entries, notes, plotPoints = [], facts = [] }: Exportable): string {
  const blocks = [
    heading('#', title),
    ...entries.flatMap(({ label, text }) => [heading('##', label), ...paragraphs(text)]),
  ];
  const lists = { Facts: facts.map(({ text }) => text), 'Turning points': plotPoints, 'Pinned notes': notes };
  for (const [name, texts] of Object.entries(lists)) {
    if (texts.length > 0) blocks.push(`## ${name}`, ...texts.flatMap(paragraphs));
  }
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
