import type { Exportable } from './exportable';
import { siteEntries } from './site-entries';

const AFTER_CHARACTER = 1;

/** A SillyTavern World Info book. A higher order goes later in the prompt. */
export function toWorldInfo(memory: Exportable): object {
  const entries = siteEntries(memory).map(({ label, text, key }, uid) => ({
    uid,
    comment: label,
    content: text,
    key: key ? [key] : [],
    keysecondary: [],
    constant: !key,
    selective: false,
    disable: false,
    order: 100 + uid,
    position: AFTER_CHARACTER,
    // A summary names everyone, and would otherwise set off every other entry.
    preventRecursion: true,
  }));
  return { entries: { ...entries } };
}
