import { inert } from '../story/inert';
import type { Entry, Exportable } from './exportable';

/** The timeline, facts, turning points and pinned notes, with nothing in them that a site would run. */
export function siteEntries({ entries, notes, plotPoints = [], facts = [] }: Exportable): Entry[] {
  const pinned = notes.map((text, index) => ({ label: `Note ${index + 1}`, text }));
  // All of a long story's facts would not fit in a prompt, so each subject's wait for its name.
  const bySubject = new Map<string, Entry>();
  for (const { subject, text } of facts) {
    const before = bySubject.get(subject)?.text;
    bySubject.set(subject, { label: subject || 'Facts', text: before ? `${before}\n${text}` : text, key: subject });
  }
  const all: Entry[] = [
    ...entries,
    ...bySubject.values(),
    { label: 'Turning points', text: plotPoints.join('\n') },
    ...pinned,
  ];
  return all
    .filter(({ text }) => text.trim() !== '')
    .map(({ label, text, key }) => ({ label: plain(label), text: plain(text), key: key && plainKey(key) }));
}

/** Beyond macros: `${…}` is a placeholder in NovelAI and AI Dungeon, `##` a comment and `@@` a decorator. */
function plain(text: string): string {
  return inert(text).replace(/\$(?=\{)|^#(?=#)|^@(?=@)/gm, '$&\u200b');
}

/** In a key, a site reads a comma as "or", an ampersand as "and", and slashes as a regular expression. */
const plainKey = (key: string) =>
  plain(
    key
      .split(/[,&/]/)
      .find((part) => part.trim())
      ?.trim() ?? '',
  );
