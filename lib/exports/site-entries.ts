import { inert } from '../story/inert';
import type { Entry, Exportable } from './exportable';

/** The timeline and then the pinned notes, with nothing in them that a site would run. */
export function siteEntries({ entries, notes }: Exportable): Entry[] {
  const pinned = notes.map((text, index) => ({ label: `Note ${index + 1}`, text }));
  return [...entries, ...pinned]
    .filter(({ text }) => text.trim() !== '')
    .map(({ label, text }) => ({ label: plain(label), text: plain(text) }));
}

/** Beyond macros: `${…}` is a placeholder in NovelAI and AI Dungeon, `##` a comment and `@@` a decorator. */
function plain(text: string): string {
  return inert(text).replace(/\$(?=\{)|^#(?=#)|^@(?=@)/gm, '$&\u200b');
}
