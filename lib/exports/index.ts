import type { Exportable } from './exportable';
import { fileName } from './file-name';
import { toLorebook } from './lorebook';
import { toMarkdown } from './markdown';
import { toStoryCards } from './story-cards';
import { toWorldInfo } from './world-info';

export const EXPORT_FORMATS = ['markdown', 'lorebook', 'worldInfo', 'storyCards'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

interface Writer {
  ending: string;
  type: string;
  write(memory: Exportable): string;
}

function json(ending: string, build: (memory: Exportable) => object): Writer {
  return { ending, type: 'application/json', write: (memory) => `${JSON.stringify(build(memory), null, 2)}\n` };
}

const WRITERS: Record<ExportFormat, Writer> = {
  markdown: { ending: '.md', type: 'text/markdown', write: toMarkdown },
  lorebook: json('.lorebook', toLorebook),
  worldInfo: json(' world info.json', toWorldInfo),
  storyCards: json(' story cards.json', toStoryCards),
};

/** A file to download: its name, media type and text. */
export function exportMemory(format: ExportFormat, memory: Exportable): { name: string; type: string; text: string } {
  const { ending, type, write } = WRITERS[format];
  return { name: fileName(memory.title, ending), type, text: write(memory) };
}
